"""Markdown to safe HTML."""

import re
from functools import cache

import nh3
from markdown_it import MarkdownIt
from mdit_py_plugins.anchors import anchors_plugin
from mdit_py_plugins.footnote import footnote_plugin

from site_src.urls import slug

HIDDEN_BRACE = "\ue002"
_CODE_SPAN = re.compile(r"(?<![`\\])(`+)(?!`)(?:[^\n]|\n(?!\n))+?(?<!`)\1(?!`)|<!--.*?-->", re.DOTALL)
_ACTIVE_TAG = re.compile(r"<(script|style|iframe|object|embed|form)\b", re.IGNORECASE)


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"typographer": True}).enable(["table", "strikethrough", "smartquotes"])
    return parser.use(footnote_plugin).use(anchors_plugin, min_level=1, max_level=4, slug_func=slug)


@cache
def _cleaner() -> nh3.Cleaner:
    attributes = {tag: set(names) for tag, names in nh3.ALLOWED_ATTRIBUTES.items()}
    attributes["*"] = {"id", "class", "title", "lang"}
    for cell in ("th", "td"):
        attributes[cell].add("style")
    tags = nh3.ALLOWED_TAGS | {"section"}
    return nh3.Cleaner(tags=tags, attributes=attributes, link_rel=None, filter_style_properties={"text-align"})


def hide_code(text: str) -> str:
    """Hide the braces in code and comments, so that what looks like a value there is left as typed."""
    lines = text.split("\n")
    blocks = (token.map for token in _parser().parse(text) if token.type in ("fence", "code_block") and token.map)
    for first, last in blocks:
        lines[first:last] = [line.replace("{", HIDDEN_BRACE).replace("`", "\ue003") for line in lines[first:last]]
    return _CODE_SPAN.sub(lambda span: span[0].replace("{", HIDDEN_BRACE), "\n".join(lines)).replace("\ue003", "`")


def to_html(text: str) -> tuple[str, list[str]]:
    """The HTML, and the tags that were dropped because they could run code."""
    html = _parser().render(text.replace(HIDDEN_BRACE, "{"))
    clean = _cleaner().clean(html)
    clean = clean.replace("<table>", '<div class="scroll" tabindex="0"><table>').replace("</table>", "</table></div>")
    return clean, sorted({tag.lower() for tag in _ACTIVE_TAG.findall(re.sub(r"(?s)<!--.*?-->", "", html))})


def as_text(value: object) -> str:
    """Keep a value's punctuation from being read as Markdown or HTML."""
    return re.sub(r"""[\\`*_{}\[\]<>&#!|~"$]""", lambda mark: f"&#{ord(mark[0])};", str(value))


def opening(html: str) -> str:
    """The first paragraph, for a listing: no links, notes or ids, but any broken claim still marked."""
    first = re.search(r"<p>(.*?)</p>", html, re.DOTALL)
    without_notes = re.sub(r'<sup class="footnote-ref">.*?</sup>', "", first[1] if first else "")
    return nh3.clean(without_notes, tags={"em", "strong", "code", "span", "s"}, attributes={"span": {"class"}})
