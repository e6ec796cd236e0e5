"""`data/<name>.csv`: an author's own dated predictors, by state or for the nation."""

from pathlib import Path
from typing import Any

from forecast.elections.places import NATION, STATES, TERRITORIES, plain, race_id
from forecast.errors import InputError
from forecast.tables.account import Account
from forecast.tables.cells import has_digit, measurements
from forecast.tables.contests import A_TOTAL, STATE_PATTERNS
from forecast.tables.dates import Dates
from forecast.tables.headings import Field, Fields
from forecast.tables.parties import is_total
from forecast.tables.sheet import Layout, read_sheet, require_equal

FIELDS: Fields = {
    "race": Field("the state", ["race", *STATE_PATTERNS, "contest|race id"]),
    "date": Field("the day on which the row became known", ["as ?of( date)?|known|published", "date|observation date"]),
}
EXPECTED = "a date column, which says when each row became known"


def read_predictors(path: Path) -> tuple[list[dict[str, Any]], Account]:
    """Each numeric column becomes the predictor `<file>.<column>`. A row is known from its date."""
    sheet = read_sheet(
        path, Layout(FIELDS, lambda header: "date" in header.columns, EXPECTED, lambda header, heading: True)
    )
    names: dict[str, str] = {}
    for field in sheet.others:
        if any(row[field].lstrip("-−+.$€£")[:1].isdigit() for row in sheet.rows):
            name = ".".join(plain(text).replace(" ", "_") for text in (path.stem, sheet.headings[field]))
            require_equal(sheet, names.setdefault(name, field), field)
            sheet.explain(field, f"the predictor {name}")
    if not names:
        raise InputError(path, None, "has no column of numbers. Add one, or move the file out of this folder.")
    sheet.keep(lambda row: any(map(row.get, names.values())) and any(map(has_digit, row.values())), "with no figures")
    sheet.keep(lambda row: not is_total(row["race"] if "race" in sheet else row["date"]), A_TOTAL)
    sheet.keep(lambda row: plain(row["race"]) not in TERRITORIES, "for a place with no vote")
    days = Dates(sheet.rows, {"date": lambda day: 1900 < day.year < 2100})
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
