"""Every tidy table, read on first use from the sources or the embedded edition, with the author's additions."""

from collections.abc import Callable, Mapping
from datetime import date
from typing import Any

import pandas as pd

from forecast.data.additions import Additions
from forecast.data.poll_merge import copies_of_published
from forecast.data.published import approval, averages, economy, embedded, midterms, money, people, polls, results
from forecast.data.published import congress_fundamentals as fundamentals
from forecast.data.published.ballots import read_ballots
from forecast.data.published.congress_polls import read_congress_polls
from forecast.data.published.congress_results import read_congress_results
from forecast.data.tidy import tidy
from forecast.elections import Election
from forecast.elections.offices import OFFICES
from forecast.elections.places import NATION
from forecast.records.results import RaceResult, Results, combine
from forecast.sources.series import FRED_SERIES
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

    @property
    def table_names(self) -> list[str]:
        return [*SOURCE_READERS, *CONGRESS_READERS]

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
            add = getattr(self, f"_with_added_{name}", None)
            self._tables[name] = add(self.published(name)) if add else self.published(name)
        return self._tables[name]

    def of_election(self, name: str, election: Election) -> pd.DataFrame:
        if (name, election) not in self._by_election:
            self._by_election[name, election] = rows_of(self.table(table_for(election, name)), election)
        return self._by_election[name, election]

    def final_results(self, election: Election) -> Results:
        """The sources' results alone."""
        rows = rows_of(self.published(table_for(election, "results")), election).astype(object)
        return {
            row.race: RaceResult(row.share, row.winner, row.dem, row.rep, total=row.total)
            for row in rows.where(rows.notna(), None).itertuples()
        }

    def newest_input(self, election: Election) -> date:
        """The author's results are left out, so that their arrival cannot move a forecast's day."""
        dated = [self.published("results"), self.table("polls"), *map(self.table, ("economy", "approval"))]
        return max([election.previous.certified, *(table.known.max().date() for table in dated if len(table))])

    def _with_added_results(self, published: pd.DataFrame) -> pd.DataFrame:
        return _override("results", published, tidy("results", self._final_rows("results")), ["year", "race"])

    def _with_added_congress_results(self, published: pd.DataFrame) -> pd.DataFrame:
        key = ["office", "year", "race"]
        added = tidy("congress_results", self._final_rows("congress_results")).drop(columns="winner_key")
        added = added.merge(published[[*key, "winner", "winner_key"]], "left").fillna({"winner_key": ""})
        return _override("congress_results", published, added, key)

    def _final_rows(self, table: str) -> list[dict[str, Any]]:
        rows = []
        for election, supplied in self.additions.results.items():
            if table_for(election, "results") != table:
                continue
            final = self.final_results(election)
            for race, row in combine(final, supplied).items():
                if race in supplied and not row.provisional and row.share is not None:
                    votes = row.votes or (final[race].votes if race in final else None)
                    dem, rep = (votes * row.share / 100, votes * (100 - row.share) / 100) if votes else (None, None)
                    rows.append(
                        {
                            "office": election.office,
                            "year": election.year,
                            "race": race,
                            "dem": dem,
                            "rep": rep,
                            "share": row.share,
                        }
                        | {"total": row.total or (final[race].total if race in final else None)}
                        | {"winner": row.winner, "known": election.certified}
                    )
        return rows

    def _with_added_economy(self, published: pd.DataFrame) -> pd.DataFrame:
        for code, values in self.additions.series.items():
            added = tidy(
                "economy", economy.released(pd.DataFrame(values, columns=["date", "value"]), FRED_SERIES[code])
            )
            published = _override("economy", published, added, ["series", "place", "date"])
        return published

    def _with_added_approval(self, published: pd.DataFrame) -> pd.DataFrame:
        return _override("approval", published, tidy("approval", self.additions.approval), ["pollster", "date"])

    def _with_added_own(self, published: pd.DataFrame) -> pd.DataFrame:
        return _override("own", published, tidy("own", self.additions.own), ["name", "place", "known"])

    def _with_added_congress_polls(self, published: pd.DataFrame) -> pd.DataFrame:
        return self._with_added_polls(published, "congress_polls")

    def _with_added_polls(self, published: pd.DataFrame, table: str = "polls") -> pd.DataFrame:
        """An author's copy of a poll that a source already has counts once, under the source's date."""
        offices = {office for office in OFFICES if table_for(Election(office, 0), "polls") == table}
        questions = [poll for poll in self.additions.polls if poll["office"] in offices]
        if not questions:
            return published
        added = polls.from_questions(questions, table)
        copies = copies_of_published(added, published)
        return tidy(table, pd.concat([published, added.drop(copies)], ignore_index=True))


def table_for(election: Election, name: str) -> str:
    """Congress has its own tables of polls and of results."""
    return f"congress_{name}" if election.is_congress and name in ("polls", "results") else name


def rows_of(table: pd.DataFrame, election: Election) -> pd.DataFrame:
    """The generic ballot, whose race is the nation, belongs to both chambers."""
    rows = table[table.year == election.year]
    if "office" not in rows:
        return rows
    return rows[(rows.office == election.office) | (rows.get("race", "") == NATION)]


def _override(name: str, published: pd.DataFrame, added: pd.DataFrame, key: list[str]) -> pd.DataFrame:
    if added.empty:
        return published
    replaced = pd.MultiIndex.from_frame(published[key]).isin(pd.MultiIndex.from_frame(added[key]))
    return tidy(name, pd.concat([published[~replaced], added], ignore_index=True))
