"""Take out what an author wrote for themselves, in any tool's syntax, before anything else reads a post."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from forecast.errors import InputError, Warn, located
from forecast.files.limits import MAX_DEPTH
from site_src.posts.code import Code, line_at
from site_src.posts.markdown import LOST_LINE


class Kind(NamedTuple):
    opening: str
    closing: str
    closed_by: str  # for the message
    nested: str = ""  # what opens another inside it


_LIQUID = r"\{%-? *comment\b[^%\n]*%\}"
_ATTRIBUTES = r"""[\w:.-]++(?: ++(?:[.#][\w-]++|[\w-]++=(?:"[^"\n]*+"|[^\s{}#]++)|-))*+ *+\}"""  # as in {#anchor}
_HIDDEN_CLASS = (
    r"(?:\{[^}\n]*?\.(?:content-hidden|hidden|notes)(?![\w-])(?![^}\n]*(?:when|unless)-)|(?:hidden|notes) *$)"
)
KINDS = [
    Kind(r"<!(?:--|[–—])", r"(?:--!?|[–—])>", "-->"),
    Kind(r"\{##(?!\})", r"##\}", "##}"),
    Kind(rf"\{{#(?!{_ATTRIBUTES})", r"#\}", "#}", r"\{#\s"),
    Kind(_LIQUID, r"\{%-? *endcomment *-?%\}", "{% endcomment %}", _LIQUID),
    Kind(r"\{%-?\s*#", r"%\}", "%}"),
    Kind(r"\{\{[-<%]? */\*", r"\*/ *[->%]?\}\}", "*/}}"),
    Kind(r"\{\{[<%] *comment *[>%]\}\}", r"\{\{[<%] */ *comment *[>%]\}\}", "{{< /comment >}}"),
    Kind(r"\{::comment\}", r"\{:/(?:comment)?\}", "{:/comment}"),
    Kind(r"\{ */\*", r"\*/ *\}", "*/}"),
    Kind(r"\{>>", r"<<\}", "<<}"),
    Kind(r"(?<![\d%\\])%%", "%%", "%%"),
    Kind(r"\[(?://|comment)\]: *(?:#|<>)(?=\s)", "$", ""),
    Kind(rf"^ *+:{{3,}}+ *+{_HIDDEN_CLASS}", r"^ *+:{3,}+ *$", ":::", r"^ *+:{3,}+ *+\S"),
]
_AS_TYPED = (
    r"(?P<ticks>(?<![`\\])`+)|(?P<raw>\{%-? *raw *-?%\})|(?P<script>^<(?:script|style)(?=[\s>]))"
    r"|<code\b[^<>]*+>[^<]*+</code>"
    r"""|\\[a-zA-Z]*\{#|\{\{ *["'][^"'\n]{0,9}["'] *\}\}"""  # as in \text{# of polls} and {{ "{#" }}
)
_ANY = re.compile("|".join([*(f"(?P<k{n}>{kind.opening})" for n, kind in enumerate(KINDS)), _AS_TYPED]), re.M | re.I)
_HINT = re.compile(r"<!|\{(?:#|%|\{[-<% ]*[/c]|::| */\*|>>)|%%|\]: *[#<]|:::|[`~] *\{")
_ENDS = {"raw": re.compile(r"\{%-? *endraw *-?%\}|\Z"), "script": re.compile(r"(?i)</(?:script|style)>|\Z")}
_REST_OF_LINE = re.compile(r"[ \t]*(?:\n|\Z)")
_FENCE = re.compile(r"(?m)^[ \t]*(?:```|~~~)")
_CHUNK_OPTION = re.compile(r"\b(include|echo) *[=:] *(t|f)(?:rue|alse)?\b", re.IGNORECASE)
_DEFAULT_OPTIONS = re.compile(r"opts_chunk\$set\([^)]{0,1000}|^execute:(?:\n[ \t]+.*)+", re.MULTILINE)


def without_comments(text: str, path: Path, header: str, warn: Warn) -> str:
    """Each line break that goes with a comment leaves a `LOST_LINE`, so that line numbers can still be told."""
    if not _HINT.search(text):
        return text
    code = Code(text)
    if chunks := list(_hidden_chunks(text, code, " ".join(_DEFAULT_OPTIONS.findall(header + text)))):
        for start, _, shows_output in chunks:
            if shows_output:
                problem = "this chunk hides its code and is not run, so nothing of it shows. Render the post first."
                warn(located(path, line_at(text, start), problem))
        text = _cut(text, [(start, end) for start, end, _ in chunks])
        code = Code(text)
    for _ in range(MAX_DEPTH):
        comments = []
        for span in _comments(text, code, path):
            comments.append(span)
            if len(_FENCE.findall(text, *span)) % 2:  # half a code block makes the text after it look like code
                break
        else:
            return _cut(text, comments)
        text = _cut(text, comments)
        code = Code(text)
    raise InputError(path, None, f"over {MAX_DEPTH} comments hold half of a code block. Close the fences in them.")


def setting_without_comments(value: str, path: Path, line: int) -> str:
    text = without_comments("\n" * (line - 1) + value, path, "", lambda _: None)
    return text.replace(LOST_LINE, "").replace("<!---->", "").strip()


def _hidden_chunks(text: str, code: Code, defaults: str) -> Iterator[tuple[int, int, bool]]:
    """R Markdown's and Quarto's: where each starts and ends, and whether its output was meant to show."""
    usual = {name.lower(): value.lower() for name, value in _CHUNK_OPTION.findall(defaults)}
    for start, block in code.blocks.items():
        if re.match(r"\s*\{[a-zA-Z]", block.info):
            own = " ".join([block.info, *re.findall(r"(?m)^[ \t>]*+#\|.*", text[start : block.end])])
            options = usual | {name.lower(): value.lower() for name, value in _CHUNK_OPTION.findall(own)}
            is_silent = options.get("include") == "f" or block.info.strip().startswith("{comment")
            if is_silent or options.get("echo") == "f":
                yield start, block.end, not is_silent


def _comments(text: str, code: Code, path: Path) -> Iterator[tuple[int, int]]:
    position = 0
    while found := _ANY.search(text, position):
        position, name = found.end(), found.lastgroup
        if end := code.end_of_block_at(found.start()):
            position = max(end, position)
        elif name == "ticks":
            position = code.end_of_span_at(found.start()) or position
        elif name in _ENDS:
            position = next(_ENDS[name].finditer(text, position)).end()
        elif name:
            kind = KINDS[int(name[1:])]
            if (end := _end_of(kind, text, position)) is None:
                fix = f"Close it with {kind.closed_by}, or put it in backticks to show it."
                problem = f"the comment that {found[0].strip()[:30]} opens is never closed. {fix}"
                raise InputError(path, line_at(text, found.start()), problem)
            yield found.start(), end
            position = end


def _end_of(kind: Kind, text: str, position: int) -> int | None:
    depth = 1
    marks = re.compile(f"({kind.closing})|{kind.nested or '(?!)'}", re.MULTILINE | re.IGNORECASE)
    for mark in marks.finditer(text, position):
        if not (depth := depth + (1 if mark[1] is None else -1)):
            return mark.end()
    return None


def _cut(text: str, spans: list[tuple[int, int]]) -> str:
    """A comment that is alone on its lines takes them with it, so that it splits no paragraph, list or table."""
    parts, done = [], 0
    for start, end in spans:
        before, left = text[done:start], ""
        kept = before.rstrip(" \t")
        starts_line = kept.endswith("\n") or (not kept and text[done - 1 : done] in ("", "\n"))
        if starts_line and (rest := _REST_OF_LINE.match(text, end)):
            if text[start] in "<`~: ":  # in Markdown these end the block before them
                left = "<!---->"
            else:
                before, end = kept, rest.end()
        elif text[end : end + 1] in " \n.,;" and not starts_line:
            before = kept  # two spaces at the end of a line would break it
        parts += [before, left, LOST_LINE * (text.count("\n", start, end) + text.count(LOST_LINE, start, end))]
        done = end
    return "".join(parts) + text[done:]
