"""Dates and ranges of dates as people and spreadsheets write them. What is ambiguous is refused, not guessed."""

import re
from collections.abc import Callable, Mapping
from datetime import date, datetime, timedelta
from functools import lru_cache
from itertools import islice, pairwise
from typing import NamedTuple

from forecast.tables.sheet import Row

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
USUAL_FIELDWORK_DAYS, LONGEST_INFERRED_DAYS = 45, 150
SEASON_DAYS = 90


class Span(NamedTuple):
    start: date
    end: date
    has_year: bool = True


class _Parts(NamedTuple):
    year: int | None
    month: int | None
    day: int


class Dates:
    """The dates in some columns. Whether 3/4 is March or April is settled once for the file, or else refused."""

    def __init__(
        self,
        rows: list[Row],
        plausible: Mapping[str, Callable[[date], bool]],
        month_first: bool = False,
        year: int | None = None,  # for dates that leave theirs out
    ) -> None:
        self._year = year
        cells = {(field, row[field]): row for field in plausible for row in reversed(rows) if row[field]}
        twofold = [
            (row, field, pair)
            for (field, _), row in sorted(cells.items(), key=lambda cell: cell[1].line)
            if (pair := self._either(row, field))[0] != pair[1]
        ]
        # The better order leaves fewer dates impossible, then fewer implausible.
        faults = [
            (
                sum(pair[order] is None for _, _, pair in twofold),
                sum(
                    not plausible[field](span.end) or (span.end - span.start).days > USUAL_FIELDWORK_DAYS
                    for _, field, pair in twofold
                    if (span := pair[order])
                ),
            )
            for order in (0, 1)
        ]
        if twofold and faults[0] == faults[1] and not month_first:
            row, field, _ = twofold[0]
            row.reject(field, "could be month/day or day/month. Write dates like 2028-11-07.")
        self._order = int(faults[1] < faults[0])
        for field in plausible if year else ():
            self._require_one_year([row for row in rows if row[field]], field, plausible[field])

    def span(self, row: Row, field: str) -> Span | None:
        if not row[field]:
            return None
        found = readings(row[field], self._year)[self._order]
        return found or row.reject(field, "has day and month in another order than the rest of the file.")

    def day(self, row: Row, field: str) -> date | None:
        span = self.span(row, field)
        if span and span.start != span.end:
            row.reject(field, "is a range of days. Give one day.")
        return span and span.end

    def _either(self, row: Row, field: str) -> tuple[Span | None, Span | None]:
        pair = readings(row[field], self._year)
        if pair == (None, None):
            lacks_year = any(readings(row[field], 2000))
            row.reject(field, f"{'has no year' if lacks_year else 'is not a date'}. Write it like 2028-11-07.")
        return pair

    def _require_one_year(self, rows: list[Row], field: str, plausible: Callable[[date], bool]) -> None:
        """A listing that leaps against its own order of dates has passed a new year."""
        spans = [(row, span) for row in rows if (span := self.span(row, field))]
        yearless = [(row, span.end) for row, span in spans if not span.has_year]
        neighbours = (pair for pair in pairwise(yearless) if len({(row["race"], row["state"]) for row, _ in pair}) == 1)
        steps = [((day - before).days, row) for (_, before), (row, day) in neighbours]
        direction = 1 if sum(step > 0 for step, _ in steps) > sum(step < 0 for step, _ in steps) else -1
        leaps = [row for step, row in steps if step * direction < -SEASON_DAYS]
        if stray := leaps or [row for row, day in yearless if not plausible(day)]:
            stray[0].reject(field, f"has no year, and may not be in {self._year}. Write it like 2028-11-07.")
        if yearless:
            rows[0].sheet.account.remark(f"Dates without a year are taken to be in {self._year}.")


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
    spans: set[Span] = set()
    for split in splits:
        start = _parts(text[: split.start()], day_first)
        # In `10/1-5/24` the end is a day and a year, but only because it cannot be a month and a day.
        ends = _parts(text[split.end() :], day_first), _day_alone(text[split.end() :])
        spans.update(islice(filter(None, (start and end and _joined(start, end, year) for end in ends)), 1))
    if not splits and (parts := _parts(text, day_first)):
        return _joined(parts, parts, year)
    return spans.pop() if len(spans) == 1 else None


def _joined(start: _Parts, end: _Parts, usual_year: int | None) -> Span | None:
    """Each end of a range lends the other what it leaves out."""
    first_month, last_month = start.month or end.month, end.month or start.month
    if not (first_month and last_month):
        return None
    new_year = int(first_month > last_month)
    last_year = end.year or (start.year and start.year + new_year) or usual_year
    if not last_year:
        return None
    first, last = (
        _valid(start.year or last_year - new_year, first_month, start.day),
        _valid(last_year, last_month, end.day),
    )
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
    from dateutil import parser

    try:
        # Whatever the text leaves out comes from the default, so two defaults show what it gives.
        one, other = (parser.parse(text, default=datetime(1996 + 4 * n, n, n), ignoretz=True) for n in (1, 3))
    except (ValueError, OverflowError):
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
