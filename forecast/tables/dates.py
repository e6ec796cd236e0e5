"""A table's columns of dates. What is ambiguous is refused, not guessed."""

from collections.abc import Callable, Mapping
from datetime import date
from itertools import pairwise

from forecast.tables.sheet import Row
from forecast.tables.spans import Span, readings

USUAL_FIELDWORK_DAYS, SEASON_DAYS = 45, 90
MONTH_FIRST, DAY_FIRST = 0, 1  # the order of a cell's two readings
Plausible = Mapping[str, Callable[[date], bool]]  # by field


def is_modern(day: date) -> bool:
    return 1900 < day.year < 2100


class Dates:
    """Whether 3/4 is March or April is settled once for the file, or else refused."""

    def __init__(
        self,
        rows: list[Row],
        plausible: Plausible,
        month_first: bool = False,  # if the dates themselves leave it open
        year: int | None = None,  # for dates that leave theirs out
    ) -> None:
        self._year = year
        self._plausible = {field: test for field, test in plausible.items() if rows and field in rows[0].sheet}
        self._order = self._settle_order(rows, month_first)
        if year:
            for field in self._plausible:
                self._require_one_year(rows, field)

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

    def _settle_order(self, rows: list[Row], month_first: bool) -> int:
        first_use = {(field, row[field]): row for field in self._plausible for row in reversed(rows) if row[field]}
        cells = sorted(((row, field) for (field, _), row in first_use.items()), key=lambda cell: cell[0].line)
        twofold = [(row, field) for row, field in cells if self._has_two_readings(row, field)]
        month_faults, day_faults = self._faults(twofold, MONTH_FIRST), self._faults(twofold, DAY_FIRST)
        if twofold and month_faults == day_faults and not month_first:
            row, field = twofold[0]
            row.reject(field, "could be month/day or day/month. Write dates like 2028-11-07.")
        return DAY_FIRST if day_faults < month_faults else MONTH_FIRST

    def _has_two_readings(self, row: Row, field: str) -> bool:
        one, other = readings(row[field], self._year)
        if not (one or other):
            lacks_year = any(readings(row[field], 2000))
            row.reject(field, f"{'has no year' if lacks_year else 'is not a date'}. Write it like 2028-11-07.")
        return one != other

    def _faults(self, cells: list[tuple[Row, str]], order: int) -> tuple[int, int]:
        """How many dates this order makes impossible, and how many implausible."""
        impossible = implausible = 0
        for row, field in cells:
            if not (span := readings(row[field], self._year)[order]):
                impossible += 1
            elif not self._plausible[field](span.end) or (span.end - span.start).days > USUAL_FIELDWORK_DAYS:
                implausible += 1
        return impossible, implausible

    def _require_one_year(self, rows: list[Row], field: str) -> None:
        """A listing that leaps against its own order of dates has passed a new year."""
        yearless = [(row, span.end) for row in rows if (span := self.span(row, field)) and not span.has_year]
        steps = [
            ((day - day_above).days, row)
            for (above, day_above), (row, day) in pairwise(yearless)
            if (row["race"], row["state"]) == (above["race"], above["state"])
        ]
        direction = 1 if sum(step > 0 for step, _ in steps) > sum(step < 0 for step, _ in steps) else -1
        leaps = [row for step, row in steps if step * direction < -SEASON_DAYS]
        if stray := leaps or [row for row, day in yearless if not self._plausible[field](day)]:
            stray[0].reject(field, f"has no year, and may not be in {self._year}. Write it like 2028-11-07.")
        if yearless:
            rows[0].sheet.account.remark(f"Dates without a year are taken to be in {self._year}.")
