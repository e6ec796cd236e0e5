"""One date or range of dates, as people and spreadsheets write it."""

import re
from datetime import date, datetime, timedelta
from functools import lru_cache
from typing import NamedTuple

lazy from dateutil import parser

_TIME = re.compile(
    r"(?i)(?:t|,? (?:at )?)\d\d?:\d\d[\d:.]* ?(?:[ap]\.?m\.?)? ?(?:[a-z]{1,4})? ?(?:[+-]\d\d:?(?:\d\d)?)?$"
)
_NUMERIC = re.compile(r"(\d\d?)([/.-]) ?(\d\d?)(?:\2 ?(\d{4}|\d\d)|\.)?")
_YEAR_FIRST = re.compile(r"(\d{4})([/.-]?)(\d\d?)\2(\d\d?)")
_DAY_ALONE = re.compile(r"(\d\d?)(?:st|nd|rd|th|\.)?(?:(?:,? (?=\d{4})|/)(\d{4}|\d\d))?")
_DASHED = re.compile(r"(?i)\d{1,4}-(?:\d\d?|[a-z]{3,9})-\d{1,4}|[a-z]{3,9}-\d\d?-\d{2,4}|\d\d?-[a-z]{3,9}")
_BETWEEN = re.compile(r"(?i) ?[-‐‑–—−~] ?| (?:to|through|thru|until) ")
_SHORTHAND = [
    (re.compile(r"(?i)^(?:through|ending|ended) "), ""),
    (re.compile(r" ['’](\d\d)$"), r" 20\1"),
    (re.compile(r"^(\d{4}-\d\d-\d\d)/"), r"\1 to "),
    (re.compile(r"[-–]\d\d?,? (?:&|and) \d\d?(?=[-–])"), ""),  # fieldwork with a pause
]
_SPREADSHEET_EPOCH = date(1899, 12, 30)
LONGEST_INFERRED_DAYS = 150


class Span(NamedTuple):
    start: date
    end: date
    has_year: bool = True


class _Parts(NamedTuple):
    year: int | None
    month: int | None
    day: int


@lru_cache(maxsize=16384)
def readings(text: str, year: int | None = None) -> tuple[Span | None, Span | None]:
    """The text read month first and day first; the same twice where its form leaves no doubt."""
    text = _TIME.sub("", text[:80])
    for spelling, plainer in _SHORTHAND:
        text = spelling.sub(plainer, text)
    return _readings(text, year)


@lru_cache(maxsize=16384)
def _readings(text: str, year: int | None) -> tuple[Span | None, Span | None]:
    return _span(text, False, year), _span(text, True, year)


def _span(text: str, day_first: bool, year: int | None) -> Span | None:
    splits = [] if _DASHED.fullmatch(text) else list(_BETWEEN.finditer(text))
    if not splits:
        parts = _parts(text, day_first)
        return parts and _joined(parts, parts, year)
    spans = {_range(text[: split.start()], text[split.end() :], day_first, year) for split in splits} - {None}
    return spans.pop() if len(spans) == 1 else None


def _range(first: str, last: str, day_first: bool, year: int | None) -> Span | None:
    start = _parts(first, day_first)
    # In `10/1-5/24` the end is a day and a year, but only because it cannot be a month and a day.
    for end in (_parts(last, day_first), _day_alone(last)):
        if start and end and (span := _joined(start, end, year)):
            return span
    return None


def _joined(start: _Parts, end: _Parts, usual_year: int | None) -> Span | None:
    """Each end of a range lends the other what it leaves out."""
    first_month, last_month = start.month or end.month, end.month or start.month
    if not (first_month and last_month):
        return None
    new_year = int(first_month > last_month)
    last_year = end.year or (start.year and start.year + new_year) or usual_year
    if not last_year:
        return None
    first = _valid(start.year or last_year - new_year, first_month, start.day)
    last = _valid(last_year, last_month, end.day)
    if not (first and last and first <= last):
        return None
    too_long = not (start.year and end.year) and (last - first).days > LONGEST_INFERRED_DAYS
    return None if too_long else Span(first, last, bool(start.year or end.year))


def _parts(text: str, day_first: bool) -> _Parts | None:
    if re.fullmatch(r"[2-5]\d{4}(\.\d+)?", text):
        return _Parts(*(_SPREADSHEET_EPOCH + timedelta(int(float(text)))).timetuple()[:3])
    if match := _YEAR_FIRST.fullmatch(text):
        return _Parts(int(match[1]), int(match[3]), int(match[4]))
    if match := _NUMERIC.fullmatch(text):
        first, second = int(match[1]), int(match[3])
        # Dotted dates put the day first wherever they are used.
        swapped = second <= 12 if match[2] == "." else day_first
        return _Parts(_year(match[4]), *((second, first) if swapped else (first, second)))
    return _worded(text) if re.search(r"(?i)[a-z]{3}", text) else _day_alone(text)


def _day_alone(text: str) -> _Parts | None:
    match = _DAY_ALONE.fullmatch(text)
    return _Parts(_year(match[2]), None, int(match[1])) if match else None


def _worded(text: str) -> _Parts | None:
    try:
        # Whatever the text leaves out comes from the default, so two defaults show what it gives.
        one, other = (parser.parse(text, default=datetime(1996 + 4 * n, n, n), ignoretz=True) for n in (1, 3))
    except ValueError, OverflowError:
        return None
    is_day = (one.month, one.day) == (other.month, other.day)
    return _Parts(one.year if one.year == other.year else None, one.month, one.day) if is_day else None


def _year(digits: str | None) -> int | None:
    if not digits:
        return None
    return int(digits) + (0 if len(digits) == 4 else 2000 if int(digits) < 40 else 1900)


def _valid(year: int, month: int, day: int) -> date | None:
    try:
        return date(year, month, day)
    except ValueError:
        return None
