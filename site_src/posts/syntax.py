"""What posts add to CommonMark: math, highlighted code, callouts, chosen anchors and reference marks."""

import re
from contextlib import suppress
from html import escape, unescape
from typing import Any
from xml.etree import ElementTree

from markdown_it import MarkdownIt
from markdown_it.common.utils import normalizeReference
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from mdit_py_plugins.container import container_plugin
lazy from latex2mathml.converter import convert_to_element
lazy from pygments import highlight
lazy from pygments.formatters import HtmlFormatter
lazy from pygments.lexers import get_lexer_by_name
lazy from pygments.util import ClassNotFound

from forecast.errors import HindsightError
from forecast.files.limits import MAX_DEPTH, TOO_DEEP

MATH_TAGS = {
    *("math", "mrow", "mi", "mn", "mo", "mtext", "mspace", "mstyle", "mpadded", "mphantom", "menclose", "mfrac"),
    *("msub", "msup", "msubsup", "msqrt", "mroot", "mover", "munder", "munderover", "mtable", "mtr", "mtd"),
}
MATH_ATTRIBUTES = {
    *("display", "displaystyle", "scriptlevel", "mathvariant", "accent", "stretchy", "fence", "form", "minsize"),
    *("maxsize", "lspace", "rspace", "width", "linethickness", "columnalign", "movablelimits"),
}
CALLOUTS = "note|tip|important|warning|caution"
REFERENCE = re.compile(r'<cite class="mark">([^<]*)</cite>')  # what `references.py` fills in
_MARK = re.compile(r"\[@[^\[\]\n]{1,300}\](?![(\[])|(?<!\w)@(?:fig|tbl)-[\w-]*\w")
_WRAPPED_MATH = re.compile(r"\\\((.+)\\\)|\$\$(.+)\$\$")
_ANCHOR = re.compile(r"\s*\{#([\w-]+)\}$")
_QUOTED_CALLOUT = re.compile(rf"<blockquote>\s*<p>\[!({CALLOUTS})\] *([^\n<]*)\n?", re.IGNORECASE)


class MarkupError(HindsightError):
    """A mistake found once line numbers are gone. `typed` is text to find its line by."""

    def __init__(self, typed: str, problem: str) -> None:
        super().__init__(problem)
        self.typed = typed


def highlighted(code: str, language: str, _: str) -> str:
    """Empty, and so plain, for a language that Pygments lacks."""
    try:
        lexer = get_lexer_by_name(language.strip("{.},"), stripnl=False)
    except ClassNotFound:
        return ""
    return highlight(code, lexer, HtmlFormatter(nowrap=True))


def mathml(latex: str, options: dict[str, Any]) -> str:
    typed = latex.strip().partition("\n")[0]
    try:
        math = convert_to_element(latex, display="block" if options["display_mode"] else "inline")
    except Exception:  # the library's errors share no base class
        problem = f"'{typed[:60]}' is not valid math. Check its braces, or write \\$ for a dollar sign."
        raise MarkupError(typed, problem) from None
    if _depth(math) > 4 * MAX_DEPTH:  # a level as typed is up to four of MathML
        raise MarkupError(typed[:60], TOO_DEEP)
    for element in math.iter():  # its own writer would turn the text in \text{} into HTML
        element.text = element.text and unescape(element.text)
    markup = ElementTree.tostring(math, encoding="unicode", short_empty_elements=False)
    if unknown := re.search(r"<mi>(\\[A-Za-z]+)</mi>", markup):
        raise MarkupError(unknown[1], f"the math command {unknown[1]} is not supported. Check its spelling.")
    return markup


def _depth(math: ElementTree.Element) -> int:
    level, depth = [math], 0
    while level := [child for element in level for child in element]:
        depth += 1
    return depth


def with_callouts(html: str) -> str:
    """GitHub's form: a quotation that opens with `[!NOTE]`."""
    html = _QUOTED_CALLOUT.sub(lambda found: f"{_callout(found[1], found[2])}<p>", html)
    return html.replace("</b><p></p>", "</b>")


def _callout(kind: str, title: str) -> str:
    return f'<blockquote class="callout {kind.lower()}"><b>{title or kind.capitalize()}</b>'


def plugin(parser: MarkdownIt) -> None:
    fenced = re.compile(rf"""\s*\{{?\.?callout-({CALLOUTS})\b(?:.*?title="([^"]*)")?""")

    def render_callout(_: object, tokens: Any, index: int, *__: object) -> str:
        opened = fenced.match(tokens[index].info)
        return _callout(opened[1], escape(opened[2] or "")) if opened else "</blockquote>\n"

    parser.use(container_plugin, "callout", validate=lambda info, *_: bool(fenced.match(info)), render=render_callout)
    parser.inline.ruler.before("link", "reference_mark", _reference_mark)
    parser.core.ruler.after("inline", "backtick_math", _backtick_math)
    parser.core.ruler.push("chosen_anchors", _chosen_anchors)


def _backtick_math(state: StateCore) -> None:
    """blogdown wraps math in single backticks. What is not valid math is taken to be code after all."""
    for index, inline in enumerate(state.tokens):
        for token in inline.children or ():
            if (
                token.type == "code_inline"
                and token.markup == "`"
                and (found := _WRAPPED_MATH.fullmatch(token.content))
            ):
                with suppress(MarkupError):
                    math = mathml(found[1] or found[2], {"display_mode": bool(found[2])})
                    token.type, token.content = "html_inline", f'<span class="math inline">{math}</span>'
                    if found[2] and inline.children == [token] and state.tokens[index - 1].type == "paragraph_open":
                        state.tokens[index - 1].hidden = state.tokens[index + 1].hidden = True
                        token.content = f'<div class="math block">{math}</div>'


def _reference_mark(state: StateInline, silent: bool) -> bool:
    found = _MARK.match(state.src, state.pos, state.posMax)
    if not found or (silent and found[0].startswith("[")):  # a link may hold brackets
        return False
    if normalizeReference(found[0][1:-1]) in state.env.get("references", {}):  # a link to someone's handle
        return False
    if not silent:
        state.push("html_inline", "", 0).content = f'<cite class="mark">{escape(found[0])}</cite>'
    state.pos = found.end()
    return True


def _chosen_anchors(state: StateCore) -> None:
    """`## Heading {#anchor}`"""
    for opener, inline in zip(state.tokens, state.tokens[1:], strict=False):
        last = inline.children[-1] if opener.type == "heading_open" and inline.children else None
        if last and last.type == "text" and (found := _ANCHOR.search(last.content)):
            opener.attrSet("id", found[1])
            last.content = last.content[: found.start()]
