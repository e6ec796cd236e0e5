"""A table of any columns, to be shown in a post as it was typed."""

import re
from collections import Counter
from itertools import islice
from pathlib import Path

from forecast.errors import InputError
from forecast.tables.grids import grids
from forecast.tables.headings import TITLE_ROWS
from forecast.tables.lines import Line, clean, fitted


def read_grid(path: Path, most_rows: int) -> list[list[str]]:
    """Its headings, then its rows. Titles above it, empty rows and what its author hid are dropped."""
    best = _best_lines(path, 2 * most_rows)
    if len(best) < 2:
        raise InputError(path, None, "has no rows under its headings. Add some.")
    start = _heading_place(best)
    header = best[start].cells
    if len(set(filter(None, header))) < _filled(best[start]):
        raise InputError(path, best[start].number, "two columns have the same heading. Rename one.")
    rows = [fitted(path, line.number, line.cells, len(header)) for line in best[start + 1 :]]
    rows = [row for row in rows if row != header]
    if len(rows) > most_rows or len(best) == 2 * most_rows:
        raise InputError(path, None, f"has more than {most_rows:,} rows, too many for a page. Summarise it first.")
    # The first column often names the rows under no heading. Elsewhere, cells with no heading are jottings.
    corner = next(index for index, heading in enumerate(header) if heading) - 1
    for column in (i for i, heading in enumerate(header) if not heading and i != corner):
        if 2 * sum(bool(row[column]) for row in rows) > len(rows):
            raise InputError(path, best[start].number, f"column {column + 1} has no heading. Add one, or delete it.")
    kept = [i for i, heading in enumerate(header) if heading or (i == corner and any(row[i] for row in rows))]
    return [[row[i] for i in kept] for row in (header, *rows) if any(row[i] for i in kept)]


def _best_lines(path: Path, most: int) -> list[Line]:
    """Of the first sheet that holds a table, or by the separator that fits best."""
    best: list[Line] = []
    for grid in grids(path):
        shown = (Line(number, list(map(clean, cells))) for number, cells, withheld in grid.lines if not withheld)
        lines = list(islice(shown, most))
        if grid.sheet and _usual_width(lines) > 1:
            return lines
        # Of two separators that fit alike, the comma is the one that also turns up inside figures.
        best = max(lines, best, key=_fit)
    return best


def _filled(line: Line) -> int:
    return sum(map(bool, line.cells))


def _fit(lines: list[Line]) -> tuple[int, int]:
    """How many of the first rows are split into the same number of cells."""
    widths = Counter(len(line.cells) for line in lines[:TITLE_ROWS] if line.cells[1:] and _usual_width(lines) > 1)
    return max(widths.values(), default=0), bool(lines)


def _usual_width(lines: list[Line]) -> int:
    """The most cells that two of the first rows both fill, so that neither a title nor one stray row sets it."""
    return [0, 0, *sorted(map(_filled, lines[:TITLE_ROWS]))][-2]


def _heading_place(lines: list[Line]) -> int:
    """The first full row, or the one above it if that lacks only its corner or this one holds figures."""
    full = next(index for index, line in enumerate(lines) if _filled(line) >= _usual_width(lines))
    columns = [index for index, cell in enumerate(lines[full].cells) if cell]
    above = [index for index, cell in enumerate(lines[full - 1].cells) if cell]
    has_figures = any(re.fullmatch(r"(?!(19|20)\d\d$)[-+$]?\d[\d.,]*%?", cell) for cell in lines[full].cells)
    return full - 1 if full and (above == columns[1:] or (has_figures and above != [0])) else full
