"""The cells of a workbook, as its author sees them."""

import io
import re
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple
lazy from xml.etree.ElementTree import iterparse

lazy from openpyxl import load_workbook
lazy from openpyxl.utils import range_boundaries

from forecast.errors import InputError
from forecast.files.limits import MAX_BYTES, MAX_COLUMNS, MAX_ROWS, refuse_large, too_many_rows
from forecast.tables.lines import Grid, Line, clean, more_than, within_columns

EXCEL_ROWS = 1 << 20
UNSEEN_SIZE = 0.5  # of a row in points, or of a column in letters


def workbook_grids(path: Path) -> Iterator[Grid]:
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
        hides = {"sheets": len(visible) < len(sheets), "columns": bool(looks.columns)}
        remarks = tuple(f"Hidden {what} are not read." for what in hides if hides[what])
        yield Grid(sheet.title, _sheet_lines(path, sheet.iter_rows(), looks), remarks)


def _refuse_large_workbook(path: Path, workbook: zipfile.ZipFile) -> None:
    if sum(member.file_size for member in workbook.infolist()) > 4 * MAX_BYTES:
        raise InputError(path, None, f"unpacks to over {4 * MAX_BYTES >> 20} MB. Save just the table as CSV.")
    for sheet in (name for name in workbook.namelist() if name.startswith("xl/worksheets/")):
        if more_than(MAX_ROWS, re.finditer(rb"</(?:v|is)></c></row>", workbook.read(sheet))):
            raise too_many_rows(path, None)


class _Appearance(NamedTuple):
    rows: set[int]  # hidden
    columns: set[int]
    merged: dict[int, list[tuple[int, int, int]]]  # by row: a range's first and last column, and its first row


def _appearance(sheet: Any) -> _Appearance:
    """openpyxl reports these only in the mode that holds every cell in memory."""
    looks, row, spare = _Appearance(set(), set(), defaultdict(list)), 0, MAX_ROWS
    with sheet._get_source() as source:
        for _, element in iterparse(source):
            tag, size = element.tag.rpartition("}")[2], element.get("ht") or element.get("width")
            hidden = element.get("hidden") in ("1", "true") or (size is not None and float(size) < UNSEEN_SIZE)
            if tag == "row":
                row = int(element.get("r", row + 1))
                if hidden:
                    looks.rows.add(row)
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
        if any(cells := within_columns(path, line, shown)):
            yield Line(line, [""], "hidden") if line in looks.rows else Line(line, cells)


def _cell_text(value: object, number_format: str | None) -> str:
    # An empty format is how a cell is hidden.
    if value is None or number_format == ";;;" or (number_format == ";;" and not isinstance(value, str)):
        return ""
    if isinstance(value, datetime):
        return value.date().isoformat()
    if isinstance(value, int | float) and not isinstance(value, bool):
        return f"{100 * value:.10g}%" if "%" in (number_format or "") else f"{value:.15g}"
    return clean(str(value))
