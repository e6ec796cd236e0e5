"""Whether a file is the pinned source: by its checksum or, where none is known, by its layout."""

import csv
import io
from pathlib import Path

from forecast.files.checksums import file_checksum
from forecast.sources.registry import Source


def fault_in(source: Source, copy: Path) -> str:
    """Empty if the copy is sound."""
    if source.sha256:
        return "" if file_checksum(copy) == source.sha256 else "it has the wrong checksum"
    try:
        return _layout_fault(copy.read_text(encoding="utf-8-sig"), *source.layout)
    except (UnicodeDecodeError, csv.Error):
        return "it is not a whole CSV table"


def _layout_fault(text: str, heading: str, count: int) -> str:
    if not text.strip():
        return "it is empty"
    if text.lstrip().startswith("<"):
        return "it is a web page and not a table"
    columns, *rows = filter(None, csv.reader(io.StringIO(text), strict=True))
    if columns != heading.split(","):
        return f"its columns are not {heading}"
    if len(rows) < count:
        return f"it has {len(rows)} of its {count} rows"
    if not text.endswith("\n") or any(len(row) != len(columns) for row in rows):
        return "one of its rows is not whole"
    return ""
