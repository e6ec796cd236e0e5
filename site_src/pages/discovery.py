"""How the site is found: its search index, Atom feed and sitemap."""

import json
import re
from collections.abc import Iterable, Sequence
from datetime import UTC, date, datetime, time
from functools import partial
from html import escape, unescape
from itertools import islice
from urllib.parse import quote, urljoin

from forecast.records.forecast import EASTERN
from site_src.pages.omitted import is_omitted
from site_src.posts.context import Project
from site_src.posts.library import Post
from site_src.posts.links import is_internal, rewrite_addresses, unlink

FEED_LENGTH = 20
_TITLE = re.compile(r'<meta property="og:title" content="([^"]*)">\s*<meta name="description" content="([^"]*)"')
_FIGURE = re.compile(r"(?s)<figure[^>]*>\s*<figcaption>(.*?)</figcaption>(.*?)</figure>")
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def search_row(url: str, page: str, post: str) -> list[str]:
    """The address, title and text as JSON: all of a post's words, or another page's description. None, or one."""
    if not url.endswith("/") or url == "/search/" or not (found := _TITLE.search(page)):
        return []
    row = [quote(url[1:]), unescape(found[1]), _words(_FIGURE.sub(r"\1", post)) or unescape(found[2])]
    return [json.dumps(row, ensure_ascii=False, separators=(",", ":"))]


def search_index(rows: Iterable[str]) -> bytes:
    return f"[{','.join(rows)}]".encode()


def _words(html: str) -> str:
    return " ".join(unescape(re.sub(r"<[^>]*>", "", re.sub("</t[dh]>", " ", html))).split())


def sitemap(urls: Sequence[str], base_url: str) -> bytes:
    entries = "".join(
        f"<url><loc>{escape(base_url + quote(url[1:]))}</loc></url>\n" for url in urls if url.endswith("/")
    )
    return (
        '<?xml version="1.0" encoding="utf-8"?>\n'
        f'<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">\n{entries}</urlset>\n'
    ).encode()


def feed(project: Project) -> bytes:
    """A post with no date has no place in a feed."""
    dated = list(islice((post for post in project.library.posts() if post.file.meta.date), FEED_LENGTH))
    absent = partial(is_omitted, project)
    entries = [(post, _for_feed(post, unlink(str(post.html), absent), project.base_url)) for post in dated]
    changed = {post.file.url: _last_change(post) for post in dated}
    updated = max(changed.values(), default=None) or _without_posts(project)
    xml = project.renderer.page("feed.xml", "/feed.xml", entries=entries, changed=changed, updated=updated)
    return _NOT_XML.sub("", xml).encode()


def _last_change(post: Post) -> datetime:
    """A post about an election follows its count, so a newer count revises it."""
    card = post.shown and post.shown.card
    return max(
        filter(None, (post.file.meta.date, post.file.meta.updated, _start_of(card.counted_on if card else None)))
    )


def _without_posts(project: Project) -> datetime:
    """Atom requires a time, and the clock's would make two builds of one site differ."""
    latest = project.catalogue.latest()
    return (latest and _start_of(latest.forecast.as_of)) or datetime.fromtimestamp(0, UTC)


def _start_of(day: date | None) -> datetime | None:
    return datetime.combine(day, time(), EASTERN) if day else None


def _for_feed(post: Post, html: str, base_url: str) -> str:
    here = base_url + quote(post.file.url[1:])

    def absolute(address: str) -> str:
        return base_url + address[1:] if is_internal(address) and address[0] == "/" else urljoin(here, address)

    def without_chart(figure: re.Match[str]) -> str:
        """Feed readers drop inline SVG."""
        return f'<p>{figure[1]} <a href="{escape(here)}">See the chart.</a></p>' if "<svg" in figure[2] else figure[0]

    return rewrite_addresses(_FIGURE.sub(without_chart, html), absolute)
