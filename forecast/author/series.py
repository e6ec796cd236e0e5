"""`data/<series>.csv`: newer rows of an economic series, as FRED serves them, or of presidential approval."""

from datetime import date
from pathlib import Path
from typing import Any

from forecast.author.cells import dates, decimal, measurements, small_number
from forecast.author.polls import DATE_FIELDS, POLLSTER_FIELD
from forecast.author.sheet import Sheet, read_sheet
from forecast.author.vocabulary import is_total
from forecast.series import FRED_SERIES


def read_series(path: Path, code: str) -> list[tuple[date, float]]:
    """Values by the first day of their period."""
    fields = {"date": ["observation date|date|period"], "value": [f"{code.lower()}( [0-9]+)?", "value"]}
    sheet = read_sheet(path, fields, lambda found: len(found) == 2, f"columns for observation_date and {code}")
    sheet = Sheet(path, sheet.headings, [row for row in sheet.rows if row["value"] and not is_total(row["date"])])
    months = FRED_SERIES[code].months
    days = dates(sheet, {"date": lambda day: day.day == 1})
    values: dict[date, float] = {}
    for row, found, value in zip(sheet.rows, days, measurements(sheet, "value"), strict=True):
        day = found.get("date") or row.fail("the value has no date. Add one, such as 2027-04-01.")
        period = date(day.year, day.month - (day.month - 1) % months, 1)
        if not 1900 < day.year < 2100:
            row.reject("date", "is not a plausible date. Check its year.")
        if period in values:
            row.reject("date", "falls in a period that an earlier row gives. Keep one row for each period.")
        values[period] = value if value and value > 0 else row.reject("value", f"must be {code}'s level, above zero.")
    return sorted(values.items())


def read_approval(path: Path) -> list[dict[str, Any]]:
    fields = {
        **DATE_FIELDS,
        **POLLSTER_FIELD,
        "approve": ["(approve|approval|approving|yes)( pct)?"],
        "disapprove": ["(disapprove|disapproval|disapproving|no)( pct)?"],
        "question_id": ["question id"],
    }
    needed = {"end", "approve", "disapprove"}
    sheet = read_sheet(path, fields, needed.issubset, "columns for end_date, approve and disapprove")
    sheet = Sheet(path, sheet.headings, [row for row in sheet.rows if row["approve"] or row["disapprove"]])
    plausible = dict.fromkeys(("end", "published"), lambda day: 1900 < day.year < 2100)
    fractions = all("%" not in row["approve"] and (decimal(row["approve"]) or 0) <= 1 for row in sheet.rows)
    polls = []
    for row, days in zip(sheet.rows, dates(sheet, plausible, month_first="question_id" in sheet), strict=True):
        answers = {field: small_number(row, field) for field in ("approve", "disapprove")}
        if None in answers.values() or "end" not in days or not plausible["end"](days["end"]):
            row.fail("an approval poll needs a plausible end date, approve and disapprove. Fill in what is missing.")
        polls.append(
            {"pollster": row["pollster"] or "unnamed", "date": days["end"], "known": max(days.values())}
            | {field: (100 if fractions else 1) * (value or 0) for field, value in answers.items()}
        )
    return polls
