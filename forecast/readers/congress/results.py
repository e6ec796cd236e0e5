"""Candidates and results for both chambers. A share is from the first count; the winner is from the last."""

import pandas as pd

from forecast.congress.rules import SIDES, VOIDED, senate_races
from forecast.places import STATES, surname
from forecast.readers.tidy import calendar, read, tidy, two_party
from forecast.sources.store import Files

RACE = ["office", "year", "race"]
FIRST_YEAR = 1994
# Redrawn by a court in 2006, and filed as specials though they filled the full term.
TEXAS_2006 = (15, 21, 23, 25, 28)


def candidates(files: Files) -> pd.DataFrame:
    """A row for each candidate, with their first-count votes over all ballot lines, and whether they won."""
    lines = pd.concat([_lines(files, "house"), _lines(files, "senate"), _house_2024(files)], ignore_index=True)
    lines = lines[lines.state.isin(STATES) & (lines.state != "DC")].assign(key=lambda rows: rows.name.map(surname))
    label = lines.party.str[:3].str.lower()
    lines = lines.assign(dem=label == "dem", rep=label == "rep", votes=lines.votes.fillna(0))
    counts = lines.groupby(RACE)["count"]
    lines = lines.assign(
        first=lines["count"] == counts.transform("min"), last=lines["count"] == counts.transform("max")
    )
    people = (
        lines.assign(votes=lines.votes * lines["first"], final=(lines.votes + lines.flagged) * lines["last"])
        .groupby([*RACE, "name"], as_index=False)
        .agg({"state": "first", "key": "first", "dem": "any", "rep": "any", "votes": "sum", "final": "sum"})
    )
    side = pd.Series("other", people.index).mask(people.rep, "rep").mask(people.dem, "dem")
    exceptions = pd.Series([SIDES.get(person) for person in zip(people.state, people.key, strict=True)], people.index)
    # A House Democrat may share a surname with a listed senator.
    side = exceptions.where((people.office == "senate") | (exceptions == "rep") | (side == "other")).fillna(side)
    return people.assign(side=side, won=people.index.isin(people.groupby(RACE).final.idxmax()))


def read_congress_results(files: Files) -> pd.DataFrame:
    people = candidates(files)
    votes = people.pivot_table("votes", RACE, "side", "sum", fill_value=0)
    table = votes.assign(
        total=votes.sum(axis=1), share=two_party(votes.dem, votes.rep).where((votes.dem > 0) & (votes.rep > 0))
    )
    winners = people[people.won].set_index(RACE)
    table = table.assign(winner=winners.side, winner_key=winners.key).reset_index()
    voided = [
        {"office": "house", "year": year, "race": race, "winner": "void", "winner_key": ""} for year, race in VOIDED
    ]
    table = pd.concat([table, pd.DataFrame(voided)], ignore_index=True)
    return tidy("congress_results", table.assign(known=calendar(table.year, "certified")))


def _lines(files: Files, office: str) -> pd.DataFrame:
    columns = ("cycle", "state_abbrev", "office_seat_name", "stage", "special", "candidate_name", "ballot_party")
    rows = read(files[f"{office}-results"], *columns, "ranked_choice_round", "votes", "winner").drop_duplicates()
    rows = rows[
        rows.stage.isin(["general", "jungle primary", "runoff"]) & (rows.cycle % 2 == 0) & (rows.cycle >= FIRST_YEAR)
    ]
    rows = rows.dropna(subset="candidate_name")
    if office == "house":
        race = rows.state_abbrev + "-" + rows.office_seat_name.str.split().str[-1]
        regular = ~rows.special | ((rows.cycle == 2006) & race.isin([f"TX-{seat}" for seat in TEXAS_2006]))
    else:
        race = rows.state_abbrev + rows.special.map({True: "-S", False: ""})
        on_ballot = {(year, seat) for year in rows.cycle.unique() for seat in senate_races(year)}
        regular = pd.Series([pair in on_ballot for pair in zip(rows.cycle, race, strict=True)], rows.index)
    lines = {
        "office": office,
        "year": rows.cycle,
        "race": race,
        "state": rows.state_abbrev,
        "name": rows.candidate_name,
    }
    count = 100 * (rows.stage == "runoff") + rows.ranked_choice_round.fillna(1)
    return pd.DataFrame(
        lines
        | {"party": rows.ballot_party.fillna(""), "votes": rows.votes, "count": count, "flagged": rows.winner.eq(True)}
    )[regular]


def _house_2024(files: Files) -> pd.DataFrame:
    """The main House file ends in 2023."""
    rows = read(files["house-2024"], dtype={"district": str}).query("date == '11/5/2024'")
    rows = rows[rows.district.str.isdigit()]
    race = rows.region + "-" + rows.district.astype(int).clip(lower=1).astype(str)
    # Only surnames are given, and rivals sometimes share one.
    name = rows.candidate.where(
        ~rows.duplicated(["region", "district", "candidate"]), rows.candidate + " (" + rows.party + ")"
    )
    lines = {"office": "house", "year": 2024, "race": race, "state": rows.region, "name": name, "party": rows.party}
    return pd.DataFrame(lines | {"votes": rows.candidatevotes, "count": 1, "flagged": True})
