"""Every tidy table, read on first use from the sources or the embedded edition, with the author's additions."""

from collections.abc import Callable, Mapping
from datetime import date
from typing import Any

import pandas as pd

from forecast.data.added_rows import with_added_rows
from forecast.data.additions import Additions
from forecast.data.published import approval, averages, economy, embedded, midterms, money, people, polls, results
from forecast.data.published import congress_fundamentals as fundamentals
from forecast.data.published.ballots import read_ballots
from forecast.data.published.congress_polls import read_congress_polls
from forecast.data.published.congress_results import read_congress_results
from forecast.data.shapes import results_in, rows_of, tidy
from forecast.elections import Election
from forecast.elections.offices import Office
from forecast.records.results import Results
from forecast.sources.store import Files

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
    "own": lambda files: tidy("own"),
    "turnout": lambda files: people.read_turnout(files, results.read_results(files)),
}
CONGRESS_READERS: dict[str, Callable[[Files], pd.DataFrame]] = {
    "congress_results": read_congress_results,
    "congress_polls": read_congress_polls,
    "ballots": read_ballots,
    "leans": fundamentals.read_leans,
    "ratings": fundamentals.read_ratings,
    "funds": fundamentals.read_funds,
    "ideology": fundamentals.read_ideology,
    "scandals": fundamentals.read_scandals,
}
READERS = {"president": SOURCE_READERS, "congress": CONGRESS_READERS}  # by the part of the registry that they read
EMBEDDED_READERS = {
    "results": embedded.embedded_results,
    "electors": embedded.embedded_electors,
    "polls": embedded.embedded_polls,
}
Keeper = Callable[[str, Callable[[], pd.DataFrame]], pd.DataFrame]  # stores a published table between runs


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
        self.views: dict[tuple[Any, ...], Any] = {}
        self._published = dict(tables or {})
        self._tables: dict[str, pd.DataFrame] = {}
        self._by_election: dict[tuple[str, Election], pd.DataFrame] = {}

    def with_additions(self, additions: Additions) -> "Data":
        """The sources are read once for both."""
        other = Data(self.files, additions, keep=self._keep)
        other._published = self._published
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
        if name in CONGRESS_READERS:
            return CONGRESS_READERS[name](self.files) if "house-results" in self.files else tidy(name)
        if self.files:
            return SOURCE_READERS[name](self.files)
        return EMBEDDED_READERS[name]() if name in EMBEDDED_READERS else tidy(name)

    def table(self, name: str) -> pd.DataFrame:
        if name not in self._tables:
            self._tables[name] = with_added_rows(name, self.published(name), self.additions)
        return self._tables[name]

    def of_election(self, name: str, election: Election) -> pd.DataFrame:
        """`polls` and `results` stand for the office's own tables of them."""
        name = {"polls": election.rules.polls_table, "results": election.rules.results_table}.get(name, name)
        if (name, election) not in self._by_election:
            self._by_election[name, election] = rows_of(self.table(name), election)
        return self._by_election[name, election]

    def final_results(self, election: Election) -> Results:
        """The sources' results alone."""
        return results_in(self.published(election.rules.results_table), election)

    def newest_input(self, election: Election) -> date:
        """The author's results are left out, so that their arrival cannot move a forecast's day."""
        dated = [self.published("results"), self.table("polls"), *map(self.table, ("economy", "approval"))]
        return max([election.previous.certified, *(table.known.max().date() for table in dated if len(table))])
