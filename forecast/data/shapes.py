"""The shape of each tidy table, and the checks that every reader's output passes."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

from forecast.elections import Election, president
from forecast.elections.places import NATION, race_id
from forecast.errors import SourceError
from forecast.records.results import RaceResult, Results

DAY = "datetime64[s]"


class Shape(NamedTuple):
    columns: dict[str, str]  # beside `known`, the day on which a row became public
    key: tuple[str, ...] = ()
    percents: tuple[str, ...] = ()


SHAPES = {
    "results": Shape(
        {"year": "int", "race": "str", "dem": "float", "rep": "float", "share": "float", "winner": "str"}
        | {"total": "float"},
        ("year", "race"),
        ("share",),
    ),
    "electors": Shape({"year": "int", "race": "str", "electors": "int"}, ("year", "race")),
    "polls": Shape(
        {"year": "int", "race": "str", "pollster": "str", "date": DAY, "sample": "float", "population": "str"}
        | {
            "sponsor": "str",
            "candidate": "str",
            "dem": "float",
            "rep": "float",
            "poll_id": "str",
            "sample_assumed": "bool",
        },
        percents=("dem", "rep"),
    ),
    "other_polls": Shape(
        {"year": "int", "contest": "str", "pollster": "str", "share": "float", "result": "float"},
        percents=("share", "result"),
    ),
    "averages": Shape(
        {"year": "int", "race": "str", "date": DAY, "dem": "float", "rep": "float"},
        ("year", "race", "date"),
        ("dem", "rep"),
    ),
    "economy": Shape({"series": "str", "place": "str", "date": DAY, "value": "float"}, ("series", "place", "date")),
    "approval": Shape(
        {"pollster": "str", "date": DAY, "approve": "float", "disapprove": "float"}, percents=("approve", "disapprove")
    ),
    "census": Shape(
        {"year": "int", "state": "str", "white": "float", "black": "float", "hispanic": "float", "college": "float"},
        ("year", "state"),
        ("white", "black", "hispanic", "college"),
    ),
    "population": Shape(
        {"year": "int", "state": "str", "white": "float", "black": "float", "hispanic": "float"},
        ("year", "state"),
        ("white", "black", "hispanic"),
    ),
    "midterms": Shape({"year": "int", "state": "str", "share": "float"}, ("year", "state"), ("share",)),
    "money": Shape({"year": "int", "state": "str", "dem": "float", "rep": "float"}, ("year", "state")),
    "markets": Shape({"year": "int", "race": "str", "date": DAY, "odds": "float"}, ("race", "date"), ("odds",)),
    "own": Shape({"name": "str", "place": "str", "value": "float"}, ("name", "place", "known")),
    "turnout": Shape(
        {"year": "int", "state": "str", "eligible": "float", "turnout": "float"}, ("year", "state"), ("turnout",)
    ),
}


RACE = {"office": "str", "year": "int", "race": "str"}
SHAPES |= {
    "congress_results": Shape(RACE | SHAPES["results"].columns | {"winner_key": "str"}, tuple(RACE), ("share",)),
    "congress_polls": Shape(RACE | SHAPES["polls"].columns, percents=("dem", "rep")),
    "ballots": Shape(RACE | {"dems": "str", "reps": "str", "independent": "str", "incumbent": "int"}, tuple(RACE)),
    "leans": Shape(
        {"year": "int", "race": "str", "pres_year": "int", "share": "float", "rough": "bool"},
        ("year", "race"),
        ("share",),
    ),
    "ratings": Shape(RACE | {"rating": "float"}, tuple(RACE)),
    "funds": Shape(
        {"office": "str", "year": "int", "state": "str", "district": "int", "key": "str", "side": "str"}
        | {"raised": "float", "from_people": "float"}
    ),
    "ideology": Shape({"office": "str", "year": "int", "state": "str", "key": "str", "score": "float"}),
    "scandals": Shape({"key": "str"}),
}


def tidy(name: str, rows: pd.DataFrame | Iterable[dict[str, Any]] = ()) -> pd.DataFrame:
    """`rows` in the named table's columns and types, in an order that does not depend on the files' own."""
    shape = SHAPES[name]
    columns = shape.columns | {"known": DAY}
    table = (
        rows[list(columns)] if isinstance(rows, pd.DataFrame) else pd.DataFrame(rows, columns=list(columns))
    ).astype(columns)
    percents = table[list(shape.percents)]
    faults = {
        "has no date": table["known"].isna(),
        "is outside 0-100": ((percents < 0) | (percents > 100)).any(axis=1),
        "is repeated": table.duplicated(list(shape.key)) if shape.key else pd.Series(False, table.index),
    }
    for fault, rows_at_fault in faults.items():
        if rows_at_fault.any():
            raise SourceError(f"a row of the {name} table {fault}: {table[rows_at_fault].iloc[0].to_dict()}")
    return table.sort_values(list(shape.key or columns), ignore_index=True)


def rows_of(table: pd.DataFrame, election: Election) -> pd.DataFrame:
    """A table without years bears on every election. The generic ballot, whose race is the nation, has no office."""
    rows = table[table.year == election.year] if "year" in table else table
    if "office" not in rows:
        return rows
    return rows[(rows.office == election.office) | (rows.get("race", "") == NATION)]


def results_in(table: pd.DataFrame, election: Election) -> Results:
    rows = rows_of(table, election).astype(object)
    return {
        row.race: RaceResult(row.share, row.winner, row.dem, row.rep, total=row.total)
        for row in rows.where(rows.notna(), None).itertuples()
    }


def read(path: Path, *columns: str, **options: Any) -> pd.DataFrame:
    return pd.read_csv(path, usecols=list(columns) or None, low_memory=False, **options)


def races(spellings: pd.Series) -> pd.Series:
    """Race ids; missing for territories, regions and footnotes."""
    return spellings.map({spelling: race_id(spelling) for spelling in spellings.dropna().unique()})


def calendar(years: pd.Series, which: str) -> pd.Series:
    """Each year's presidential election `day`, `eve` or `certified` date."""
    return pd.to_datetime(years.map({year: getattr(president(int(year)), which) for year in years.unique()}))


def days(count: float) -> pd.Timedelta:
    return pd.Timedelta(days=count)


def two_party(dem: pd.Series, rep: pd.Series) -> pd.Series:
    return 100 * dem / (dem + rep)
