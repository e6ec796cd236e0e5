"""Refuse Markdown and HTML so deeply nested that a parser would drop it or take minutes over it."""

import re

from markdown_it.rules_core import StateCore

from forecast.files.limits import MAX_DEPTH, TOO_DEEP
from site_src.posts.syntax import MarkupError

MAX_OPEN_TAGS = 500
_BRACKET = re.compile(r"[][()]")
_TAG = re.compile(r"<(/?)([a-zA-Z]\w*+)[^<>]*+(?<!/)>")
_NEED_NO_END = {"a", "p", "li", "dt", "dd", "tr", "th", "td", "option", "br", "hr", "img", "col", "wbr", "input"}


def refuse_deep_markdown(state: StateCore) -> None:
    """A rule for after the blocks are found. A list takes two levels, one for itself and one for its item."""
    for token in state.tokens:
        if token.level > MAX_DEPTH + 1 or (token.type == "inline" and _left_open(token.content)):
            raise MarkupError(state.src.split("\n")[(token.map or [0])[0]][:80], TOO_DEEP)


def _left_open(text: str) -> bool:
    if text.count("<!--") - text.count("-->") > MAX_DEPTH:
        return True
    if text.count("[") + text.count("(") <= MAX_DEPTH:
        return False
    depth = 0
    for bracket in _BRACKET.findall(text):
        if (depth := max(depth + (1 if bracket in "[(" else -1), 0)) > MAX_DEPTH:
            return True
    return False


def refuse_deep_html(html: str) -> None:
    if html.count("<") - html.count("</") <= MAX_OPEN_TAGS:
        return
    still_open: dict[str, int] = {}
    for closing, name in _TAG.findall(html):
        if (name := name.lower()) not in _NEED_NO_END:
            still_open[name] = count = max(still_open.get(name, 0) + (-1 if closing else 1), 0)
            if count > MAX_OPEN_TAGS:
                raise MarkupError(f"<{name}", f"over {MAX_OPEN_TAGS} <{name}> tags are open at once. Close them.")
