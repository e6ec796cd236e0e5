"""A file of draws as text, a block at a time. It may be gzipped, and far larger than any other table."""

import csv
import gzip
import io
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import IO, Any, NamedTuple

import pandas as pd
from bs4.dammit import EncodingDetector

from forecast.errors import InputError
from forecast.files.limits import MAX_DRAW_BYTES, MAX_DRAWN_SHARES, MAX_LINE_LETTERS, refuse_large
from forecast.tables.account import Account
from forecast.tables.grids import grids, require_table
from forecast.tables.headings import TITLE_ROWS
from forecast.tables.lines import clean

BLOCK_LETTERS = 8 << 20
MOST_COMMENTS = 1000  # above the headings
MOST_COLUMNS = 5000  # a sampler writes its other parameters too
SEPARATORS = ",;\t| "
GZIP_MARK = b"\x1f\x8b"
TOO_MANY = f"the limit is {MAX_DRAWN_SHARES:,} shares, over all races, draws and days. Keep fewer draws."


class Heading(NamedTuple):
    line: int
    text: str
    separator: str
    cells: list[str]


def headings(path: Path) -> list[Heading]:
    """Each way of reading each line that might be the headings."""
    with _opened(path) as file:
        lines = enumerate(islice(iter(lambda: file.readline(MAX_LINE_LETTERS), ""), MOST_COMMENTS), 1)
        top = list(islice((each for each in lines if each[1].strip() and each[1][0] != "#"), TITLE_ROWS + 1))
    return [
        Heading(number, text.rstrip("\n"), separator, _cells(text, separator))
        for number, text in top
        for separator in SEPARATORS
    ]


def below(heading: Heading, found: list[Heading]) -> list[list[str]]:
    """The first rows under it."""
    return [one.cells for one in found if one.line > heading.line and one.separator == heading.separator]


def blocks(path: Path, heading: Heading, account: Account, **options: Any) -> Iterator[pd.DataFrame]:
    """Columns are numbered, and the index is each row's line. `options` are pandas'."""
    _refuse_large(path)
    separator, width = heading.separator, len(heading.cells)
    with _opened(path) as file:
        for _ in range(heading.line):
            file.readline(MAX_LINE_LETTERS)
        line = heading.line + 1
        while text := file.read(BLOCK_LETTERS):
            text += (rest := file.readline(MAX_LINE_LETTERS))
            if len(rest) == MAX_LINE_LETTERS:
                raise InputError(path, None, f"the limit is {MAX_LINE_LETTERS:,} characters in a row.")
            if "#" in text or heading.text in text:
                text = _without_remarks(text, heading, line, account)
            try:
                # A first row of empty cells fixes the width, with one to spare for a separator at a row's end.
                table = pd.read_csv(
                    io.BytesIO(f"{separator * width}\n{text}".encode()),
                    sep=separator,
                    header=None,
                    skip_blank_lines=False,
                    skipinitialspace=separator != " ",
                    low_memory=False,
                    **options,
                ).iloc[1:]
            except pd.errors.ParserError as error:
                found = re.search(r"fields in line (\d+)", str(error))
                raise _too_wide(path, line + int(found[1]) - 2) if found else _unclosed(path) from None
            table.index += line - 1
            if (spilt := table.pop(width).first_valid_index()) is not None:
                raise _too_wide(path, spilt)
            yield table.dropna(how="all")
            line += text.count("\n")


def _too_wide(path: Path, line: int) -> InputError:
    return InputError(path, line, "this row has more cells than the header. Give every column a heading.")


def _unclosed(path: Path) -> InputError:
    return InputError(path, None, "this is not valid CSV. Check that every quote is closed.")


def _without_remarks(text: str, heading: Heading, first: int, account: Account) -> str:
    """Stan writes comments among its draws, and chains that were joined repeat their headings."""
    lines = text.split("\n")
    for index, line in enumerate(lines):
        if line.startswith("#") or line == heading.text:
            account.rules[first + index] = "repeating the headings" if line == heading.text else "commented out"
            account.rows += 1
            lines[index] = ""
    return "\n".join(lines)


def _cells(line: str, separator: str) -> list[str]:
    try:
        cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    except csv.Error:
        return []
    return list(map(clean, cells[: MOST_COLUMNS + 1]))


def _refuse_large(path: Path) -> None:
    """Counted first, since parsing a file only to refuse it would take a minute."""
    size = rows = 0
    with _bytes(path) as file:
        while part := file.read(BLOCK_LETTERS):
            size, rows = size + len(part), rows + part.count(b"\n")
            if size > MAX_DRAW_BYTES:
                raise InputError(path, None, f"is over the limit of {MAX_DRAW_BYTES >> 20} MB when unpacked.")
            if rows > MAX_DRAWN_SHARES + MOST_COMMENTS:
                raise InputError(path, None, TOO_MANY)


@contextmanager
def _bytes(path: Path) -> Iterator[Any]:
    refuse_large(path, MAX_DRAW_BYTES)
    with path.open("rb") as file:
        try:
            yield gzip.GzipFile(fileobj=file) if file.peek().startswith(GZIP_MARK) else file
        except gzip.BadGzipFile, EOFError, zlib.error:
            raise InputError(path, None, "is a damaged or unfinished gzip file. Write it again.") from None


@contextmanager
def _opened(path: Path) -> Iterator[IO[str]]:
    require_table(path.with_suffix("") if path.suffix.lower() == ".gz" else path)
    if path.suffix.lower() == ".xlsx":
        yield _first_sheet(path)
        return
    with _bytes(path) as file:
        start = file.peek(4)[:4]
        unmarked, encoding = EncodingDetector.strip_byte_order_mark(start)
        file.read(len(start) - len(unmarked))
        # Only figures and the names of places are read, so a letter in another encoding does no harm.
        yield io.TextIOWrapper(file, encoding or "utf-8", errors="replace")


def _first_sheet(path: Path) -> IO[str]:
    text, number = io.StringIO(), 1
    for line in (line for grid in islice(grids(path), 1) for line in grid.lines):
        text.write("\n" * (line.number - number) + "#" * bool(line.withheld))
        csv.writer(text, lineterminator="\n").writerow(map(clean, line.cells))
        number = line.number + 1
    text.seek(0)
    return text
