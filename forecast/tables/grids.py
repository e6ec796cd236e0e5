"""The cells of a CSV file or a workbook, as text."""

import csv
import io
import re
import unicodedata
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from forecast.errors import InputError
from forecast.files.leftovers import TABLE_SUFFIXES
from forecast.files.limits import MAX_BYTES, MAX_COLUMNS, MAX_LINE_LETTERS, MAX_ROWS, refuse_large, too_many_rows
from forecast.files.text import read_text

EXCEL_ROWS = 1 << 20
UNSEEN_SIZE = 0.5  # of a row in points, or of a column in letters
HIDDEN, COMMENTED = "hidden", "commented out"
_NO_COMMENT = re.compile(r"(?i)#(|\d.*|[0-9a-f]{6}| of .*|n/a)")  # a rank, a colour, a heading, a missing value
_RULED = re.compile(r"[-:=+| ]{3,}")  # under the headings of a Markdown table


class Line(NamedTuple):
    number: int
    cells: list[str]
    withheld: str = ""  # the rule, for a row that its author hid


class Grid(NamedTuple):
    sheet: str
    lines: Iterator[Line]  # those that are not empty
    remarks: tuple[str, ...] = ()


def require_table(path: Path) -> None:
    if path.suffix.lower() not in TABLE_SUFFIXES:
        raise InputError(path, None, "is not a table that Hindsight reads. Save it as .csv or .xlsx, or move it.")


def grids(path: Path) -> Iterator[Grid]:
    """One for each visible sheet of a workbook, or for each separator that a text file might have."""
    require_table(path)
    return _workbook_grids(path) if path.suffix.lower() == ".xlsx" else _text_grids(path)


def hides_cells(workbook: Path) -> bool:
    return any(grid.remarks or any(line.withheld for line in grid.lines) for grid in _workbook_grids(workbook))


def clean(cell: str) -> str:
    if not (cell.isascii() and cell.isprintable()):
        cell = re.sub(r"[\x00-\x08\x0e-\x1b\u200b\ufeff\ufffe\uffff]", "", unicodedata.normalize("NFC", cell))
    return " ".join(cell.split())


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
    if long := re.search(rf"\n.{{{MAX_LINE_LETTERS + 1}}}", f"\n{text}"):
        problem = f"the limit is {MAX_LINE_LETTERS:,} characters in a row. Put each row on a line of its own."
        raise InputError(path, text.count("\n", 0, long.start()) + 1, problem)
    for separator in ",;\t|":
        yield Grid("", _text_lines(path, text, separator))


def _text_lines(path: Path, text: str, separator: str) -> Iterator[Line]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            if cells and cells[-1].endswith("\n") and cells[-1].count(separator) > 1:
                raise csv.Error("a quote is never closed")
            if len(cells) > MAX_COLUMNS:
                cells = _within_columns(path, line, cells)
            if cells and cells[0][:1].isalnum():
                yield Line(line, cells)
            elif any(map(clean, cells)) and not _RULED.fullmatch("".join(cells)):
                is_comment = cells[0].startswith("#") and not _NO_COMMENT.fullmatch(cells[0].strip())
                yield Line(line, cells, COMMENTED if is_comment else "")
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(path, line, f"this is not valid CSV ({error}). Check the quotes on this row.") from None


def _workbook_grids(path: Path) -> Iterator[Grid]:
    from openpyxl import load_workbook

    refuse_large(path)
    try:
        content = io.BytesIO(path.read_bytes())
        _refuse_large_workbook(path, zipfile.ZipFile(content))
        sheets = load_workbook(content, read_only=True, data_only=True).worksheets
        visible = [(sheet, _appearance(sheet)) for sheet in sheets if sheet.sheet_state == "visible"]
    except InputError:
        raise
    except (zipfile.BadZipFile, KeyError, ValueError, SyntaxError) as error:
        raise InputError(path, None, f"is not a readable workbook ({error}). Save it again as .xlsx or CSV.") from None
    for sheet, looks in visible:
        sheet.reset_dimensions()  # other programs often record the wrong size
        remarks = ["Hidden sheets are not read."] * (len(visible) < len(sheets))
        remarks += ["Hidden columns are not read."] * bool(looks.columns)
        yield Grid(sheet.title, _sheet_lines(path, sheet.iter_rows(), looks), tuple(remarks))


def _refuse_large_workbook(path: Path, workbook: zipfile.ZipFile) -> None:
    if sum(member.file_size for member in workbook.infolist()) > 4 * MAX_BYTES:
        raise InputError(path, None, f"unpacks to over {4 * MAX_BYTES >> 20} MB. Save just the table as CSV.")
    for sheet in (name for name in workbook.namelist() if name.startswith("xl/worksheets/")):
        if _more_than(MAX_ROWS, re.finditer(rb"</(?:v|is)></c></row>", workbook.read(sheet))):
            raise too_many_rows(path, None)


class _Appearance(NamedTuple):
    rows: set[int]  # hidden
    columns: set[int]
    merged: dict[int, list[tuple[int, int, int]]]  # by row: a range's first and last column, and its first row


def _appearance(sheet: Any) -> _Appearance:
    """openpyxl reports these only in the mode that holds every cell in memory."""
    from xml.etree.ElementTree import iterparse

    from openpyxl.utils import range_boundaries

    looks, row, spare = _Appearance(set(), set(), defaultdict(list)), 0, MAX_ROWS
    with sheet._get_source() as source:
        for _, element in iterparse(source):
            tag, size = element.tag.rpartition("}")[2], element.get("ht") or element.get("width")
            hidden = element.get("hidden") in ("1", "true") or (size is not None and float(size) < UNSEEN_SIZE)
            if tag == "row":
                row = int(element.get("r", row + 1))
                looks.rows.update([row] * hidden)
                element.clear()
            elif tag == "col" and hidden:
                looks.columns.update(range(int(element.attrib["min"]), min(int(element.attrib["max"]), 1 << 14) + 1))
            elif tag == "mergeCell":
                left, top, right, bottom = range_boundaries(element.attrib["ref"])
                for line in range(top or 1, min(bottom or row, row, (top or 1) + spare) + 1):
                    looks.merged[line].append((left or 1, right or MAX_COLUMNS, top or 1))
                    spare -= 1
    return looks


def _sheet_lines(path: Path, rows: Iterator[Any], looks: _Appearance) -> Iterator[Line]:
    anchors: dict[int, str] = {}  # by column, the text of the merged range that it is in
    for line, row in enumerate(rows, 1):
        if line > EXCEL_ROWS:
            raise too_many_rows(path, line)
        texts = [_cell_text(cell.value, cell.number_format) for cell in row]
        for left, right, top in (span for span in looks.merged.get(line, ()) if span[0] <= len(texts)):
            # A label that is merged down holds for each row. A figure must not be counted again.
            if line == top:
                anchors[left] = "" if texts[left - 1].replace(".", "").isdigit() else texts[left - 1]
            else:
                texts[left - 1] = anchors.get(left, "")
            texts[left:right] = [""] * len(texts[left:right])
        shown = [text for column, text in enumerate(texts, 1) if column not in looks.columns]
        if any(cells := _within_columns(path, line, shown)):
            yield Line(line, [""], HIDDEN) if line in looks.rows else Line(line, cells)


def _cell_text(value: object, number_format: str | None) -> str:
    # An empty format is how a cell is hidden.
    if value is None or number_format == ";;;" or (number_format == ";;" and not isinstance(value, str)):
        return ""
    if isinstance(value, datetime):
        return value.date().isoformat()
    if isinstance(value, int | float) and not isinstance(value, bool):
        return f"{100 * value:.10g}%" if "%" in (number_format or "") else f"{value:.15g}"
    return clean(str(value))
