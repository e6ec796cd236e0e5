"""Whether a file is the pinned source: by its checksum or, where none is known, by its layout."""

import csv
import io
from pathlib import Path

from forecast.files.checksums import file_checksum
from forecast.sources.registry import Source

NOT_WHOLE = "one of its rows is not whole"


def fault_in(source: Source, copy: Path) -> str:
    """Empty if the copy is sound."""
    if source.sha256:
        return "" if file_checksum(copy) == source.sha256 else "it has the wrong checksum"
    if fault := table_fault(copy):
        return fault
    heading, count = source.layout
    text = copy.read_text(encoding="utf-8-sig")
    columns, *rows = _rows(text)
    if columns != heading.split(","):
        return f"its columns are not {heading}"
    if len(rows) < count:
        return f"it has {len(rows)} of its {count} rows"
    return "" if text.endswith("\n") else NOT_WHOLE


def table_fault(copy: Path) -> str:
    """Empty if a publisher's file is a whole CSV table."""
    try:
        text = copy.read_text(encoding="utf-8-sig")
        if not text.strip():
            return "it is empty"
        if text.lstrip().startswith("<"):
            return "it is a web page and not a table"
        columns, *rows = _rows(text)
    except UnicodeDecodeError, csv.Error:
        return "it is not a whole CSV table"
    return NOT_WHOLE if any(len(row) != len(columns) for row in rows) else ""


def _rows(text: str) -> list[list[str]]:
    return list(filter(None, csv.reader(io.StringIO(text), strict=True)))
