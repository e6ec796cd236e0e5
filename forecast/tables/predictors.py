"""`data/<name>.csv`: an author's own dated predictors, by state or for the nation."""

from pathlib import Path
from typing import Any

from forecast.elections.places import NATION, STATES, TERRITORIES, plain, race_id
from forecast.errors import InputError
from forecast.tables.account import Account
from forecast.tables.cells import has_digit, measurements
from forecast.tables.contests.fields import STATE_PATTERNS
from forecast.tables.contests.races import NO_VOTE
from forecast.tables.dates import Dates, is_modern
from forecast.tables.headings import Field, Fields
from forecast.tables.layout import Layout, read_sheet
from forecast.tables.sheet import NO_FIGURES, Sheet
from forecast.tables.totals import A_TOTAL, is_total

FIELDS: Fields = {
    "race": Field("the state", ["race", *STATE_PATTERNS, "contest|race id"]),
    "date": Field("the day on which the row became known", ["as ?of( date)?|known|published", "date|observation date"]),
}
LAYOUT = Layout(
    FIELDS,
    enough=lambda header: "date" in header.columns,
    expected="a date column, which says when each row became known",
    keeps=lambda header, heading: True,
)


def read_predictors(path: Path) -> tuple[list[dict[str, Any]], Account]:
    """Each numeric column becomes the predictor `<file>.<column>`. A row is known from its date."""
    sheet = read_sheet(path, LAYOUT)
    names = _numeric_columns(sheet)
    sheet.keep(lambda row: any(map(row.get, names.values())) and any(map(has_digit, row.values())), NO_FIGURES)
    sheet.keep(lambda row: not is_total(row["race"] if "race" in sheet else row["date"]), A_TOTAL)
    sheet.keep(lambda row: plain(row["race"]) not in TERRITORIES, NO_VOTE)
    days = Dates(sheet.rows, {"date": is_modern})
    values = {name: measurements(sheet.rows, field, names.values()) for name, field in names.items()}
    entries = []
    seen: dict[tuple[Any, ...], int] = {}
    for index, row in enumerate(sheet.rows):
        place = race_id(row["race"]) if "race" in sheet else NATION
        if place != NATION and place not in STATES:
            row.reject("race", "is not a state. Use a name, postal code or FIPS code, or US for the nation.")
        day = days.day(row, "date") or row.fail("the row has no date. Add the day on which it became known.")
        if (first := seen.setdefault((place, day), row.line)) != row.line:
            row.fail(f"{place} on {day} is given twice, here and on line {first}. Delete one of the rows.")
        entries += [
            {"name": name, "place": place, "known": day, "value": column[index]}
            for name, column in values.items()
            if column[index] is not None
        ]
    return entries, sheet.account


def _numeric_columns(sheet: Sheet) -> dict[str, str]:
    """Their fields, by the name of the predictor."""
    names: dict[str, str] = {}
    for field in sheet.others:
        if any(row[field].lstrip("-−+.$€£")[:1].isdigit() for row in sheet.rows):
            name = ".".join(plain(text).replace(" ", "_") for text in (sheet.path.stem, sheet.headings[field]))
            sheet.require_equal(names.setdefault(name, field), field)
            sheet.explain(field, f"the predictor {name}")
    if not names:
        raise InputError(sheet.path, None, "has no column of numbers. Add one, or move the file out of this folder.")
    return names
