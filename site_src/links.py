"""Check every address on the site, then make it relative so that the site works under any path."""

import posixpath
import re
from collections.abc import Callable, Collection, Iterator
from functools import cache, lru_cache
from html import escape, unescape
from urllib.parse import quote, unquote

# Text never holds a raw "<", so only real tags match.
_ADDRESS = re.compile(r'(<(?:a|img|link|script)(?:\s+[\w-]+(?:="[^"]*")?)*?\s+(?:href|src)=")([^"]*)"')
_ID = re.compile(r'<\w+(?:\s+[\w-]+(?:="[^"]*")?)*?\s+id="([^"]*)"')
_LINK = re.compile(r'<a href="(/[^"]*)"[^>]*>(.*?)</a>', re.DOTALL)


def rewrite_addresses(html: str, change: Callable[[str], str]) -> str:
    return _ADDRESS.sub(lambda tag: f'{tag[1]}{escape(change(unescape(tag[2])))}"', html)


def unlink(html: str, prefixes: Collection[str]) -> str:
    """Links to pages that this build leaves out become plain text."""
    starts = tuple(prefixes)
    return _LINK.sub(lambda link: link[2] if (unquote(_split(link[1])[0]) + "/").startswith(starts) else link[0], html)


def is_internal(address: str) -> bool:
    return address.startswith(("/", "#")) and not address.startswith("//")


def _split(address: str) -> tuple[str, str]:
    """The path, and the query and fragment after it."""
    path = re.split("[?#]", address, maxsplit=1)[0]
    return path, address[len(path) :]


def page_for(path: str, urls: Collection[str]) -> str | None:
    spellings = (path, f"{path}/", path.removesuffix("index.html"))
    return next((spelling for spelling in spellings if spelling in urls), None)


def broken_links(pages: dict[str, str], other_urls: Collection[str]) -> Iterator[tuple[str, str]]:
    """Each page's addresses that lead to no file or no anchor."""
    urls = {*pages, *other_urls}

    @lru_cache(maxsize=256)
    def anchors(url: str) -> set[str]:
        return {"", "top", *map(unescape, _ID.findall(pages[url]))}

    for url, html in pages.items():
        for address in sorted({unescape(address) for _, address in _ADDRESS.findall(html)}):
            if is_internal(address):
                target = page_for(unquote(_split(address)[0]) or url, urls)
                if target is None or (target in pages and unquote(address.partition("#")[2]) not in anchors(target)):
                    yield url, address


def localise(html: str, url: str, base_path: str) -> str:
    """`404.html` is served at any depth, so it alone starts its addresses from the base path."""

    @cache
    def relative(address: str) -> str:
        if not is_internal(address) or address.startswith("#"):
            return address
        if not url.endswith("/"):
            return base_path + address[1:]
        path, rest = _split(address)
        between = quote(posixpath.relpath(unquote(path), url))
        return between + ("/" if path.endswith("/") else "") + rest

    return rewrite_addresses(html, relative)
