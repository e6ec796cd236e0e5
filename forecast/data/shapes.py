"""The shape of each tidy table, and the checks that every reader's output passes."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

from forecast.elections import Election, president
from forecast.elections.offices import OFFICES, Office
from forecast.elections.places import NATION, race_id
from forecast.errors import SourceError
from forecast.records.results import RaceResult, Results
from forecast.tables.contests import GENERIC_BALLOT_OFFICE, generic_ballot_year

DAY = "datetime64[s]"
POLLED_NAMES = ("dem_name", "rep_name", "ind_name")  # surnames, so that a poll can be set beside its day's ballot


class Shape(NamedTuple):
    columns: dict[str, str]  # beside `known`, the day on which a row became public
    key: tuple[str, ...] = ()
    percents: tuple[str, ...] = ()
    optional: tuple[str, ...] = ()  # empty where a reader leaves them out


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
        }
        | {"ind": "float", **dict.fromkeys(POLLED_NAMES, "str"), "match_up": "str"},
        percents=("dem", "rep", "ind"),
        optional=("ind", *POLLED_NAMES, "match_up"),
    ),
    "generic_polls": Shape({"year": "int", "pollster": "str", "date": DAY, "dem": "float", "rep": "float"}),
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
        {"year": "int", "state": "str", "white": "float", "black": "float", "hispanic": "float", "college": "float"}
        | {"residents": "float"},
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
SEAT_SHAPES = {
    "results": Shape(
        RACE | SHAPES["results"].columns | {"ind": "float", "winner_key": "str", "winner_name": "str"},
        tuple(RACE),
        ("share",),
        optional=("ind", "winner_key", "winner_name"),
    ),
    "polls": SHAPES["polls"]._replace(columns=RACE | SHAPES["polls"].columns),
    # `incumbent` is +1 or -1 for the side whose member is running, and missing where the names must say.
    "ballots": Shape(RACE | {"dems": "str", "reps": "str", "independent": "str", "incumbent": "float"}, tuple(RACE)),
}
SHAPES |= {f"{part}_{name}": shape for part in ("congress", "governor") for name, shape in SEAT_SHAPES.items()}
SHAPES |= {
    # What an author declares. `incumbent` is 1 or 0 where they say, and `senate_class` is missing where they do not.
    "candidates": Shape(
        RACE
        | {"side": "str", "name": "str", "incumbent": "float", "senate_class": "float"}
        | {"home": "str", "mate_home": "str"},
        optional=("home", "mate_home"),
    ),
    "withdrawals": Shape(RACE | {"name": "str"}),
    "districts": Shape(
        {"year": "int", "race": "str", "pres_year": "int", "share": "float"}, ("year", "race"), ("share",)
    ),
    "apportionment": Shape({"census": "int", "state": "str", "seats": "int"}, ("census", "state")),
    "leans": Shape(
        {"year": "int", "race": "str", "pres_year": "int", "share": "float", "rough": "bool"}
        | {"gain": "float"},  # since the presidential election before
        ("year", "race"),
        ("share",),
        optional=("gain",),
    ),
    "district_people": Shape(
        {"year": "int", "race": "str", "hispanic": "float", "black": "float", "college": "float"},
        ("year", "race"),
        ("hispanic", "black", "college"),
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
    """`rows` in the named table's columns and types, in an order that does not depend on the files' own.

    A table that holds a row which was later revised or withdrawn also has `until`, the day on which that happened.
    """
    shape = SHAPES[name]
    columns = shape.columns | {"known": DAY}
    table = rows if isinstance(rows, pd.DataFrame) else pd.DataFrame(rows, columns=[*columns, "until"])
    versions = ["until"] if "until" in table and table["until"].notna().any() else []
    columns |= dict.fromkeys(versions, DAY)
    table = table.reindex(columns=[*table, *(column for column in shape.optional if column not in table)])
    blanks = {column: table[column].astype(object).fillna("") for column in shape.optional if columns[column] == "str"}
    table = table.assign(**blanks)[list(columns)].astype(columns)
    percents = table[list(shape.percents)]
    faults = {
        "has no date": table["known"].isna(),
        "is outside 0-100": ((percents < 0) | (percents > 100)).any(axis=1),
        "is repeated": table.duplicated([*shape.key, *versions]) if shape.key else pd.Series(False, table.index),
    }
    for fault, rows_at_fault in faults.items():
        if rows_at_fault.any():
            raise SourceError(f"a row of the {name} table {fault}: {table[rows_at_fault].iloc[0].to_dict()}")
    return table.sort_values([*shape.key, *versions] if shape.key else list(columns), ignore_index=True)


def rows_of(table: pd.DataFrame, election: Election) -> pd.DataFrame:
    """A table without years bears on every election. The generic ballot, whose race is the nation, has no office."""
    if "year" not in table:
        return table
    if "office" not in table:
        return table[table.year == election.year]
    table = table[table.year.isin([election.year, generic_ballot_year(election)])]  # quicker to compare than words
    is_generic = (table.get("race", "") == NATION) & (table.office == GENERIC_BALLOT_OFFICE)
    is_own = (table.office == election.office) & (table.year == election.year)
    return table[
        is_own | (is_generic & (table.year == generic_ballot_year(election)) & (not election.rules.one_ticket))
    ]


def poll_tables(office: Office) -> list[str]:
    """Its own, and the one with the generic ballot if that measures its nation."""
    generic = [] if office.one_ticket else [OFFICES[GENERIC_BALLOT_OFFICE].polls_table]
    return list(dict.fromkeys([office.polls_table, *generic]))


def results_in(table: pd.DataFrame, election: Election) -> Results:
    rows = rows_of(table, election).astype(object)
    return {
        row.race: RaceResult(
            row.share, row.winner, row.dem, row.rep, total=row.total, ind=getattr(row, "ind", None) or None
        )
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
