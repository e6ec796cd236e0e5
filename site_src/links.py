"""Check every address on the site, then make it relative so that the site works under any path."""

import posixpath
import re
from collections.abc import Callable, Collection, Mapping
from functools import lru_cache
from html import escape, unescape
from urllib.parse import quote, unquote, urlsplit

# Text never holds a raw "<", so only real tags match.
_ADDRESS = re.compile(r'(<(?:a|img|link|script)(?:\s+[\w-]+(?:="[^"]*")?)*?\s+(?:href|src)=")([^"]*)"')
_ID = re.compile(r'<\w+(?:\s+[\w-]+(?:="[^"]*")?)*?\s+id="([^"]*)"')
_LINK = re.compile(r'<a href="(/[^"]*)"[^>]*>(.*?)</a>', re.DOTALL)


def rewrite_addresses(html: str, change: Callable[[str], str]) -> str:
    return _ADDRESS.sub(lambda tag: f'{tag[1]}{escape(change(unescape(tag[2])))}"', html)


def unlink(html: str, is_absent: Callable[[str], bool]) -> str:
    """Links to pages that this build leaves out become plain text."""
    return _LINK.sub(lambda link: link[2] if is_absent(unquote(_split(link[1])[0])) else link[0], html)


def is_internal(address: str) -> bool:
    return address.startswith(("/", "#")) and not address.startswith("//")


@lru_cache(maxsize=8192)
def _split(address: str) -> tuple[str, str]:
    """The path, and the query and fragment after it."""
    path = re.split("[?#]", address, maxsplit=1)[0]
    return path, address[len(path) :]


def anchors(html: str) -> set[str]:
    """Trying every tag would be slow, so only those are tried that come just before something like an id."""
    tags = {html.rfind("<", 0, found.start()) for found in re.finditer('id="', html)}
    return {unescape(tag[1]) for start in tags if (tag := _ID.match(html, max(start, 0)))}


def leads_somewhere(address: str, pages: Mapping[str, set[str]], urls: Collection[str]) -> bool:
    """`pages` has each one's anchors."""
    path, anchor = unquote(_split(address)[0]), unquote(address.partition("#")[2])
    target = next((url for url in (path, f"{path}/", path.removesuffix("index.html")) if url in urls), None)
    return target is not None and (target not in pages or anchor in ("", "top") or anchor in pages[target])


def localise(html: str, url: str, base_url: str) -> tuple[str, list[str]]:
    """With the site's own addresses that it held. `404.html` is served at any depth, so its start from the base."""
    changed: dict[str, str] = {}

    def relative(address: str) -> str:
        if not is_internal(address):
            return address
        if address not in changed:
            if address.startswith("#"):
                changed[address] = address
            elif url.endswith("/"):
                changed[address] = _relative(address, url)
            else:
                changed[address] = urlsplit(base_url).path + address[1:]
        return changed[address]

    return rewrite_addresses(html, relative), list(changed)


def _relative(address: str, url: str) -> str:
    (steps, ending), here = _steps(address), url.split("/")[1:-1]
    shared = 0
    while shared < min(len(here), len(steps)) and here[shared] == steps[shared][0]:
        shared += 1
    return ("/".join([".."] * (len(here) - shared) + [quoted for _, quoted in steps[shared:]]) or ".") + ending


@lru_cache(maxsize=8192)
def _steps(address: str) -> tuple[list[tuple[str, str]], str]:
    """Each part of the path, plain and quoted, and what follows the last."""
    path, rest = _split(address)
    parts = filter(None, posixpath.normpath(unquote(path)).split("/"))
    return [(part, quote(part)) for part in parts], "/" * path.endswith("/") + rest
