"""The one reader for tables: CSV with any common separator or a workbook, however it is titled."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice
from operator import itemgetter
from pathlib import Path
from typing import NamedTuple, NoReturn

from forecast.elections.places import plain
from forecast.errors import InputError
from forecast.files.limits import MAX_ROWS, too_many_rows
from forecast.tables.account import Account
from forecast.tables.grids import Grid, Line, clean, grids
from forecast.tables.headings import FOOTNOTE, Fields, Header, headers

TITLE_ROWS = 30
BLANKS = frozenset({"", "na", "n/a", "#n/a", "nan", "null", "none", "-", "--", "–", "—", "."})
NOT_READ = "not read: no rule uses it"
_FIGURE = re.compile(r"[±\d][\d,. ]*(%|\(?[A-Z]{1,2}\)?)?")


class Layout(NamedTuple):
    fields: Fields
    enough: Callable[[Header], bool]
    expected: str  # describes `enough` to the author
    keeps: Callable[[Header, str], bool] = lambda header, heading: False  # other columns to read, as `Sheet.others`
    sheet_name: str = ""  # a word that picks one of several sheets


class Row(dict[str, str]):
    """Cells by field, without footnote marks. One that is blank, or that the file has no column for, is empty."""

    __slots__ = ("line", "sheet", "typed")
    line: int
    sheet: "Sheet"
    typed: tuple[str, ...]

    def __missing__(self, field: str) -> str:
        return ""

    def as_typed(self, field: str) -> str:
        return clean(dict(zip(self.sheet.headings, self.typed, strict=False)).get(field, ""))

    def fail(self, problem: str) -> NoReturn:
        raise InputError(self.sheet.path, self.line, problem)

    def reject(self, field: str, problem: str) -> NoReturn:
        text = self.as_typed(field)[:60]
        garbled = "" if text.isascii() else " If its letters look garbled, save the file as UTF-8."
        self.fail(f"'{text}' in column '{self.sheet.headings[field]}' {problem}{garbled}")

    def set_aside(self, rule: str, warning: str = "") -> None:
        self.sheet.account.rules.setdefault(self.line, rule)
        if warning:
            self.sheet.account.doubt(rule, self.line, warning)


@dataclass
class Sheet:
    path: Path
    headings: dict[str, str]  # by field
    places: dict[str, int]  # each field's column
    others: list[str]  # the fields of the columns that `Layout.keeps`
    account: Account
    rows: list[Row]
    titles: list[tuple[int, str]]  # the text above its headings, with each line

    def __contains__(self, field: str) -> bool:
        return field in self.headings

    def keep(self, test: Callable[[Row], object], rule: str) -> None:
        """Set aside the rows that fail the test."""
        rules = self.account.rules
        rules.update((row.line, rule) for row in self.rows if row.line not in rules and not test(row))
        self.rows = [row for row in self.rows if row.line not in rules]

    def derive(self, field: str, source: str, convert: Callable[[str], str]) -> None:
        """Fill a field from another one's column."""
        is_new = field not in self
        self.headings[field], self.places[field] = self.headings[source], self.places[source]
        for row in self.rows:
            row.typed = (*row.typed[: len(self.headings) - 1], row[source]) if is_new else row.typed
            row[field] = convert(row[source])

    def explain(self, field: str, meaning: str) -> None:
        if field in self:
            self.account.columns[self.places[field]] = (self.headings[field], meaning)

    def fail(self, problem: str) -> NoReturn:
        raise InputError(self.path, self.account.heading_line, problem)


class _Values(dict[str, str]):
    """Most cells repeat, so each spelling is tidied once."""

    def __missing__(self, typed: str) -> str:
        text = clean(typed)
        if "[" in text or "*" in text or not text.isascii():
            text = unicodedata.normalize("NFKC", FOOTNOTE.sub("", text)).strip()
        self[typed] = text = "" if text.casefold() in BLANKS else text
        return text


def read_sheet(path: Path, layout: Layout) -> Sheet:
    """The table under the first row whose headings are enough for the layout."""
    tables: list[tuple[Grid, list[Line], Header]] = []
    closest: tuple[int, int | None, list[str]] = (-1, None, [])
    for grid in grids(path):
        top = list(islice(grid.lines, 2 * TITLE_ROWS))
        shown = [line for line in top if not line.withheld]
        for header in headers(shown, layout.fields):
            if header.first <= TITLE_ROWS and layout.enough(header):
                tables.append((grid, top, header))
                break
            if len(header.columns) > closest[0]:
                closest = (len(header.columns), shown[header.first].number, header.cells)
        if tables and not grid.sheet:
            break
    if not tables:
        found = f"its headings are {', '.join(filter(None, closest[2]))[:200]}" if closest[2] else "it is empty"
        raise InputError(path, closest[1], f"the table needs {layout.expected}, but {found}. Add or rename columns.")
    named = [table for table in tables if layout.sheet_name in table[0].sheet.lower()] or tables
    if len(named) > 1:
        names = " and ".join(f"'{grid.sheet}'" for grid, _, _ in named[:2])
        raise InputError(path, None, f"the sheets {names} both hold such a table. Hide or delete all but one.")
    return _read(path, layout, *named[0])


def _read(path: Path, layout: Layout, grid: Grid, top: list[Line], header: Header) -> Sheet:
    shown = [line.number for line in top if not line.withheld]
    others = {
        f"column {index + 1}": [index] for index, heading in header.others.items() if layout.keeps(header, heading)
    }
    columns = header.columns | others
    meanings = {index: layout.fields[field].meaning for field, found in header.columns.items() for index in found}
    explained = [(cell, meanings.get(index, NOT_READ)) for index, cell in enumerate(header.cells)]
    account = Account(path, grid.sheet, shown[header.first], explained, remarks=list(grid.remarks))
    titles = [(line.number, " ".join(line.cells)) for line in top if line.number < account.heading_line]
    places = {field: indices[0] for field, indices in columns.items()}
    sheet = Sheet(
        path, {field: header.cells[i] for field, i in places.items()}, places, list(others), account, [], titles
    )
    lines = chain((line for line in top if line.number > shown[header.last]), grid.lines)
    sheet.rows = list(_rows(sheet, lines, header.cells, [found for found in columns.values() if found[1:]]))
    return sheet


def _rows(sheet: Sheet, lines: Iterable[Line], header: list[str], twins: list[list[int]]) -> Iterator[Row]:
    fields, pick, tidied = list(sheet.headings), itemgetter(*sheet.places.values(), 0), _Values().__getitem__
    account, headings = sheet.account, dict(zip(fields, map(tidied, pick(header)), strict=False))
    above: list[str] = []
    for number, cells, withheld in lines:
        if account.rows == MAX_ROWS:
            raise too_many_rows(sheet.path, number)
        account.rows += 1
        if withheld:
            account.rules[number] = withheld
            continue
        if len(cells) != len(header):
            cells = fitted(sheet.path, number, _continued(sheet, above, cells), len(header))
        row = Row(zip(fields, map(tidied, typed := pick(cells)), strict=False))
        row.sheet, row.line, row.typed, previous, above = sheet, number, typed, above, cells
        if row[fields[0]].lower() == headings[fields[0]].lower() and _folded(row) == _folded(
            headings
        ):  # where two exports were pasted together
            row.set_aside("repeating the headings")
            sheet.titles += [(number - 1, " ".join(previous))] * (sum(map(bool, previous)) == 1)
            continue
        if row[fields[0]] == headings[fields[0]] and sum(row[field] == headings[field] for field in fields) > 1:
            row.fail("a table with other headings starts here. Put it in a file of its own.")
        for first, *others in twins:
            if rival := next((i for i in others if plain(tidied(cells[i])) != plain(tidied(cells[first]))), None):
                row.fail(_disagreement(header[first], header[rival], cells[first], cells[rival]))
        yield row


def _folded(cells: dict[str, str]) -> list[str]:
    return [cell.lower() for cell in cells.values()]


def _continued(sheet: Sheet, above: list[str], cells: list[str]) -> list[str]:
    """Pasted from a web page, a poll's further questions lack the cells that they share with its first."""
    first = FOOTNOTE.sub("", clean(cells[0]))
    if not (above and sheet.places.get("pollster") == 0 and _FIGURE.fullmatch(first)):
        return cells
    is_sample = "sample" in sheet and first[0] != "±" and "%" not in first and len(re.sub(r"\D", "", first)) > 2
    start = sheet.places["sample"] if is_sample else max(0, len(above) - len(cells))
    return [*above[:start], *cells, *above[start + len(cells) :]]


def require_equal(sheet: Sheet, field: str, rival: str) -> None:
    if row := next((row for row in sheet.rows if row[field] != row[rival]), None):
        row.fail(_disagreement(sheet.headings[field], sheet.headings[rival], row[field], row[rival]))


def _disagreement(heading: str, rival_heading: str, cell: str, rival_cell: str) -> str:
    return (
        f"columns '{heading}' and '{rival_heading}' mean the same thing but hold '{cell[:40]}' and "
        f"'{rival_cell[:40]}'. Remove or rename one of them."
    )


def fitted(path: Path, line: int, cells: list[str], width: int) -> list[str]:
    """As many cells as there are headings. A remark may follow the last, but a figure means that cells have shifted."""
    if any(re.fullmatch(r"[\d.,% ]+", cell) for cell in cells[width:]):
        problem = "this row has more cells than the header. Put quotes around numbers and names that contain commas."
        raise InputError(path, line, problem)
    return cells[:width] + [""] * (width - len(cells))
