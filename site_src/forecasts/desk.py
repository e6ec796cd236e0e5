"""The forecast desk: everything that commands and pages ask of the `forecast` package, computed once and cached."""

import gc
import os
from collections.abc import Callable
from dataclasses import replace
from datetime import date, timedelta
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, TypeVar

from forecast.elections import LAST_HELD_YEAR, Election, all_elections, president
from forecast.elections.electors import APPORTIONED_YEARS, apportioned
from forecast.errors import InputError, UnavailableError, suggest
from forecast.memo import forget_calls
from forecast.models import DEFAULT_MODEL, Model, model_named
from forecast.predictors.variables import is_own
from forecast.records.forecast import Forecast, WeightedPoll
from forecast.records.options import Options
from forecast.records.results import Results, combine
from forecast.tables.known import Known
from site_src.cache.dependencies import Dependencies
from site_src.cache.store import Cache
from site_src.forecasts.inputs import Inputs
from site_src.project.digests import all_code, digest, fingerprint, forecast_code, module_digest
from site_src.project.report import Report
from site_src.project.settings import read_settings

if TYPE_CHECKING:
    from forecast.data import Data
    from forecast.scenario import Scenario
    from forecast.sources.store import Files
    from site_src.project.sources import SiteSources

T = TypeVar("T")
Detail = Literal["brief", "full", "timeline"]  # full adds tipping points and correlations; timeline, earlier days too
EMBEDDED_ELECTIONS = [president(2016), president(2020)]
DAYS_OUT = (1, 30, 90)


class Desk:
    """The heavy libraries are imported only inside the functions that run on a cache miss."""

    def __init__(self, content: Path, report: Report) -> None:
        self.content, self.report, self.cache, self.dependencies = content, report, Cache(), Dependencies()
        version = digest(all_code(), "settings", fingerprint(content / "site.toml"))
        self.settings = self.cache.keep_object(version, lambda: read_settings(content))
        self.options = Options(self.settings.seed, self.settings.draws)
        self.mirrors = self.settings.mirror_folders(content)
        self.inputs = Inputs(self)
        self._known: dict[str, Any] = {}

        watch = self.dependencies.watch
        self.file = watch("file", fingerprint)
        self.place = watch("place", lambda path: (Path(path).resolve(), Path(path).is_file()))
        self.this_run = watch("run", lambda: os.urandom(16))
        self.sources = watch("sources", lambda: self.stock.version)
        self._peer_names = watch("peers", lambda: list(self.stock.peer_files))
        self._supplied = watch("results", lambda election: digest(self.inputs.results.get(election)))
        self.is_settled = watch("settled", self._is_settled)
        self._inputs_of = watch("inputs", self._digest_of_inputs)
        self._settled_inputs = watch("settled inputs", self._digest_of_settled_inputs)

    @cached_property
    def stock(self) -> "SiteSources":
        from site_src.project.sources import SiteSources

        return SiteSources(self.settings, self.mirrors)

    @property
    def files(self) -> "Files":
        """Empty in the embedded edition."""
        return self.stock.files

    @cached_property
    def published(self) -> "Data":
        """The sources alone."""
        from forecast.data import Data
        from forecast.data.tidy import tidy

        # A scenario copies every table. No model that reads one of these is run.
        empty, version = {name: tidy(name) for name in self.stock.unreadable_tables}, self.stock.version
        return Data(
            self.files,
            tables=empty,
            keep=lambda name, read: self.cache.keep_object(digest(forecast_code(), version, "table", name), read),
        )

    @cached_property
    def data(self) -> "Data":
        return self._data_with(self.inputs.results)

    @cached_property
    def settled_data(self) -> "Data":
        """For work that sees every presidential election. One that is still being counted is not among them."""
        counting = [e for e in self.inputs.results if not e.is_congress and not self.is_settled(e)]
        return self._data_with(self._settled_results()) if counting else self.data

    def release_sources(self) -> bool:
        """Free the tables and all that was learned from them. False if none was read."""
        held = [self.__dict__.pop(name, None) is not None for name in ("published", "data", "settled_data")]
        if any(held):
            forget_calls()
            gc.collect()
        return any(held)

    def _data_with(self, results: dict[Election, Results]) -> "Data":
        return self.published.with_additions(replace(self.inputs.others, results=results))

    def known(self, election: Election) -> Known:
        def compute() -> Known:
            from forecast.data.knowledge import known_of

            return known_of(self.published, election)

        return self.remember(("known", election), Known, compute)

    def published_series(self, code: str) -> dict[date, float]:
        def compute() -> dict[date, float]:
            from forecast.data.knowledge import published_series

            return published_series(self.published, code)

        return self.remember(("series", code), dict[date, float], compute)

    @cached_property
    def computable(self) -> list[Election]:
        if not self.files:
            return EMBEDDED_ELECTIONS
        return [election for election in all_elections() if not self.stock.lacked_by(election)]

    def require(self, election: Election) -> None:
        if election not in self.computable:
            raise UnavailableError(f"{election} {self.stock.asking_for(self.stock.lacked_by(election), 'elections')}")

    def model(self, name: str) -> Model:
        model = model_named(name, self.settings.all_models)
        if lacked := self.stock.lacked_by_model(model):
            raise UnavailableError(f"the model '{name}' {self.stock.asking_for(lacked, 'compare')}")
        for predictor in filter(is_own, dict(model.options).get("predictors", ())):
            if predictor not in (columns := {row["name"] for row in self.inputs.others.own}):
                fix = suggest(predictor, sorted(columns)) if columns else f"Add data/{predictor.partition('.')[0]}.csv."
                raise InputError(
                    self.content / "site.toml", None, f"no file has '{predictor}', which '{name}' uses. {fix}"
                )
        return model

    def past(self, office: str) -> list[Election]:
        """The elections that can be backtested against a finished count."""
        return [election for election in self.computable if election.office == office and self.is_settled(election)]

    def _is_settled(self, election: Election) -> bool:
        results = self.results(election)
        return all(
            race in results and not results[race].provisional
            for race in election.races
            if not election.scored_apart(race)
        )

    def note_edition(self) -> None:
        if not self.files:
            self.report.note("this uses the embedded data alone. Run the `fetch` command for the full sources.")

    def computed(
        self, election: Election, model: str = DEFAULT_MODEL, as_of: date | None = None, detail: Detail = "brief"
    ) -> Forecast:
        def compute() -> Forecast:
            from forecast.run import run
            from forecast.timeline import with_timeline

            made = run(self.data, election, chosen, as_of, self.options, brief=detail == "brief")
            return with_timeline(self.data, made, chosen, self.options) if detail == "timeline" else made

        chosen = self.model(model)
        chosen.for_election(election)
        if as_of == election.eve and election.year <= LAST_HELD_YEAR:
            as_of = None  # the default, under one key
        if election.is_congress and model == DEFAULT_MODEL:
            detail = "full"  # it has no timeline, so its backtest and its pages share one simulation
        return self._from_inputs(election, ("forecast", chosen, as_of, detail, self.options), Forecast, compute)

    def at_horizons(self, election: Election) -> list[Forecast]:
        return [
            self.computed(election, as_of=election.day - timedelta(days) if days > 1 else None) for days in DAYS_OUT
        ]

    def what_if(self, election: Election, model: str, as_of: date | None, scenario: "Scenario") -> Forecast:
        def compute() -> Forecast:
            from forecast.what_if import run_scenario

            return run_scenario(self.data, election, chosen, as_of, scenario, self.options)

        chosen = self.model(model)
        return self._from_inputs(election, ("scenario", chosen, as_of, scenario, self.options), Forecast, compute)

    def left_out(self, election: Election, model: str) -> Forecast:
        def compute() -> Forecast:
            from forecast.run import left_out

            return left_out(self.settled_data, election, chosen)

        chosen = self.model(model)
        return self.from_all_inputs(("left out", election, chosen), Forecast, compute, hidden=election)

    def weighted_polls(self, election: Election, as_of: date | None) -> dict[str, list[WeightedPoll]]:
        def compute() -> dict[str, list[WeightedPoll]]:
            from forecast.predictors.poll_average import weighted_polls
            from forecast.run import view_for

            return weighted_polls(view_for(self.data, election, as_of))

        return self._from_inputs(election, ("polls", as_of), dict[str, list[WeightedPoll]], compute)

    def learned(self, election: Election) -> dict[str, float]:
        def compute() -> dict[str, float]:
            from forecast.run import view_for
            from forecast.scoring.priors import learned

            return learned(view_for(self.data, election))

        return self._from_inputs(election, "learned", dict[str, float], compute)

    def priors(self) -> dict[str, float]:
        def compute() -> dict[str, float]:
            from forecast.scoring.priors import priors

            return priors()

        return self.remember("priors", dict[str, float], compute)

    def peers(self) -> list[tuple[str, Forecast]]:
        def compute() -> list[tuple[str, Forecast]]:
            from forecast.scoring.peer_files import market_forecast, read_peers

            markets = [("market-PA", market_forecast(self.data.published("markets")))] if has_prices else []
            return read_peers(self.stock.peer_files) + markets

        names, has_prices = self._peer_names(), not self.stock.lacking("markets")
        return self.remember(("peers", names), list[tuple[str, Forecast]], compute) if names or has_prices else []

    def results(self, election: Election) -> Results:
        """The sources' results with the author's laid over them."""

        def compute() -> Results:
            from forecast.data.knowledge import final_results

            return final_results(self.published, election)

        final = self.remember(("results", election), Results, compute)
        if not final and self.files and election.year <= LAST_HELD_YEAR and (lost := self.stock.lost_by(election)):
            self.report.note(f"reading the official results {self.stock.asking_for(lost, 'elections')}")
        supplied = self._supplied(election)
        if election not in self.inputs.results:
            return final
        if (key := f"{election} {supplied}") not in self._known:
            self._known[key] = combine(final, self.inputs.results[election])
        return self._known[key]

    def seats(self, election: Election) -> dict[str, int]:
        if election.is_congress:
            return dict.fromkeys(election.races, 1)
        return apportioned(election.year) if election.year in APPORTIONED_YEARS else self.computed(election).seats

    def remember(self, what: object, kind: Any, compute: Callable[[], T]) -> T:
        key = digest(forecast_code(), module_digest(compute.__module__), self.sources(), what)
        self.cache.used.add(key)
        if key not in self._known:
            self._known[key] = self.cache.keep_numbers(key, kind, compute)
        return self._known[key]

    def from_all_inputs(self, what: object, kind: Any, compute: Callable[[], T], hidden: Election | None = None) -> T:
        """`compute` must use `settled_data`, and not the result of `hidden` except to predict later elections."""
        return self.remember((what, self._settled_inputs(hidden)), kind, compute)

    def _settled_results(self) -> dict[Election, Results]:
        return {election: rows for election, rows in self.inputs.results.items() if election in self.past("president")}

    def _digest_of_settled_inputs(self, hidden: Election | None) -> str:
        digests, settled = self.inputs.digests, self._settled_results()
        # The sources' count of an election stands while the author's is unfinished.
        held = [e for e in self.computable if not e.is_congress and (e.year <= LAST_HELD_YEAR or e in settled)]
        seen = {election: rows for election, rows in settled.items() if not election == hidden == held[-1]}
        return digest(digests[None], [digests[election] for election in held], seen)

    def _from_inputs(self, election: Election, what: object, kind: Any, compute: Callable[[], T]) -> T:
        self.require(election)
        return self.remember((election, what, self._inputs_of(election)), kind, compute)

    def _digest_of_inputs(self, election: Election) -> str:
        """Only the finished counts of earlier years train a model, and Congress's train no presidential one."""
        lessons = [
            (earlier, race, result)
            for earlier, supplied in self.inputs.results.items()
            if earlier.year < election.year and (election.is_congress or not earlier.is_congress)
            for race, result in self.results(earlier).items()
            if race in supplied and not result.provisional
        ]
        return digest(self.inputs.digests[election], lessons)
