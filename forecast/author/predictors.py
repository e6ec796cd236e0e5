"""`data/<name>.csv`: an author's own dated predictors, by state or for the nation."""

from pathlib import Path
from typing import Any

from forecast.author.cells import dates, measurements
from forecast.author.sheet import Sheet, read_sheet
from forecast.author.vocabulary import PLACE_FIELDS, is_outside
from forecast.errors import InputError
from forecast.places import NATION, STATES, plain, race_id


def read_predictors(path: Path) -> list[dict[str, Any]]:
    """Each numeric column becomes the predictor `<file>.<column>`. A row is known from its date."""
    fields = {"race": PLACE_FIELDS["race"], "date": ["as ?of( date)?|known|published", "date|observation date"]}
    expected = "a date column, which says when each row became known"
    sheet = read_sheet(path, fields, lambda found: "date" in found, expected, keep_others=True)
    columns = [
        column
        for column in sheet.headings
        if column not in fields and any(row[column].lstrip("-−+.")[:1].isdigit() for row in sheet.rows)
    ]
    if not columns:
        raise InputError(path, None, "has no column of numbers. Add one, or move the file out of this folder.")
    rows = [row for row in sheet.rows if not is_outside(row["race"]) and any(row[column] for column in columns)]
    sheet = Sheet(path, sheet.headings, rows)
    days = dates(sheet, {"date": lambda day: 1900 < day.year < 2100})
    values = {column: measurements(sheet, column) for column in columns}
    prefix, entries = plain(path.stem).replace(" ", "_"), []
    seen: dict[tuple[Any, ...], int] = {}
    for index, row in enumerate(rows):
        place = race_id(row["race"]) if "race" in sheet else NATION
        if place != NATION and place not in STATES:
            row.reject("race", "is not a state. Use a name, postal code or FIPS code, or US for the nation.")
        day = days[index].get("date") or row.fail("the row has no date. Add the day on which it became known.")
        if (first := seen.setdefault((place, day), row.line)) != row.line:
            row.fail(f"{place} on {day} is given twice, here and on line {first}. Delete one of the rows.")
        entries += [
            {"name": f"{prefix}.{column}", "place": place, "known": day, "value": values[column][index]}
            for column in columns
            if values[column][index] is not None
        ]
    return entries
