"""A file's cells as text, line by line, before anything is known of their meaning."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from forecast.errors import InputError
from forecast.files.limits import MAX_COLUMNS


class Line(NamedTuple):
    number: int
    cells: list[str]
    withheld: str = ""  # the rule, for a row that its author hid


class Grid(NamedTuple):
    sheet: str
    lines: Iterator[Line]  # those that are not empty
    remarks: tuple[str, ...] = ()


def clean(cell: str) -> str:
    if not (cell.isascii() and cell.isprintable()):
        cell = re.sub(r"[\x00-\x08\x0e-\x1b\u200b\ufeff\ufffe\uffff]", "", unicodedata.normalize("NFC", cell))
    return " ".join(cell.split())


def more_than(count: int, items: Iterator[object]) -> bool:
    return next(islice(items, count, None), None) is not None


def within_columns(path: Path, line: int, cells: list[str]) -> list[str]:
    if any(cells[MAX_COLUMNS:]):
        raise InputError(path, line, f"the limit is {MAX_COLUMNS:,} columns. Keep only the ones that are needed.")
    return cells[:MAX_COLUMNS]


def fitted(path: Path, line: int, cells: list[str], width: int) -> list[str]:
    """As many cells as there are headings. A remark may follow the last, but a figure means that cells have shifted."""
    if any(re.fullmatch(r"[\d.,% ]+", cell) for cell in cells[width:]):
        problem = "this row has more cells than the header. Put quotes around numbers and names that contain commas."
        raise InputError(path, line, problem)
    return cells[:width] + [""] * (width - len(cells))
