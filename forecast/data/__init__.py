"""Every tidy table, read on first use from the sources or the embedded edition, with the author's additions."""

from collections.abc import Callable, Mapping
from datetime import date
from functools import partial
from itertools import chain
from typing import Any

import pandas as pd

from forecast.data.added_rows import with_added_rows
from forecast.data.additions import Additions
from forecast.data.published import (
    approval,
    averages,
    districts,
    economy,
    embedded,
    governors,
    midterms,
    money,
    people,
    polls,
    results,
)
from forecast.data.published import congress_fundamentals as fundamentals
from forecast.data.published.ballots import read_congress_ballots
from forecast.data.published.congress_polls import read_congress_polls
from forecast.data.published.congress_results import read_congress_results
from forecast.data.shapes import poll_tables, results_in, rows_of, tidy
from forecast.elections import Election, all_elections
from forecast.elections.offices import Office
from forecast.records.results import Results
from forecast.sources.registry import registry
from forecast.sources.store import Files

ONLY_ADDED = ("own", "generic_polls", "candidates", "withdrawals", "districts", "apportionment")


def _only_added(name: str, files: Files) -> pd.DataFrame:
    return tidy(name)


SOURCE_READERS: dict[str, Callable[[Files], pd.DataFrame]] = {
    "results": results.read_results,
    "electors": results.read_electors,
    "polls": polls.read_polls,
    "other_polls": polls.read_other_polls,
    "averages": averages.read_averages,
    "economy": economy.read_economy,
    "approval": approval.read_approval,
    "census": people.read_census,
    "population": people.read_population,
    "midterms": midterms.read_midterms,
    "money": money.read_money,
    "markets": money.read_markets,
    **{name: partial(_only_added, name) for name in ONLY_ADDED},
    "turnout": lambda files: people.read_turnout(files, results.read_results(files)),
}
CONGRESS_READERS: dict[str, Callable[[Files], pd.DataFrame]] = {
    "congress_results": read_congress_results,
    "congress_polls": read_congress_polls,
    "congress_ballots": read_congress_ballots,
    "leans": districts.read_leans,
    "district_people": districts.read_district_people,
    "ratings": fundamentals.read_ratings,
    "funds": fundamentals.read_funds,
    "ideology": fundamentals.read_ideology,
    "scandals": fundamentals.read_scandals,
}
GOVERNOR_READERS: dict[str, Callable[[Files], pd.DataFrame]] = {
    "governor_results": governors.read_results,
    "governor_polls": governors.read_polls,
    "governor_ballots": governors.read_ballots,
}
# By the part of the registry that they read.
READERS = {"president": SOURCE_READERS, "congress": CONGRESS_READERS, "governor": GOVERNOR_READERS}
EMBEDDED_READERS = {
    "results": embedded.embedded_results,
    "electors": embedded.embedded_electors,
    "polls": embedded.embedded_polls,
}
Keeper = Callable[[str, Callable[[], pd.DataFrame]], pd.DataFrame]  # stores a published table between runs
LessonKeeper = Callable[[Election, date, object, Callable[[], Any]], Any]  # and what is learned from one day's view


class Data:
    """With no `files`, this is the embedded edition. `tables` stand in for the ones that would be read."""

    def __init__(
        self,
        files: Files,
        additions: Additions | None = None,
        tables: Mapping[str, pd.DataFrame] | None = None,
        keep: Keeper = lambda name, read: read(),
    ) -> None:
        self.files, self._keep = files, keep
        self.additions = additions or Additions()
        self.keep_lesson: LessonKeeper | None = None
        self.views: dict[tuple[Any, ...], Any] = {}
        self._published = dict(tables or {})
        self._tables: dict[str, pd.DataFrame] = {}
        self._by_election: dict[tuple[str, Election], pd.DataFrame] = {}

    def with_additions(self, additions: Additions, keep_lesson: LessonKeeper | None = None) -> Data:
        """The sources are read once for both."""
        other = Data(self.files, additions, keep=self._keep)
        other._published, other.keep_lesson = self._published, keep_lesson
        return other

    def tables_for(self, office: Office) -> dict[str, pd.DataFrame]:
        """All that a forecast of this office may read."""
        return {name: self.table(name) for part in office.sources for name in READERS[part]}

    def published(self, name: str) -> pd.DataFrame:
        """A table without the author's additions."""
        if name not in self._published:
            self._published[name] = self._keep(name, lambda: self._read(name))
        return self._published[name]

    def _read(self, name: str) -> pd.DataFrame:
        part = next(part for part, readers in READERS.items() if name in readers)
        if any(registry()[source].group == part for source in self.files):
            return READERS[part][name](self.files)
        return EMBEDDED_READERS[name]() if name in EMBEDDED_READERS else tidy(name)

    def table(self, name: str) -> pd.DataFrame:
        if name not in self._tables:
            self._tables[name] = with_added_rows(name, self.published(name), self.additions)
        return self._tables[name]

    def of_election(self, name: str, election: Election) -> pd.DataFrame:
        """`polls` and `results` stand for the office's own tables of them."""
        if (name, election) not in self._by_election:
            own = {"polls": poll_tables(election.rules), "results": [election.rules.results_table]}.get(name, [name])
            self._by_election[name, election] = pd.concat(
                [rows_of(self.table(each), election) for each in own], ignore_index=True
            )
        return self._by_election[name, election]

    def final_results(self, election: Election) -> Results:
        """The sources' results alone."""
        return results_in(self.published(election.rules.results_table), election)

    def newest_input(self, election: Election) -> date:
        """One day for every office. An election's own results are left out, so that they cannot move its forecast."""
        earlier = [one for one in (*all_elections(), *self.additions.results) if one.year < election.year]
        counted = [one.certified for one in earlier if one.is_held or one in self.additions.results]
        polled = [poll["known"] for poll in chain(self.additions.polls, self.additions.fed.polls)]
        dated = [table.known.max().date() for table in map(self.table, ("economy", "approval")) if len(table)]
        return max([election.previous.certified, *counted, *polled, *dated, *self.additions.declared.days])
