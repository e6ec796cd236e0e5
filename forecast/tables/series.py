"""`data/<series>.csv`: newer rows of an economic series, as FRED serves them."""

import re
from collections.abc import Mapping
from datetime import date
from pathlib import Path

from forecast.sources.series import FRED_SERIES
from forecast.tables.account import Account
from forecast.tables.cells import measurements
from forecast.tables.dates import Dates, is_modern
from forecast.tables.headings import Field
from forecast.tables.layout import Layout, read_sheet
from forecast.tables.sheet import NO_FIGURES, Row
from forecast.tables.totals import A_TOTAL, is_total

# As fractions of the level. A new base moves every period alike; a revision moves each differently, and by less.
REVISED_AT_MOST, REBASED_AT_LEAST, ALIKE, SAME_SERIES = 0.03, 0.005, 0.2, 0.1
STEP_AT_MOST, MONTHLY_GROWTH_AT_MOST = 0.05, 0.004


def read_series(
    path: Path, code: str, published: Mapping[date, float] | None = None
) -> tuple[list[tuple[date, float]], Account]:
    """Values by the first day of their period, on the base of the `published` ones that they will be joined to."""
    fields = {
        "date": Field("the period's first day", ["observation date|date|period"]),
        "value": Field(f"the level of {code}", [f"{code.lower()}( [0-9]+)?", "value"]),
    }
    layout = Layout(fields, lambda header: len(header.columns) == 2, f"columns for observation_date and {code}")
    sheet = read_sheet(path, layout)
    sheet.keep(lambda row: row["value"], NO_FIGURES)
    sheet.keep(lambda row: not is_total(row["date"]), A_TOTAL)
    for row in sheet.rows:
        row["date"] = _as_day(row["date"])
    months, days = FRED_SERIES[code].months, Dates(sheet.rows, {"date": lambda day: day.day == 1})
    values: dict[date, float] = {}
    rows: dict[date, Row] = {}
    for row, value in zip(sheet.rows, measurements(sheet.rows, "value"), strict=True):
        day = days.day(row, "date") or row.fail("the value has no date. Add one, such as 2027-04-01.")
        start = date(day.year, day.month - (day.month - 1) % months, 1)
        if not is_modern(day):
            row.reject("date", "is not a plausible date. Check its year.")
        if rows.setdefault(start, row) is not row:
            row.reject("date", "falls in a period that an earlier row gives. Keep one row for each period.")
        values[start] = value if value and value > 0 else row.reject("value", f"must be {code}'s level, above zero.")
    if len(values) > 2 and all(period.month == 1 for period in values):
        sheet.fail(f"it has one value a year. Download {code} at its own frequency.")
    factor = _base_factor(code, values, rows, published) if values and published else 1
    if factor != 1:
        sheet.account.remark(f"It is on another base than the sources' {code}, so it is divided by {factor:.4f}.")
    return sorted((period, value / factor) for period, value in values.items()), sheet.account


def _as_day(text: str) -> str:
    """The first day of a period such as `2027Q2` or `2027-04`. Other text is left as it is."""
    if not (period := re.fullmatch(r"(?i)(\d{4})(?:[-:m ]?q([1-4])|[-m](\d\d))", text)):
        return text
    year, quarter, month = period.groups()
    return f"{year}-{month or 3 * int(quarter) - 2}-1"


def _base_factor(code: str, values: dict[date, float], rows: dict[date, Row], published: Mapping[date, float]) -> float:
    """How much larger the file's unit makes a value. A file that replaces the whole series may have any."""
    if published.keys() <= values.keys():
        return 1
    whole = f"Download the whole of {code}, so that none of the sources' rows is joined to it."
    shared = sorted(values.keys() & published.keys())
    if not FRED_SERIES[code].has_base:
        if max(values.values()) < min(published.values()) / 2:
            rows[min(values)].reject("value", f"is far below every published value of {code}. Give it in percent.")
        return 1
    if not shared:
        first, nearest = min(values), min(published, key=lambda period: abs(period - min(values)))
        allowed = STEP_AT_MOST + MONTHLY_GROWTH_AT_MOST * abs(first - nearest).days / 30
        if abs(values[first] / published[nearest] - 1) > allowed:
            problem = f"is far from the sources' {published[nearest]:g} for {nearest}, so it may be on another base."
            rows[first].reject("value", f"{problem} {whole}")
        return 1
    ratios = [values[period] / published[period] for period in shared]
    seam = ratios[0] if min(published) < min(values) else ratios[-1]
    spread = max(ratios) - min(ratios)
    is_alike = len(ratios) > 1 and abs(seam - 1) > REBASED_AT_LEAST and spread < ALIKE * abs(seam - 1)
    if not is_alike and abs(seam - 1) <= REVISED_AT_MOST:
        return 1
    if len(ratios) == 1 or spread > SAME_SERIES * seam:
        rows[shared[0]].reject("value", f"is far from the sources' {published[shared[0]]:g} for that period. {whole}")
    return seam
