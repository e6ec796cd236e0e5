"""Find a table's headings among its first rows, and say which field each one names."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import zip_longest
from typing import NamedTuple

from forecast.elections.places import plain
from forecast.tables.lines import Line, clean

TITLE_ROWS = 30  # the most that may lie above the headings
FOOTNOTE = re.compile(r"(?<=.)(?:\[[^\[\]]{1,16}\]|[†‡§¹²³⁰⁴-⁹ᵃ-ᶻ])|(?<=\d)\*+$")
_MEASURE = re.compile(r"(total |popular |electoral )?votes?|pct|percent(age)?|no|number|share|evs?|electors")
# In `endDate` and `start.date`, but not in `McCain` or `U.S.`
_WORD_BREAK = re.compile(r"(?<=[a-z])(?<!Mc|De|Di|La|Le)(?<!Mac)(?=[A-Z])|(?<=[a-z]{2})\.(?=\w)")
_HAS_FIGURE = re.compile(r"\.?\d")


class Field(NamedTuple):
    meaning: str
    patterns: Sequence[str]  # for its heading, in order of preference; two columns that fit equally well must agree


Fields = Mapping[str, Field]


class Header(NamedTuple):
    cells: list[str]
    first: int  # its place among the lines that were searched
    last: int
    columns: dict[str, list[int]]  # by field

    @property
    def others(self) -> dict[int, str]:
        taken = {index for indices in self.columns.values() for index in indices}
        return {index: cell for index, cell in enumerate(self.cells) if index not in taken and heading_words(cell)}


def heading_words(heading: str) -> str:
    bare = re.sub(r"(?i)\(s\)", "s", FOOTNOTE.sub("", heading[:120]).replace("%", " pct ").replace("±", " change "))
    return plain(_WORD_BREAK.sub(" ", bare))


def headers(lines: Sequence[Line], fields: Fields) -> Iterator[Header]:
    """Each row that might be the headings, with the likelier reading of it first."""
    for first, line in enumerate(lines):
        for cells, last in (*_stacked(lines, first), *_broken(lines, first), (line.cells, first)):
            cleaned = list(map(clean, cells))
            yield Header(cleaned, first, last, _match(cleaned, fields))


def _match(cells: list[str], fields: Fields) -> dict[str, list[int]]:
    words = list(map(heading_words, cells))
    columns = {}
    for name, field in fields.items():
        fits = ([i for i, heading in enumerate(words) if re.fullmatch(pattern, heading)] for pattern in field.patterns)
        if best := next(filter(None, fits), None):
            columns[name] = best
    return columns


def _is_measure(cell: str) -> bool:
    return cell == "#" or bool(_MEASURE.fullmatch(heading_words(cell)))


def _stacked(lines: Sequence[Line], first: int) -> Iterator[tuple[list[str], int]]:
    """A name that spans `Votes` and `%` in the row below it, or `Votes` that spans the names."""
    above, below = lines[first].cells, lines[first + 1].cells if first + 1 < len(lines) else []
    measures = max(sum(map(_is_measure, row)) for row in (above, below))
    if measures < 2 or min(sum(map(bool, row)) for row in (above, below)) < 2 or any(map(_HAS_FIGURE.match, below)):
        return
    spanning, cells = "", []
    for upper, lower in zip_longest(above, below, fillvalue=""):
        spanning = upper or spanning
        is_paired = lower and _is_measure(lower) != _is_measure(spanning)
        cells.append(f"{spanning} {lower.replace('#', 'votes')}" if is_paired else lower or upper)
    # Pasted as text, the spans are lost, and the two rows no longer line up.
    if len(above) == len(below) or not all(above):
        yield cells, first + 1


def _broken(lines: Sequence[Line], first: int) -> Iterator[tuple[list[str], int]]:
    """Pasted from a web page, a heading that had line breaks runs over several lines."""
    cells = lines[first].cells
    for last in range(first + 1, len(lines) - 1):
        more = lines[last].cells
        if len(lines[first].cells) < 2 or any(map(_HAS_FIGURE.match, more)):
            return
        cells = [*cells[:-1], f"{cells[-1]} {more[0]}", *more[1:]]
        following = lines[last + 1].cells
        if len(cells) == len(following) and any(map(_HAS_FIGURE.match, following)):
            yield cells, last
