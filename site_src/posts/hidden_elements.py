"""Remove the HTML that an author hid. The sanitiser would strip what hides it, and a search or feed would show it."""

import re
from html import unescape

import nh3

_HINTS = ("hidden", "d-none", "visibility", "opacity", "font-size", "<dialog")
_HIDING_STYLE = re.compile(
    r"(?<![\w-])(?:display\s*:\s*none|(?:content-)?visibility\s*:\s*(?:hidden|collapse)"
    r"|(?:opacity|font-size)\s*:\s*0(?:\.0+)?(?![.\d]))",
    re.IGNORECASE,
)
_HIDING_CLASSES = {"hidden", "is-hidden", "content-hidden", "d-none"}
_VOID = {"area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "track", "wbr"}
_TAG = re.compile(r'<(/?)([a-zA-Z][^\s/>]*+)((?:[^">]++|"[^"]*+")*+)>')
_ATTRIBUTE = re.compile(r'([^\s=]++)="([^"]*+)"')
_SHEET = re.compile(r"(?is)<style\b[^<>]*+>([^<]*+)")


def without_hidden(html: str) -> str:
    lower = html.lower()
    if not any(hint in lower for hint in _HINTS) and not re.search(r"display\s*:", lower):
        return html
    # Parsed as a browser would, so that every element has its end tag and every attribute its quotes.
    tags = {name.lower() for name in re.findall(r"<([a-zA-Z][^\s/<>]*+)", html)} - {"script", "style"}
    names = {name.lower() for name in re.findall(r"(?<![\w-])([a-zA-Z][\w-]*+)\s*+=", html)}
    attributes = {"*": names | {"hidden", "open", "controls", "loop", "muted", "playsinline"}}
    whole = nh3.clean(html, tags=tags | {"tbody"}, attributes=attributes, link_rel=None)
    shown = _without(whole, _hidden_by_sheets(html))
    notes = set(re.findall(r'<li id="(fn\d+)"', shown)) - set(re.findall(r'href="#(fn\d+)"', shown))
    return _without(shown, {f"#{note}" for note in notes}) if notes else shown


def _hidden_by_sheets(html: str) -> set[str]:
    """The last class or id of each selector that a <style> hides."""
    rules = (rule.partition("{") for sheet in _SHEET.findall(html) for rule in sheet.split("}"))
    selectors = (
        one for names, _, style in rules if "{" not in style and _HIDING_STYLE.search(style) for one in names.split(",")
    )
    return {found[0] for one in selectors if (found := re.search(r"[.#][\w-]++$", one.strip()))}


def _without(html: str, selectors: set[str]) -> str:
    parts, done, hidden, depth = [], 0, "", 0
    for tag in _TAG.finditer(html):
        closing, name, attributes = tag.groups()
        if not depth and not closing and _is_hidden(name, dict(_ATTRIBUTE.findall(attributes)), selectors):
            parts.append(html[done : tag.start()])
            hidden, depth, done = name, int(name not in _VOID), tag.end()
        elif depth and name == hidden:
            depth, done = depth + (-1 if closing else 1), tag.end()
    return "".join(parts) + ("" if depth else html[done:])


def _is_hidden(name: str, attributes: dict[str, str], selectors: set[str]) -> bool:
    classes = attributes.get("class", "").split()
    return (
        "hidden" in attributes
        or (name == "dialog" and "open" not in attributes)
        or bool(_HIDING_STYLE.search(unescape(attributes.get("style", ""))))
        or (len(classes) == 1 and classes[0] in _HIDING_CLASSES)
        or not selectors.isdisjoint([f"#{attributes.get('id')}", *(f".{one}" for one in classes)])
    )
