"""The pages of posts: each one, their listings, and the feed."""

from site_src.pages.discovery import feed
from site_src.pages.draft import Draft
from site_src.posts.library import Post
from site_src.project.urls import tag_url


def post_page(draft: Draft, url: str) -> None:
    draft.add(url, "post.html", post=Post(url, draft.library))


def listing_page(draft: Draft) -> None:
    draft.add("/posts/", "posts.html", tag="", entries=draft.library.posts())


def tag_page(draft: Draft, tag: str, *urls: str) -> None:
    draft.add(tag_url(tag), "posts.html", tag=tag, entries=[Post(url, draft.library) for url in urls])


def hypotheses_page(draft: Draft) -> None:
    draft.add("/hypotheses/", "hypotheses.html", hypotheses=draft.library.shown_hypotheses())


def feed_file(draft: Draft) -> None:
    draft.files["/feed.xml"] = feed(draft.project)
