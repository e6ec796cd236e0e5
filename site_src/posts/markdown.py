"""Markdown to safe HTML."""

import re
from functools import cache

import nh3
from markdown_it import MarkdownIt
from mdit_py_plugins.anchors import anchors_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.footnote import footnote_plugin

from forecast.author.limits import MAX_DEPTH
from site_src.posts import syntax
from site_src.posts.nesting import refuse_deep_html, refuse_deep_markdown
from site_src.urls import slug

FIGURE_SLOT = "\ue000{}\ue001"
HIDDEN_BRACE = "\ue002"
_CODE_SPAN = re.compile(r"(?<![`\\])(`{1,20})(?!`)(?:[^\n]|\n(?!\n))+?(?<!`)\1(?!`)")
_CODE_OR_COMMENT = re.compile(rf"{_CODE_SPAN.pattern}|<!--.*?(?:-->|(?P<unclosed>\Z))", re.DOTALL)
_ACTIVE_TAG = re.compile(r"<(script|style|iframe|object|embed|form)\b", re.IGNORECASE)
_HEADING = re.compile(r'<(h[2-4]) id="([^"]*)">(.*?)</\1>')


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt(
        "commonmark", {"typographer": True, "highlight": syntax.highlighted, "maxNesting": MAX_DEPTH + 4}
    )
    parser.core.ruler.after("block", "nesting", refuse_deep_markdown)
    parser.enable(["table", "strikethrough", "smartquotes"]).use(footnote_plugin)
    # Without spaces inside or digits outside, "$4m and $6m" stays money.
    parser.use(dollarmath_plugin, allow_space=False, allow_digits=False, double_inline=True, renderer=syntax.mathml)
    return parser.use(anchors_plugin, min_level=1, max_level=4, slug_func=slug).use(syntax.plugin)


@cache
def _cleaner() -> nh3.Cleaner:
    attributes = {tag: set(names) for tag, names in nh3.ALLOWED_ATTRIBUTES.items()}
    attributes |= dict.fromkeys(syntax.MATH_TAGS, syntax.MATH_ATTRIBUTES)
    attributes["*"] = {"id", "class", "title", "lang"}
    for cell in ("th", "td"):
        attributes[cell].add("style")
    tags = nh3.ALLOWED_TAGS | syntax.MATH_TAGS | {"section"}
    return nh3.Cleaner(tags=tags, attributes=attributes, link_rel=None, filter_style_properties={"text-align"})


def hide_code(text: str) -> str:
    """Hide the braces in code and comments, so that what looks like a value there is left as typed."""
    lines = text.split("\n")
    blocks = (token.map for token in _parser().parse(text) if token.type in ("fence", "code_block") and token.map)
    for first, last in blocks:
        lines[first:last] = [line.replace("{", HIDDEN_BRACE).replace("`", "\ue003") for line in lines[first:last]]
    return _CODE_OR_COMMENT.sub(_hidden, "\n".join(lines)).replace("\ue003", "`")


def _hidden(span: re.Match[str]) -> str:
    return _CODE_SPAN.sub(_hidden, span[0]) if span.lastgroup == "unclosed" else span[0].replace("{", HIDDEN_BRACE)


def to_html(text: str) -> tuple[str, list[str]]:
    """The HTML, and the tags that were dropped because they could run code."""
    html = _parser().render(text.replace(HIDDEN_BRACE, "{"))
    refuse_deep_html(html)
    clean = _cleaner().clean(syntax.with_callouts(html))
    clean = clean.replace("<table>", '<div class="scroll" tabindex="0"><table>').replace("</table>", "</table></div>")
    clean = re.sub(r'<(pre|div class="math block")>', r'<\1 tabindex="0">', clean)  # so that a keyboard can scroll it
    clean = _HEADING.sub(_self_linked, clean)
    return clean, sorted({tag.lower() for tag in _ACTIVE_TAG.findall(re.sub(r"(?s)<!--.*?(?:-->|\Z)", "", html))})


def _self_linked(heading: re.Match[str]) -> str:
    tag, anchor, words = heading.groups()
    return (
        heading[0] if "<a " in words else f'<{tag} id="{anchor}"><a href="#{anchor}" class="self">{words}</a></{tag}>'
    )


def contents(html: str) -> str:
    entries = (
        f'<li class="{tag}"><a href="#{anchor}">{_words_only(words)}</a></li>'
        for tag, anchor, words in _HEADING.findall(html)
        if tag != "h4"
    )
    return f'<nav class="contents" aria-label="Contents"><ul>{"".join(entries)}</ul></nav>'


def as_text(value: object) -> str:
    """Keep a value's punctuation from being read as Markdown or HTML."""
    return re.sub(r"""[\\`*_{}\[\]<>&#!|~"$@]""", lambda mark: f"&#{ord(mark[0])};", str(value))


def opening(html: str) -> str:
    """The first paragraph, for a listing."""
    first = re.search(r"<p>(.*?)</p>", html, re.DOTALL)
    return _words_only(first[1] if first else "")


def _words_only(html: str) -> str:
    """No links, notes or ids, but any broken claim still marked."""
    without_notes = re.sub(r'<sup class="footnote-ref">.*?</sup>', "", html)
    tags = {"em", "strong", "code", "span", "s"} | syntax.MATH_TAGS
    return nh3.clean(without_notes, tags=tags, attributes={"span": {"class"}})
