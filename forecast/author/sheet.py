"""The one reader for an author's tables: CSV with any common separator or a workbook, however it is titled."""

import csv
import io
import re
import unicodedata
import zipfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import islice
from pathlib import Path
from typing import NoReturn

from forecast.author.text import MAX_BYTES, read_text, refuse_large
from forecast.errors import InputError
from forecast.places import plain

SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx")
MAX_ROWS = 1_000_000
MAX_COLUMNS = 1_000
TITLE_ROWS = 30
BLANKS = frozenset({"", "na", "n/a", "#n/a", "nan", "null", "none", "-", "--", "–", "—", "."})

# For each field, patterns for its heading in order of preference. Two columns that fit equally well must agree.
Fields = Mapping[str, Sequence[str]]
Grid = Iterator[tuple[int, list[str]]]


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
    for grid in _workbook_grids(path) if path.suffix.lower() == ".xlsx" else _text_grids(path):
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


def read_grid(path: Path) -> list[list[str]]:
    """A table of any columns, as typed: its headings, then its rows. Titles above it and empty rows are dropped."""
    best: list[tuple[int, list[str]]] = []
    for grid in _workbook_grids(path) if path.suffix.lower() == ".xlsx" else _text_grids(path):
        rows = [(line, cells) for line, cells in islice(grid, MAX_ROWS) if any(cells)]
        best = max(best, rows, key=_usual_width)
    if len(best) < 2:
        raise InputError(path, None, "has no rows under its headings. Add some.")
    start = next(index for index, (_, cells) in enumerate(best) if sum(map(bool, cells)) >= _usual_width(best))
    header = best[start][1]
    columns = {heading: [index] for index, heading in enumerate(header) if heading}
    if len(columns) < sum(map(bool, header)):
        raise InputError(path, best[start][0], "two columns have the same heading. Rename one.")
    found = _rows(path, iter(best[start + 1 :]), header, columns, {heading: heading for heading in columns})
    return [list(columns), *(list(row.cells.values()) for row in found)]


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
            raise InputError(path, line, f"the limit is {MAX_ROWS:,} rows. Keep only the rows for this election.")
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


def _text_grids(path: Path) -> Iterator[Grid]:
    text = read_text(path)
    for separator in ",;\t|":
        yield _text_grid(path, text, separator)


def _text_grid(path: Path, text: str, separator: str) -> Grid:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            if any("\n" in cell and cell.count(separator) > 1 and cell.endswith("\n") for cell in cells[-1:]):
                raise csv.Error("a quote is never closed")
            cleaned = [_clean(cell) for cell in cells[:MAX_COLUMNS]]
            if any(cleaned) and not cleaned[0].startswith("#"):
                yield line, cleaned
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(path, line, f"this is not valid CSV ({error}). Check the quotes on this row.") from None


def _clean(cell: str) -> str:
    cell = cell if cell.isascii() else unicodedata.normalize("NFC", cell)
    return " ".join(re.sub(r"[\x00-\x08\x0e-\x1b\u200b\ufeff\ufffe\uffff]", "", cell).split())


def _workbook_grids(path: Path) -> Iterator[Grid]:
    from openpyxl import load_workbook

    refuse_large(path)
    try:
        content = io.BytesIO(path.read_bytes())
        if sum(member.file_size for member in zipfile.ZipFile(content).infolist()) > 4 * MAX_BYTES:
            raise InputError(path, None, f"unpacks to over {4 * MAX_BYTES >> 20} MB. Save just the table as CSV.")
        workbook = load_workbook(content, read_only=True, data_only=True)
    except (zipfile.BadZipFile, KeyError, ValueError, SyntaxError) as error:
        raise InputError(path, None, f"is not a readable workbook ({error}). Save it again as .xlsx or CSV.") from None
    for sheet in workbook.worksheets:
        sheet.reset_dimensions()  # other programs often record the wrong size
        texts = (
            [_cell_text(cell.value, cell.number_format) for cell in row[:MAX_COLUMNS]] for row in sheet.iter_rows()
        )
        yield ((line, cells) for line, cells in enumerate(texts, 1) if any(cells))


def _cell_text(value: object, number_format: str | None) -> str:
    if isinstance(value, datetime):
        return value.date().isoformat()
    if isinstance(value, int | float) and not isinstance(value, bool):
        return f"{100 * value:.10g}%" if "%" in (number_format or "") else f"{value:.15g}"
    return "" if value is None else _clean(str(value))
