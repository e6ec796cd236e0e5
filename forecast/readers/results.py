"""Presidential results since 1948, stitched from four files, and electoral votes."""

import numpy as np
import pandas as pd

from forecast.elections import president
from forecast.electors import apportioned, split_by_district
from forecast.places import plain
from forecast.readers.tidy import calendar, races, read, tidy, two_party
from forecast.sources.store import Files
from forecast.tickets import PARTIES, tickets

# Carried by Thurmond, unpledged electors or Wallace, whom the file leaves out.
THIRD_PARTY_WINS = {1948: "AL LA MS SC", 1960: "MS", 1968: "AL AR GA LA MS"}
NOT_VOTES = "Blank|Void|Spoiled|Overvote|Undervote"


def read_results(files: Files) -> pd.DataFrame:
    mit = mit_votes(read(files["results-1976"]))
    counted = pd.concat([_early_votes(files), mit[mit.year < 2000], _recent_votes(files)])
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


def mit_votes(lines: pd.DataFrame) -> pd.DataFrame:
    """Sum by surname: party labels miss fusion lines, and the write-in flag is wrong for DC in 2020."""
    surnames = {(year, party): tickets(year, party)[-1].surname for year in lines.year.unique() for party in PARTIES}
    words = lines.candidate.fillna("").map(lambda name: plain(name).split())
    votes = {
        party: lines.candidatevotes.where(
            [surnames[year, party].lower() in name for year, name in zip(lines.year, words, strict=True)], 0
        )
        for party in PARTIES
    }
    return (
        pd.DataFrame({"year": lines.year, "race": lines.state_po, **votes, "total": lines.candidatevotes})
        .groupby(["year", "race"])
        .sum()
        .reset_index()
    )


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


def _recent_votes(files: Files) -> pd.DataFrame:
    columns = ("cycle", "stage", "state_abbrev", "politician_id", "ballot_party", "votes", "alt_result_text")
    lines = read(files["results-2000"], *columns).query("stage == 'general'")
    lines = lines.drop_duplicates()  # Alabama 2000 is listed twice
    lines = lines.assign(year=lines.cycle, race=races(lines.state_abbrev)).dropna(subset="race")
    lines["total"] = lines.votes.mask(lines.alt_result_text.str.contains(NOT_VOTES, na=False), 0)
    for party in PARTIES:
        # By person and not by party, so that a nominee keeps the votes on fusion lines.
        nominees = lines[lines.ballot_party == party.upper()].groupby("year").politician_id.first()
        lines[party] = lines.votes.where(lines.politician_id == lines.year.map(nominees), 0)
    return lines.groupby(["year", "race"])[[*PARTIES, "total"]].sum().reset_index()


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
    return electors_table(by_year | {2028: apportioned(2028)})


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
