"""How the site is found: its search index, Atom feed and sitemap."""

import json
import re
from collections.abc import Sequence
from datetime import UTC, datetime
from html import escape, unescape
from urllib.parse import quote, urljoin

from site_src.links import is_internal, rewrite_addresses
from site_src.posts.collection import Post
from site_src.render import Renderer

FEED_LENGTH = 20
_TITLE = re.compile(r'<meta property="og:title" content="([^"]*)">\s*<meta name="description" content="([^"]*)"')
_FIGURE = re.compile(r"(?s)<figure[^>]*>\s*<figcaption>(.*?)</figcaption>(.*?)</figure>")
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def search_index(pages: dict[str, str], posts: Sequence[Post]) -> bytes:
    """Rows of address, title and text: all of a post's words, and any other page's description."""
    words = {post.file.url: _words(_FIGURE.sub(r"\1", post.html)) for post in posts}
    rows = [
        [quote(url[1:]), unescape(found[1]), words.get(url) or unescape(found[2])]
        for url, html in pages.items()
        if url.endswith("/") and url != "/search/" and (found := _TITLE.search(html))
    ]
    return json.dumps(rows, ensure_ascii=False, separators=(",", ":")).encode()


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


def feed(posts: Sequence[tuple[Post, str]], renderer: Renderer, base_url: str) -> bytes:
    """From each post and its HTML, newest first. A post with no date has no place in a feed."""
    dated = [(post, html, post.file.meta.date) for post, html in posts if post.file.meta.date][:FEED_LENGTH]
    entries = [(post, _for_feed(post, html, base_url)) for post, html, _ in dated]
    updated = dated[0][2] if dated else datetime.fromtimestamp(0, UTC)
    return _NOT_XML.sub("", renderer.page("feed.xml", "/feed.xml", entries=entries, updated=updated)).encode()


def _for_feed(post: Post, html: str, base_url: str) -> str:
    here = base_url + quote(post.file.url[1:])

    def absolute(address: str) -> str:
        return base_url + address[1:] if is_internal(address) and address[0] == "/" else urljoin(here, address)

    def without_chart(figure: re.Match[str]) -> str:
        """Feed readers drop inline SVG."""
        return f'<p>{figure[1]} <a href="{escape(here)}">See the chart.</a></p>' if "<svg" in figure[2] else figure[0]

    return rewrite_addresses(_FIGURE.sub(without_chart, html), absolute)
