"""The tables that models read, with the author's additions, and a hash of what each forecast can see in them."""

import gc
from collections.abc import Callable
from dataclasses import replace
from datetime import date
from functools import cached_property
from typing import TYPE_CHECKING, Any

from forecast.elections import Election, all_elections
from forecast.memo import forget_calls
from forecast.records.results import Results
from site_src.cache.workspace import Workspace
from site_src.forecasts.counts import Counts
from site_src.forecasts.inputs import Inputs, learns_from
from site_src.forecasts.sources import Sources
from site_src.project.digests import digest, forecast_code

if TYPE_CHECKING:
    from forecast.data import Data


class TrainingData:
    def __init__(self, workspace: Workspace, sources: Sources, inputs: Inputs, counts: Counts) -> None:
        self._workspace, self._sources, self._inputs, self._counts = workspace, sources, inputs, counts
        self._settled: dict[Election, Data] = {}
        self._versions: dict[tuple[Election, date], str] = {}
        self._seen_by = workspace.dependencies.watch("inputs", self._digest_for)
        self._all_settled = workspace.dependencies.watch("settled inputs", self._digest_of_settled)

    @cached_property
    def data(self) -> Data:
        additions = replace(self._inputs.others, results=self._inputs.results, declared=self._inputs.declared)
        return self._sources.data.with_additions(additions, self._keep_lesson)

    def settled_data(self, until: Election | None = None) -> Data:
        """For work that sees every election of the table of states. One still being counted is not among them.

        With `until`, nor is a later one that the sources lack, so that a new count does not refit every old test.
        """
        inputs, last = self._inputs, self._settled_presidencies(until)[-1]
        if last not in self._settled:
            results = {one: rows for one, rows in inputs.results.items() if self._is_seen(one, last)}
            # Else each day's approval poll would refit every test.
            fed = inputs.others.fed.with_figures_of(last.day)
            is_same = results.keys() == inputs.results.keys() and fed == inputs.others.fed
            additions = replace(self.data.additions, results=results, fed=fed)
            self._settled[last] = self.data if is_same else self._sources.data.with_additions(additions)
        return self._settled[last]

    def _is_seen(self, election: Election, last: Election) -> bool:
        is_counting = election.rules.one_ticket and not self._counts.is_settled(election)
        return not is_counting and (election.is_held or election.year <= last.year)

    def _keep_lesson[T](self, election: Election, as_of: date, what: object, compute: Callable[[], T]) -> T:
        if (election, as_of) not in self._versions:
            with self._workspace.dependencies.noting():  # the forecast that learns it has noted at least as much
                self._versions[election, as_of] = self._digest_for(election, as_of)
        version = forecast_code(), self._sources.inventory.version, self._versions[election, as_of]
        return self._workspace.cache.keep(digest(version, election, as_of, what), compute)

    def for_election[T](
        self, election: Election, what: object, kind: Any, compute: Callable[[], T], as_of: date | None = None
    ) -> T:
        """`compute` must use `data`, as of a day of this election's campaign that is no later than any `as_of`."""
        self._sources.require(election)
        return self._sources.numbers((election, what, self._seen_by(election, as_of)), kind, compute)

    def data_for(self, election: Election) -> Data:
        """For work that is not cached here. The step in hand then depends on what the election's forecast can see."""
        self._sources.require(election)
        self._seen_by(election)
        return self.data

    def about[T](self, election: Election, what: object, kind: Any, compute: Callable[[], T]) -> T:
        """As `for_election`, for work that can do without the sources."""
        return self._sources.numbers((election, what, self._seen_by(election)), kind, compute)

    def across_elections[T](
        self, what: object, kind: Any, compute: Callable[[], T], hidden: Election | None = None
    ) -> T:
        """`compute` must use `settled_data(hidden)`, and not `hidden`'s result except to predict later elections."""
        return self._sources.numbers((what, self._all_settled(hidden)), kind, compute)

    def release(self) -> None:
        """Free the tables and all that was learned from them."""
        self.__dict__.pop("data", None)
        self._settled.clear()
        if self._sources.release():
            forget_calls()
            gc.collect()

    def _settled_results(self) -> dict[Election, Results]:
        return {
            election: rows
            for election, rows in self._inputs.results.items()
            if election.rules.one_ticket and election in self._counts.past(election.office)
        }

    def _settled_presidencies(self, until: Election | None) -> list[Election]:
        """The sources' count of an election stands while the author's is unfinished."""
        added = (election for election in self._settled_results() if not until or election <= until)
        return sorted({*added, *(e for e in all_elections() if e.rules.one_ticket and e.is_held)})

    def _digest_of_settled(self, hidden: Election | None) -> str:
        held = self._settled_presidencies(hidden)
        seen = {e: rows for e, rows in self._settled_results().items() if e in held and not e == hidden == held[-1]}
        return digest(self._inputs.unpolled_digest, list(map(self._digest_for, held)), seen)

    def _digest_for(self, election: Election, as_of: date | None = None) -> str:
        """Only the calls and the nearly finished counts of earlier years reach a model."""
        earlier = {one: supplied for one, supplied in self._inputs.results.items() if one.year < election.year}
        lessons = [
            (one, race, result if result.can_teach(one.day) else (result.winner, result.winner_name))
            for one, supplied in earlier.items()
            if learns_from(election, one.office)
            for race, result in self._counts.results(one).items()
            if race in supplied and result.winner
        ]
        newest = max((one.year for one in earlier if not one.is_held), default=None)  # dates a coming election
        return digest(self._inputs.digest_for(election, as_of), lessons, newest)
