"""Markdown to safe HTML."""

import re
from functools import cache

import nh3
from markdown_it import MarkdownIt
from mdit_py_plugins.anchors import anchors_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.footnote import footnote_plugin

from forecast.files.limits import MAX_DEPTH
from site_src.posts import syntax
from site_src.posts.hidden_elements import without_hidden
from site_src.posts.marks import with_gaps_marked
from site_src.posts.nesting import refuse_deep_html, refuse_deep_markdown
from site_src.posts.sanitising import cleaner
from site_src.project.urls import slug

FIGURE_SLOT = "\ue000{}\ue001"
HIDDEN_BRACE = "\ue002"
LOST_LINE = "\ue004"  # for a line break that was in a comment
_HEADING = re.compile(r'<(h[2-4]) id="([^"]*)">(.*?)</\1>')


def _new_parser() -> MarkdownIt:
    parser = MarkdownIt(
        "commonmark", {"typographer": True, "highlight": syntax.highlighted, "maxNesting": MAX_DEPTH + 4}
    )
    parser.core.ruler.after("block", "nesting", refuse_deep_markdown)
    parser.enable(["table", "strikethrough", "smartquotes"]).use(footnote_plugin)
    # Without spaces inside or digits outside, "$4m and $6m" stays money.
    parser.use(dollarmath_plugin, allow_space=False, allow_digits=False, double_inline=True, renderer=syntax.mathml)
    return parser.use(anchors_plugin, min_level=1, max_level=4, slug_func=slug).use(syntax.plugin)


_parser = cache(_new_parser)


@cache
def block_parser() -> MarkdownIt:
    """Finds the blocks, and spends no time on what is in them."""
    parser = _new_parser()
    parser.core.ruler.enableOnly(["block", "nesting"])
    return parser


def render(text: str) -> str:
    """Not yet safe to publish."""
    html = _parser().render(text.replace(HIDDEN_BRACE, "{").replace(LOST_LINE, ""))
    refuse_deep_html(html)
    return html


def made_safe(html: str) -> str:
    clean = with_gaps_marked(cleaner().clean(without_hidden(syntax.with_callouts(html))))
    clean = re.sub(r"<table\b", '<div class="scroll" tabindex="0"><table', clean).replace("</table>", "</table></div>")
    return re.sub(r'<(pre|div class="math block")>', r'<\1 tabindex="0">', clean)  # so that a keyboard can scroll it


def with_linked_headings(html: str) -> str:
    return _HEADING.sub(_self_linked, html)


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
    paragraphs = (_words_only(found[1]) for found in re.finditer(r"<p>(.*?)</p>", html, re.DOTALL))
    return next((words for words in paragraphs if words.strip()), "")


def _words_only(html: str) -> str:
    """No links, notes or ids, but any broken claim still marked."""
    without_notes = re.sub(r'<sup class="footnote-ref">.*?</sup>', "", html)
    tags = {"em", "strong", "code", "span", "s"} | syntax.MATH_TAGS
    return nh3.clean(without_notes, tags=tags, attributes={"span": {"class"}})
