"""The cells of a CSV file or a workbook, as text."""

import csv
import io
import re
import unicodedata
import zipfile
from collections.abc import Iterator
from datetime import datetime
from itertools import islice
from pathlib import Path
from typing import Any

from forecast.author.limits import MAX_BYTES, MAX_COLUMNS, MAX_LINE_LETTERS, MAX_ROWS, refuse_large, too_many_rows
from forecast.author.text import read_text
from forecast.errors import InputError

EXCEL_ROWS = 1 << 20
Grid = Iterator[tuple[int, list[str]]]  # each row that is not empty, with its line


def grids(path: Path) -> Iterator[Grid]:
    """One for each sheet of a workbook, or for each separator that a text file might have."""
    return _workbook_grids(path) if path.suffix.lower() == ".xlsx" else _text_grids(path)


def _more_than(count: int, items: Iterator[object]) -> bool:
    return next(islice(items, count, None), None) is not None


def _within_columns(path: Path, line: int, cells: list[str]) -> list[str]:
    if any(cells[MAX_COLUMNS:]):
        raise InputError(path, line, f"the limit is {MAX_COLUMNS:,} columns. Keep only the ones that are needed.")
    return cells[:MAX_COLUMNS]


def _text_grids(path: Path) -> Iterator[Grid]:
    text = read_text(path)
    # Counted first, since reading a million rows only to refuse them takes a quarter of a minute.
    if text.count("\n") > MAX_ROWS and _more_than(MAX_ROWS, re.finditer(r"(?m)^[^\w\n]*+\w", text)):
        raise too_many_rows(path, None)
    if long := re.search(rf"(?m)^.{{{MAX_LINE_LETTERS + 1}}}", text):
        problem = f"the limit is {MAX_LINE_LETTERS:,} characters in a row. Put each row on a line of its own."
        raise InputError(path, text.count("\n", 0, long.start()) + 1, problem)
    for separator in ",;\t|":
        yield _text_grid(path, text, separator)


def _text_grid(path: Path, text: str, separator: str) -> Grid:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            if any("\n" in cell and cell.count(separator) > 1 and cell.endswith("\n") for cell in cells[-1:]):
                raise csv.Error("a quote is never closed")
            cleaned = [_clean(cell) for cell in _within_columns(path, line, cells)]
            if any(cleaned) and not cleaned[0].startswith("#"):
                yield line, cleaned
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(path, line, f"this is not valid CSV ({error}). Check the quotes on this row.") from None


def _clean(cell: str) -> str:
    if cell.isascii() and cell.isprintable():
        return " ".join(cell.split())
    cell = unicodedata.normalize("NFC", cell)
    return " ".join(re.sub(r"[\x00-\x08\x0e-\x1b\u200b\ufeff\ufffe\uffff]", "", cell).split())


def _workbook_grids(path: Path) -> Iterator[Grid]:
    from openpyxl import load_workbook

    refuse_large(path)
    try:
        content = io.BytesIO(path.read_bytes())
        _refuse_large_workbook(path, zipfile.ZipFile(content))
        workbook = load_workbook(content, read_only=True, data_only=True)
    except InputError:
        raise
    except (zipfile.BadZipFile, KeyError, ValueError, SyntaxError) as error:
        raise InputError(path, None, f"is not a readable workbook ({error}). Save it again as .xlsx or CSV.") from None
    for sheet in workbook.worksheets:
        sheet.reset_dimensions()  # other programs often record the wrong size
        yield _sheet_grid(path, sheet.iter_rows())


def _refuse_large_workbook(path: Path, workbook: zipfile.ZipFile) -> None:
    if sum(member.file_size for member in workbook.infolist()) > 4 * MAX_BYTES:
        raise InputError(path, None, f"unpacks to over {4 * MAX_BYTES >> 20} MB. Save just the table as CSV.")
    for sheet in (name for name in workbook.namelist() if name.startswith("xl/worksheets/")):
        if _more_than(MAX_ROWS, re.finditer(rb"</(?:v|is)></c></row>", workbook.read(sheet))):
            raise too_many_rows(path, None)


def _sheet_grid(path: Path, rows: Iterator[Any]) -> Grid:
    for line, row in enumerate(rows, 1):
        if line > EXCEL_ROWS:
            raise too_many_rows(path, line)
        if any(cells := _within_columns(path, line, [_cell_text(cell.value, cell.number_format) for cell in row])):
            yield line, cells


def _cell_text(value: object, number_format: str | None) -> str:
    if isinstance(value, datetime):
        return value.date().isoformat()
    if isinstance(value, int | float) and not isinstance(value, bool):
        return f"{100 * value:.10g}%" if "%" in (number_format or "") else f"{value:.15g}"
    return "" if value is None else _clean(str(value))
