"""Candidates and results for both chambers. A share is from the first count; the winner is from the last."""

from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any

import pandas as pd

from forecast.data.shapes import calendar, tidy, two_party
from forecast.elections.congress import voided
from forecast.elections.places import surname
from forecast.memo import last_calls
from forecast.sources.store import Files
from forecast.tables.contests import Scope
from forecast.tables.known import nothing_known
from forecast.tables.results.tallies import Candidate, Tally, is_flagged, read_returns

RACE = ["office", "year", "race"]
YEARS = range(1994, 2026, 2)


def candidates(files: Files) -> pd.DataFrame:
    """A row for each candidate, with their first-count votes over all ballot lines, and whether they won."""
    return _candidates(files["house-results"], files["house-2024"], files["senate-results"])


@last_calls(1)
def _candidates(house: Path, house_2024: Path, senate: Path) -> pd.DataFrame:
    """The main House file ends in 2023."""
    scopes = {house: ("house", YEARS[:-1]), house_2024: ("house", YEARS[-1:]), senate: ("senate", YEARS)}
    return pd.concat([candidates_in(path, *scope) for path, scope in scopes.items()], ignore_index=True)


def candidates_in(path: Path, office: str, years: Collection[int]) -> pd.DataFrame:
    returns = read_returns(path, Scope(office, years, nothing_known))
    returns.sheet.close()
    return pd.DataFrame(person for tally in returns.tallies for person in _people(tally))


def _people(tally: Tally) -> Iterator[dict[str, Any]]:
    def standing(each: Candidate) -> float:
        """The flag decides a race that was not on the ballot, and so has no votes."""
        flagged = any(is_flagged(entry) for entry in each.entries if entry.round == tally.rounds[-1])
        return ((each.last if tally.rounds[1:] else each.first) or 0) + flagged

    people = [each for each in tally.candidates if each.name]
    winner = max(people, key=standing)
    race = {"office": tally.election.office, "year": tally.election.year, "race": tally.race}
    for each in people:
        person = {"name": each.name, "key": surname(each.name), "side": each.side or "other"}
        yield race | person | {"votes": each.first or 0, "won": each is winner}


def results_of(people: pd.DataFrame) -> pd.DataFrame:
    votes = people.pivot_table("votes", RACE, "side", "sum", fill_value=0)
    winners = people[people.won].set_index(RACE)
    table = votes.assign(
        total=votes.sum(axis=1),
        share=two_party(votes.dem, votes.rep).where((votes.dem > 0) & (votes.rep > 0)),
        ind=people[people.side == "other"].groupby(RACE).votes.max(),
        winner=winners.side,
        winner_key=winners.key,
        winner_name=winners.name,
    )
    return table.reset_index().assign(known=lambda rows: calendar(rows.year, "certified"))


def read_congress_results(files: Files) -> pd.DataFrame:
    void = pd.DataFrame(voided(), columns=RACE).assign(
        winner="void", known=lambda rows: calendar(rows.year, "certified")
    )
    return tidy("congress_results", pd.concat([results_of(candidates(files)), void], ignore_index=True))
