"""The one reader for an author's tables: CSV with any common separator or a workbook, however it is titled."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import NoReturn

from forecast.author.grids import Grid, grids
from forecast.author.limits import MAX_ROWS, too_many_rows
from forecast.errors import InputError
from forecast.places import plain

SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx")
TITLE_ROWS = 30
BLANKS = frozenset({"", "na", "n/a", "#n/a", "nan", "null", "none", "-", "--", "–", "—", "."})

# For each field, patterns for its heading in order of preference. Two columns that fit equally well must agree.
Fields = Mapping[str, Sequence[str]]


@dataclass(frozen=True)
class Row:
    path: Path
    line: int
    cells: dict[str, str]
    headings: dict[str, str]

    def __getitem__(self, field: str) -> str:
        """Empty if the cell is blank or the file has no such column."""
        text = self.cells.get(field, "")
        return "" if text.casefold() in BLANKS else text

    def fail(self, problem: str) -> NoReturn:
        raise InputError(self.path, self.line, problem)

    def reject(self, field: str, problem: str) -> NoReturn:
        self.fail(f"'{self.cells[field][:60]}' in column '{self.headings[field]}' {problem}")


@dataclass(frozen=True)
class Sheet:
    path: Path
    headings: dict[str, str]
    rows: list[Row]

    def __contains__(self, field: str) -> bool:
        return field in self.headings


def read_sheet(
    path: Path, fields: Fields, enough: Callable[[set[str]], bool], expected: str, keep_others: bool = False
) -> Sheet:
    """The table under the first row whose headings are `enough`. `expected` describes them to the author."""
    closest: tuple[int, int | None, list[str]] = (-1, None, [])
    for grid in grids(path):
        for line, cells in islice(grid, TITLE_ROWS):
            columns = _match(cells, fields)
            if enough(set(columns)):
                if keep_others:
                    taken = {index for indices in columns.values() for index in indices}
                    for index, cell in enumerate(cells):
                        if index not in taken and plain(cell):
                            columns.setdefault(plain(cell).replace(" ", "_"), []).append(index)
                headings = {field: cells[indices[0]] for field, indices in columns.items()}
                return Sheet(path, headings, list(_rows(path, grid, cells, columns, headings)))
            if len(columns) > closest[0]:
                closest = (len(columns), line, cells)
    found = f"its headings are {', '.join(filter(None, closest[2]))[:200]}" if closest[2] else "it is empty"
    raise InputError(path, closest[1], f"the table needs {expected}, but {found}. Add or rename the columns.")


def read_grid(path: Path, most_rows: int) -> list[list[str]]:
    """A table of any columns, as typed: its headings, then its rows. Titles above it and empty rows are dropped."""
    best: list[tuple[int, list[str]]] = []
    for grid in grids(path):
        best = max(best, list(islice(grid, 2 * most_rows)), key=_usual_width)
    if len(best) < 2:
        raise InputError(path, None, "has no rows under its headings. Add some.")
    start = next(index for index, (_, cells) in enumerate(best) if sum(map(bool, cells)) >= _usual_width(best))
    header = best[start][1]
    columns = {heading: [index] for index, heading in enumerate(header) if heading}
    if len(columns) < sum(map(bool, header)):
        raise InputError(path, best[start][0], "two columns have the same heading. Rename one.")
    found = _rows(path, iter(best[start + 1 :]), header, columns, {heading: heading for heading in columns})
    rows = [list(row.cells.values()) for row in found]
    if len(rows) > most_rows or len(best) == 2 * most_rows:
        raise InputError(path, None, f"has more than {most_rows:,} rows, too many for a page. Summarise it first.")
    return [list(columns), *rows]


def _usual_width(rows: list[tuple[int, list[str]]]) -> int:
    """The most cells that two of the first rows both fill, so that neither a title nor one stray row sets it."""
    return [0, 0, *sorted(sum(map(bool, cells)) for _, cells in rows[:TITLE_ROWS])][-2]


def _match(cells: list[str], fields: Fields) -> dict[str, list[int]]:
    words = [plain(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", cell[:80]).replace("%", " pct ")) for cell in cells]
    columns = {}
    for field, patterns in fields.items():
        fits = ([i for i, heading in enumerate(words) if re.fullmatch(pattern, heading)] for pattern in patterns)
        if best := next(filter(None, fits), None):
            columns[field] = best
    return columns


def _rows(
    path: Path, grid: Grid, header: list[str], columns: dict[str, list[int]], headings: dict[str, str]
) -> Iterator[Row]:
    for line, cells in grid:
        if line > MAX_ROWS:
            raise too_many_rows(path, line)
        if any(cells[len(header) :]) and any(cells[i].isdigit() for i in range(len(header), len(cells))):
            raise InputError(
                path, line, "this row has more cells than the header. Put quotes around numbers that contain commas."
            )
        cells = cells + [""] * (len(header) - len(cells))
        for first, *others in columns.values():
            if rival := next((i for i in others if cells[i] != cells[first] and cells[i] != header[i]), None):
                raise InputError(
                    path,
                    line,
                    f"columns '{header[first]}' and '{header[rival]}' mean the same thing but hold "
                    f"'{cells[first][:40]}' and '{cells[rival][:40]}'. Remove or rename one of them.",
                )
        values = {field: cells[indices[0]] for field, indices in columns.items()}
        if any(values.values()) and values != headings:  # a header repeats where two exports were pasted together
            yield Row(path, line, values, headings)
