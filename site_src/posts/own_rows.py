"""The rows of an author's chart, table or map: from their file, their analysis or one of a forecast's tables."""

import csv
import io
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from forecast.errors import HindsightError, UnavailableError, located, suggest
from forecast.tables.cells import decimal
from forecast.tables.grids import grids
from forecast.tables.lines import clean
from forecast.tables.sheet import BLANKS
from site_src.figures.parts import Cell, Column, Table
from site_src.forecasts.downloads import TABLE_NAMES, downloads, to_csv
from site_src.forecasts.shown import ShownForecast

MOST_ROWS = 5_000
Grid = list[list[str]]  # the headings, then the rows
_THOUSANDS = re.compile(r"[-+−]?[1-9]\d{0,2}(,\d{3})+(\.\d+)?")
_CODE = re.compile(r"0\d")


class OwnRows(NamedTuple):
    grid: Grid  # as a reader sees them
    records: list[dict[str, Any]]  # the same rows, with numbers as numbers
    path: Path | None = None
    label: str = ""  # what kind of forecast they are from

    @classmethod
    def of(cls, grid: Grid, path: Path | None = None, label: str = "") -> OwnRows:
        return cls(grid, records(grid), path, label)

    def as_table(self, labels: Mapping[str, str] | None = None) -> Table:
        """`labels` rename its columns."""
        (headings, *rows), labels = self.grid, labels or {}
        if unknown := [str(name) for name in labels if name not in headings]:
            raise HindsightError(f"'{unknown[0]}' in labels is not a column. {suggest(unknown[0], headings)}")
        columns = [
            Column(name, not any(isinstance(row[name], str | bool) for row in self.records)) for name in headings
        ]
        cells = [
            [
                Cell(text or None, sort=row[column.heading] if column.numeric else None)
                for text, column in zip(texts, columns, strict=True)
            ]
            for texts, row in zip(rows, self.records, strict=True)
        ]
        named = [column._replace(heading=str(labels.get(column.heading, column.heading)).strip()) for column in columns]
        return Table(named, cells, sortable=True)

    def as_csv(self) -> str:
        return to_csv(self.grid[0], (list(row.values()) for row in self.records))

    def line_of(self, index: int) -> int | None:
        """Looked for only when a message needs it."""
        cells = self.grid[index + 1]
        wanted, twins = set(filter(None, cells)), self.grid[1 : index + 1].count(cells)
        for grid in grids(self.path) if self.path else ():
            found = [line.number for line in grid.lines if not line.withheld and wanted <= set(map(clean, line.cells))]
            if found[twins:]:
                return found[twins]
        return None

    def about(self, index: int, problem: str) -> str:
        """A message about one row."""
        return located(self.path, self.line_of(index), problem) if self.path else problem


def forecast_rows(name: str, shown: ShownForecast) -> OwnRows:
    if name not in TABLE_NAMES:
        raise HindsightError(f"'{name}' is neither a file nor a forecast's table. {suggest(name, TABLE_NAMES)}")
    if not (text := downloads(shown).get(f"{name}.csv")):
        raise UnavailableError(f"this needs the forecast's {name} table")
    grid = list(csv.reader(io.StringIO(text)))
    refuse_long(f"'{name}'", len(grid) - 1)
    return OwnRows.of(grid, label=shown.naming.label)


def refuse_long(what: str, rows: int) -> None:
    if rows > MOST_ROWS:
        raise HindsightError(f"{what} has more than {MOST_ROWS:,} rows, too many for a page. Summarise it first.")


def records(grid: Grid) -> list[dict[str, Any]]:
    """A column is numbers if all of it is. Codes with a leading zero stay text."""
    headings, *rows = grid
    columns: dict[str, list[Any]] = {}
    for index, heading in enumerate(headings):
        cells = [None if row[index].lower() in BLANKS else row[index] for row in rows]
        grouped = all(_THOUSANDS.fullmatch(cell) for cell in cells if cell and "," in cell)
        numbers = [decimal(cell.replace(",", "") if grouped else cell) if cell else None for cell in cells]
        is_text = any(
            cell and (number is None or _CODE.match(cell)) for cell, number in zip(cells, numbers, strict=True)
        )
        columns[heading] = [row[index] or None for row in rows] if is_text else numbers
    return [dict(zip(columns, values, strict=True)) for values in zip(*columns.values(), strict=True)]
