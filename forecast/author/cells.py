"""Numbers and dates as people and spreadsheets write them. What is ambiguous is refused, not guessed."""

import re
import unicodedata
from collections.abc import Callable
from datetime import date, datetime, timedelta

from forecast.author.sheet import Row, Sheet

_GROUPED = re.compile(r"[1-9]\d{0,2}([,.])\d{3}(?:\1\d{3})*")
_DECIMAL = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d\d?)?")
_NUMERIC_DATE = re.compile(r"(\d\d?)([/.-]) ?(\d\d?)\2 ?(\d{4}|\d\d)\b.*")
_YEAR_FIRST = re.compile(r"(\d{4})([/.-]?)(\d\d?)\2(\d\d?)(?:\D.*)?")
_SPREADSHEET_EPOCH = date(1899, 12, 30)


def _bare(text: str) -> str:
    return re.sub(r"[\s'’%*]", "", unicodedata.normalize("NFKC", text)).replace("−", "-").lower()


def decimal(text: str) -> float | None:
    """A number too small to need a thousands separator, so that a comma can only be its decimal mark."""
    bare = _bare(text).replace(",", ".")
    return float(bare) if _DECIMAL.fullmatch(bare) else None


def small_number(row: Row, field: str, low: float = 0, high: float = 100) -> float | None:
    if not row[field]:
        return None
    value = decimal(row[field])
    if value is None:
        row.reject(field, "is not a number. Write it like 48.5.")
    if not low <= value <= high:
        row.reject(field, f"is out of range. Give a number from {low:g} to {high:g}.")
    return value


def count(row: Row, field: str) -> int | None:
    """A whole number, in which a comma or a point can only separate thousands."""
    if not row[field]:
        return None
    bare = _bare(row[field])
    if bare.startswith(("-", "(")):
        row.reject(field, "is negative. A count must be zero or more.")
    if "%" not in row[field]:
        whole = bare if _GROUPED.fullmatch(bare) else re.sub(r"[.,]0+$", "", bare)
        if (_GROUPED.fullmatch(whole) or whole.isdecimal()) and len(whole) <= 13:
            return int(re.sub("[,.]", "", whole))
        if re.fullmatch(r"\de\+?0?\d", whole):  # R writes 100000 as 1e+05; 2.47E+06 has lost digits
            return int(float(whole))
    row.reject(field, "is not a whole count. Write every digit, and do not mix counts with percentages.")


def measurements(sheet: Sheet, field: str) -> list[float | None]:
    """A column of numbers of any size. The cells that show their decimal mark decide for the others."""
    texts = [_bare(row[field]) for row in sheet.rows]
    telling = (text for text in texts if not _GROUPED.fullmatch(text))
    marks = {match[1] for text in telling if (match := re.search(r"([,.])\d+$", text))}
    values: list[float | None] = []
    for row, text in zip(sheet.rows, texts, strict=True):
        if len(marks) != 1 and "," in text and _GROUPED.fullmatch(text):
            row.reject(field, "may have a decimal comma or a thousands separator. Use a decimal point alone.")
        value = decimal(text.replace("." if marks == {","} else ",", ""))
        if text and (value is None or len(marks) > 1):
            row.reject(field, "is not a number, or the column mixes decimal marks. Write it like 24180.4.")
        values.append(value)
    return values


def dates(
    sheet: Sheet, plausible: dict[str, Callable[[date], bool]], month_first: bool = False
) -> list[dict[str, date]]:
    """Each row's dates by field. Whether 3/4 is March or April is settled once for the file, or else refused."""
    readings = [{field: _readings(row, field) for field in plausible if row[field]} for row in sheet.rows]
    twofold = [
        (row, field, pair)
        for row, cells in zip(sheet.rows, readings, strict=True)
        for field, pair in cells.items()
        if pair[0] != pair[1]
    ]
    # The better order leaves fewer dates impossible, then fewer implausible.
    faults = [
        (
            sum(pair[order] is None for _, _, pair in twofold),
            sum(not plausible[field](day) for _, field, pair in twofold if (day := pair[order])),
        )
        for order in (0, 1)
    ]
    if twofold and faults[0] == faults[1] and not month_first:
        row, field, _ = twofold[0]
        row.reject(field, "could be month/day or day/month. Write dates like 2028-11-07.")
    order = int(faults[1] < faults[0])
    return [
        {
            field: pair[order] or row.reject(field, "has day and month in another order than the rest of the file.")
            for field, pair in cells.items()
        }
        for row, cells in zip(sheet.rows, readings, strict=True)
    ]


def _readings(row: Row, field: str) -> tuple[date | None, date | None]:
    """The cell read month first and day first; the same twice where its form leaves no doubt."""
    text = row[field]
    if match := _NUMERIC_DATE.fullmatch(text):
        first, second, year = int(match[1]), int(match[3]), int(match[4])
        year += 0 if len(match[4]) == 4 else 2000 if year < 40 else 1900
        pair = _valid(year, first, second), _valid(year, second, first)
        if match[2] == ".":
            pair = (pair[1] or pair[0],) * 2  # dotted dates put the day first wherever they are used
    else:
        pair = (_unambiguous(text),) * 2
    if pair == (None, None):
        row.reject(field, "is not a date. Write it like 2028-11-07.")
    return pair


def _unambiguous(text: str) -> date | None:
    from dateutil import parser

    if re.fullmatch(r"[2-5]\d{4}(\.\d+)?", text):
        return _SPREADSHEET_EPOCH + timedelta(int(float(text)))
    if match := _YEAR_FIRST.fullmatch(text):
        return _valid(int(match[1]), int(match[3]), int(match[4]))
    try:
        # Whatever the text leaves out would come from the default, so two defaults must give one answer.
        days = {parser.parse(text[:60], default=datetime(2000 + n, n, n), ignoretz=True).date() for n in (1, 3)}
    except (ValueError, OverflowError):
        return None
    return days.pop() if len(days) == 1 else None


def _valid(year: int, month: int, day: int) -> date | None:
    try:
        return date(year, month, day)
    except ValueError:
        return None
