"""The cells of a table, whether it is a text file or a workbook."""

import csv
import io
import re
from collections.abc import Iterator
from pathlib import Path

from forecast.errors import InputError
from forecast.files.leftovers import TABLE_SUFFIXES
from forecast.files.limits import MAX_COLUMNS, MAX_LINE_LETTERS, MAX_ROWS, too_many_rows
from forecast.files.text import read_text
from forecast.tables.lines import Grid, Line, clean, more_than, within_columns
from forecast.tables.workbooks import workbook_grids

_NO_COMMENT = re.compile(r"(?i)#(|\d.*|[0-9a-f]{6}| of .*|n/a)")  # a rank, a colour, a heading, a missing value
_RULED = re.compile(r"[-:=+| ]{3,}")  # under the headings of a Markdown table


def require_table(path: Path) -> None:
    if path.suffix.lower() not in TABLE_SUFFIXES:
        raise InputError(path, None, "is not a table that Hindsight reads. Save it as .csv or .xlsx, or move it.")


def grids(path: Path) -> Iterator[Grid]:
    """One for each visible sheet of a workbook, or for each separator that a text file might have."""
    require_table(path)
    return workbook_grids(path) if path.suffix.lower() == ".xlsx" else _text_grids(path)


def hides_cells(workbook: Path) -> bool:
    return any(grid.remarks or any(line.withheld for line in grid.lines) for grid in workbook_grids(workbook))


def _text_grids(path: Path) -> Iterator[Grid]:
    text = read_text(path)
    # Counted first, since reading a million rows only to refuse them takes a quarter of a minute.
    if text.count("\n") > MAX_ROWS and more_than(MAX_ROWS, re.finditer(r"(?m)^[^\w\n]*+\w", text)):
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
                cells = within_columns(path, line, cells)
            if cells and cells[0][:1].isalnum():
                yield Line(line, cells)
            elif any(map(clean, cells)) and not _RULED.fullmatch("".join(cells)):
                is_comment = cells[0].startswith("#") and not _NO_COMMENT.fullmatch(cells[0].strip())
                yield Line(line, cells, "commented out" if is_comment else "")
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(path, line, f"this is not valid CSV ({error}). Check the quotes on this row.") from None
