"""Where a post's code is, so that what looks like a value or a comment there is left as typed."""

import re
from bisect import bisect_right
from collections.abc import Callable
from itertools import accumulate
from typing import NamedTuple

from site_src.posts.markdown import HIDDEN_BRACE, LOST_LINE, block_parser

_TICKS = re.compile(r"(?<![`\\])`+")
_SPAN = re.compile(r"(?s)(`{1,20})(?!`).+?(?<!`)\1(?!`)")


class Block(NamedTuple):
    end: int
    info: str  # what follows the opening fence


class Code:
    def __init__(self, text: str) -> None:
        self._text = text
        starts = [0, *accumulate(len(line) + 1 for line in text.split("\n"))]
        tokens = [(token, token.map) for token in block_parser().parse(text.replace(LOST_LINE, "")) if token.map]
        self.blocks = {
            starts[first]: Block(starts[last] - 1, token.info)
            for token, (first, last) in tokens
            if token.type in ("fence", "code_block")
        }
        self._edges = sorted({starts[line] for _, lines in tokens for line in lines} | {starts[-1]})
        self._block_starts = sorted(self.blocks)

    def end_of_block_at(self, position: int) -> int | None:
        index = bisect_right(self._block_starts, position) - 1
        end = self.blocks[self._block_starts[index]].end if index >= 0 else 0
        return end if position < end else None

    def end_of_span_at(self, position: int) -> int | None:
        """A span stays within its paragraph, list item or row."""
        span = _SPAN.match(self._text, position, self._edges[bisect_right(self._edges, position)])
        return span.end() if span else None


def change_code(text: str, change: Callable[[str], str]) -> str:
    code, parts, done = Code(text), [], 0
    for start in sorted({*code.blocks, *(ticks.start() for ticks in _TICKS.finditer(text))}):
        if start >= done and (end := code.end_of_block_at(start) or code.end_of_span_at(start)):
            parts += [text[done:start], change(text[start:end])]
            done = end
    return "".join(parts) + text[done:]


def hide_code(text: str) -> str:
    return change_code(text, lambda code: code.replace("{", HIDDEN_BRACE))


def line_at(text: str, position: int) -> int:
    """In the file, before its comments were taken out."""
    return text.count("\n", 0, position) + text.count(LOST_LINE, 0, position) + 1
