"""Check every address on the site, then make it relative so that the site works under any path."""

import posixpath
import re
from collections.abc import Callable, Collection, Mapping
from functools import lru_cache
from html import escape, unescape
from urllib.parse import quote, unquote, urlsplit

_VALUE = r"""(?:"[^"]*+"|'[^']*+'|[^\s"'<>]++)"""
_ATTRIBUTES = rf"""(?:\s*+[^\s"'<>=]++(?:\s*+=\s*+{_VALUE})?)*+"""
_ATTRIBUTE = re.compile(rf"""([^\s"'<>=]++)(?:\s*+=\s*+({_VALUE}))?""")
_LINKING_TAGS = "a|area|audio|blockquote|button|embed|form|iframe|image|img|input|link|object|q|source|track|use|video"
_ADDRESSES = {"href", "xlink:href", "src", "poster", "action", "formaction", "data", "cite"}
_ADDRESS_LISTS = {"srcset", "imagesrcset"}
_CANDIDATE = re.compile(r"([\s,]*+)(\S*[^\s,])(,|[^,]*+)")  # an address, then its width or density
# Text never holds a raw "<", so only real tags match. The first form is the usual one, and the quickest.
_TAG = re.compile(
    rf'<(?![/pd])(?:a href="([^"]*+)">|(?i:(script)(?=[\s>])({_ATTRIBUTES})(.*?(?:</script|\Z))'
    rf"|({_LINKING_TAGS})(?=\s)({_ATTRIBUTES}))|!--.*?(?:-->|\Z))",
    re.DOTALL,
)
_ANY_TAG = re.compile(rf"<([\w-]++)({_ATTRIBUTES})")
_ID_HINTS = [re.compile(rf"{name}\s*=") for name in ("id", "ID", "name")]  # apart, each is a quick literal search
_LINK = re.compile(rf'<[aA](?: href="([^"]*+)"[^>]*+|(\s{_ATTRIBUTES})\s*)>(.*?)(?:</[aA]>|\Z)', re.DOTALL)


def rewrite_addresses(html: str, change: Callable[[str], str]) -> str:
    """However they are quoted. Comments and the code in a script are left alone."""

    def attribute(found: re.Match[str], tag: str) -> str:
        name, value = found[1].lower(), _unquoted(found[2] or "")
        if name in _ADDRESS_LISTS:
            value = _CANDIDATE.sub(lambda one: one[1] + change(one[2]) + one[3], value)
        elif name in _ADDRESSES and found[2] and not (tag == "use" and value.startswith("#")):
            value = change(value)
        else:
            return found[0]
        return f'{found[1]}="{escape(value)}"'

    def whole(tag: re.Match[str]) -> str:
        if tag[1] is not None:
            return f'<a href="{escape(change(unescape(tag[1])))}">'
        if not (name := tag[2] or tag[5]):
            return tag[0]
        return f"<{name}{_ATTRIBUTE.sub(lambda one: attribute(one, name), tag[3] or tag[6] or '')}{tag[4] or ''}"

    return _TAG.sub(whole, html)


def _unquoted(value: str) -> str:
    return unescape(value[1:-1] if value.startswith(('"', "'")) else value)


def _values(attributes: str) -> dict[str, str]:
    return {name.lower(): _unquoted(value) for name, value in _ATTRIBUTE.findall(attributes)}


def unlink(html: str, is_omitted: Callable[[str], bool]) -> str:
    """Links to pages that this build leaves out become plain text."""

    def unlinked(link: re.Match[str]) -> str:
        address = link[1] or _values(link[2] or "").get("href", "")
        return link[3] if address.startswith("/") and is_omitted(unquote(_split(address)[0])) else link[0]

    return _LINK.sub(unlinked, html)


def is_internal(address: str) -> bool:
    return address.startswith(("/", "#")) and not address.startswith("//")


@lru_cache(maxsize=8192)
def _split(address: str) -> tuple[str, str]:
    """The path, and the query and fragment after it."""
    path = re.split("[?#]", address, maxsplit=1)[0]
    return path, address[len(path) :]


def anchors(html: str) -> set[str]:
    """Trying every tag would be slow, so only those are tried that come just before something like an id."""
    starts = {html.rfind("<", 0, found.start()) for hint in _ID_HINTS for found in hint.finditer(html)}
    tags = ((tag[1], _values(tag[2])) for start in starts if (tag := _ANY_TAG.match(html, max(start, 0))))
    return {given[key] for name, given in tags for key in ("id", *["name"] * (name == "a")) if key in given}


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
