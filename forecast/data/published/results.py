"""Presidential results since 1948, stitched from four files, and electoral votes."""

from collections.abc import Collection
from pathlib import Path

import numpy as np
import pandas as pd

from forecast.data.shapes import calendar, races, read, tidy, two_party
from forecast.elections import president
from forecast.elections.apportionment import apportioned, apportioned_years, split_by_district
from forecast.elections.nominees import PARTIES
from forecast.sources.store import Files
from forecast.tables.contests import Scope
from forecast.tables.known import nothing_known
from forecast.tables.results.tallies import read_returns

# Carried by Thurmond, unpledged electors or Wallace, whom the file leaves out.
THIRD_PARTY_WINS = {1948: "AL LA MS SC", 1960: "MS", 1968: "AL AR GA LA MS"}


def read_results(files: Files) -> pd.DataFrame:
    counted = pd.concat(
        [
            _early_votes(files),
            counted_votes(files["results-1976"], range(1976, 2000, 4)),
            counted_votes(files["results-2000"], range(2000, 2028, 4)),
        ]
    )
    counted["share"] = two_party(counted.dem, counted.rep)
    return finish_results(pd.concat([counted, _district_shares(files)]).drop_duplicates(["year", "race"]))


def finish_results(table: pd.DataFrame) -> pd.DataFrame:
    table = table.reset_index(drop=True).assign(known=lambda rows: calendar(rows.year, "certified"))
    table["winner"] = np.where(table.share > 50, "dem", "rep")
    for year, states in THIRD_PARTY_WINS.items():
        table.loc[(table.year == year) & table.race.isin(states.split()), "winner"] = "other"
    # Alabama kept Truman and Johnson off its ballot: that is no contest, not a share of zero.
    table["share"] = table.share.mask((table.dem == 0) | (table.rep == 0))
    return tidy("results", table)


def counted_votes(path: Path, years: Collection[int]) -> pd.DataFrame:
    return pd.DataFrame(
        {"year": tally.election.year, "race": tally.race}
        | {party: tally.votes_of(party) for party in PARTIES}
        | {"total": tally.all_votes}
        for tally in read_returns(path, Scope("president", years, nothing_known)).tallies
    ).sort_values(["year", "race"], ignore_index=True)


def _early_votes(files: Files) -> pd.DataFrame:
    rows = read(files["results-1948"]).query("year <= 1972").dropna(subset=["votes_D", "votes_R"])
    return pd.DataFrame(
        {
            "year": rows.year,
            "race": races(rows.state),
            "dem": rows.votes_D,
            "rep": rows.votes_R,
            "total": rows.total_votes,
        }
    )


def _district_shares(files: Files) -> pd.DataFrame:
    lines = read(files["results-districts"], "date", "state_po", "party", "voteshare")
    lines = lines.assign(year=lines.date.str[-4:].astype(int), race=races(lines.state_po), party=lines.party.str[:3])
    lines = lines[lines.race.str.contains("-", na=False)]
    percents = lines.pivot_table("voteshare", ["year", "race"], "party", "sum")
    return two_party(percents.dem, percents.rep).rename("share").reset_index()


def read_electors(files: Files) -> pd.DataFrame:
    by_year = {
        year: split_by_district(year, dict(zip(rows.stateab, rows.electors, strict=True)))
        for year, rows in read(files["electors"]).groupby("year")
    }
    later = {year: apportioned(year) for year in apportioned_years() if year > max(by_year)}
    return electors_table(by_year | later)


def electors_table(by_year: dict[int, dict[str, int]]) -> pd.DataFrame:
    # Seats are apportioned well before the campaign that they apply to.
    return tidy(
        "electors",
        (
            {"year": year, "race": race, "electors": count, "known": president(year).previous.day}
            for year, counts in by_year.items()
            for race, count in counts.items()
        ),
    )
