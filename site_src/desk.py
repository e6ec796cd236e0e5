"""The forecast desk: everything that commands and pages ask of the `forecast` package, computed once and cached."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import forecast
from forecast.author.additions import Additions, read_additions
from forecast.elections import LAST_HELD_YEAR, Election, all_elections, president
from forecast.electors import APPORTIONED_YEARS, apportioned
from forecast.errors import InputError, UnavailableError, suggest
from forecast.models import DEFAULT_MODEL, Model, model_named
from forecast.options import Options
from forecast.records import Forecast, WeightedPoll
from forecast.results import Results, combine
from forecast.scenario import Scenario
from forecast.sources.store import Files, locate
from forecast.variables import is_own
from site_src.cache import Cache, code_digest, digest
from site_src.report import Report
from site_src.settings import read_settings

if TYPE_CHECKING:
    from forecast.data import Data

T = TypeVar("T")
EMBEDDED_ELECTIONS = [president(2016), president(2020)]


class NotCachedError(Exception):
    """Raised instead of computing, while a desk is `only_cached`."""


class Desk:
    """The heavy libraries are imported only inside the functions that run on a cache miss."""

    def __init__(self, content: Path, report: Report) -> None:
        self.content = content
        self.report = report
        self.settings = read_settings(content)
        self.options = Options(self.settings.seed, self.settings.draws)
        self.mirrors = [content / mirror.expanduser() for mirror in self.settings.mirrors]
        self.cache = Cache()
        self.only_cached = False
        self._known: dict[str, Any] = {}

    @cached_property
    def files(self) -> Files:
        """Congress is forecast with the presidential sources as well as its own."""
        files = locate("president", self.mirrors)
        return files | locate("congress", self.mirrors) if files else {}

    @cached_property
    def peer_files(self) -> Files:
        return locate("peers", self.mirrors)

    @cached_property
    def additions(self) -> Additions:
        return read_additions(self.content, self.report.warn)

    @cached_property
    def data(self) -> "Data":
        from forecast.data import Data

        return Data(self.files, self.additions)

    @property
    def code(self) -> str:
        return code_digest(Path(forecast.__file__).parent, "numpy", "pandas", "scipy", "scikit-learn", "statsmodels")

    @cached_property
    def computable(self) -> list[Election]:
        if not self.files:
            return EMBEDDED_ELECTIONS
        return [election for election in all_elections() if "house-results" in self.files or not election.is_congress]

    def require(self, election: Election) -> None:
        if election not in self.computable:
            raise UnavailableError(f"{election} needs the public sources. Run the `fetch` command to download them.")

    def model(self, name: str) -> Model:
        model = model_named(name, self.settings.all_models)
        if model.needs_sources and not self.files:
            raise UnavailableError(
                f"the model '{name}' needs the public sources. Run the `fetch` command to download them."
            )
        for predictor in filter(is_own, dict(model.options).get("predictors", ())):
            if predictor not in (columns := {row["name"] for row in self.additions.own}):
                fix = suggest(predictor, sorted(columns)) if columns else f"Add data/{predictor.partition('.')[0]}.csv."
                raise InputError(
                    self.content / "site.toml", None, f"no file has '{predictor}', which '{name}' uses. {fix}"
                )
        return model

    def past(self, office: str) -> list[Election]:
        """The elections that can be backtested against a finished count."""
        return [election for election in self.computable if election.office == office and self._is_settled(election)]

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
        self, election: Election, model: str = DEFAULT_MODEL, as_of: date | None = None, timeline: bool = False
    ) -> Forecast:
        def compute() -> Forecast:
            from forecast.run import run
            from forecast.timeline import with_timeline

            made = run(self.data, election, chosen, as_of, self.options)
            return with_timeline(self.data, made, chosen, self.options) if timeline else made

        chosen = self.model(model)
        chosen.for_election(election)
        if as_of == election.eve and election.year <= LAST_HELD_YEAR:
            as_of = None  # the default, under one key
        return self._from_inputs(election, ("forecast", chosen, as_of, timeline, self.options), Forecast, compute)

    def what_if(self, election: Election, model: str, as_of: date | None, scenario: Scenario) -> Forecast:
        def compute() -> Forecast:
            from forecast.what_if import run_scenario

            return run_scenario(self.data, election, chosen, as_of, scenario, self.options)

        chosen = self.model(model)
        return self._from_inputs(election, ("scenario", chosen, as_of, scenario, self.options), Forecast, compute)

    def left_out(self, election: Election, model: str) -> Forecast:
        def compute() -> Forecast:
            from forecast.run import left_out

            return left_out(self.data, election, chosen)

        chosen = self.model(model)
        return self.from_all_inputs(("left out", election, chosen), Forecast, compute)

    def weighted_polls(self, election: Election, as_of: date | None) -> dict[str, list[WeightedPoll]]:
        def compute() -> dict[str, list[WeightedPoll]]:
            from forecast.polling.average import weighted_polls
            from forecast.run import view_for

            return weighted_polls(view_for(self.data, election, as_of))

        return self._from_inputs(election, ("polls", as_of), dict[str, list[WeightedPoll]], compute)

    def learned(self, election: Election) -> dict[str, float]:
        def compute() -> dict[str, float]:
            from forecast.explain import learned
            from forecast.run import view_for

            return learned(view_for(self.data, election))

        return self._from_inputs(election, "learned", dict[str, float], compute)

    def priors(self) -> dict[str, float]:
        def compute() -> dict[str, float]:
            from forecast.explain import priors

            return priors()

        return self.remember("priors", dict[str, float], compute)

    def peers(self) -> list[tuple[str, Forecast]]:
        def compute() -> list[tuple[str, Forecast]]:
            from forecast.readers.peers import market_forecast, read_peers

            markets = [("market-PA", market_forecast(self.data.published("markets")))] if self.files else []
            return read_peers(self.peer_files) + markets

        return self.remember("peers", list[tuple[str, Forecast]], compute) if self.peer_files else []

    def results(self, election: Election) -> Results:
        """The sources' results with the author's laid over them."""
        final = self.remember(("results", election), Results, lambda: self.data.final_results(election))
        return combine(final, self.additions.results[election]) if election in self.additions.results else final

    def seats(self, election: Election) -> dict[str, int]:
        if election.is_congress:
            return dict.fromkeys(election.races, 1)
        return apportioned(election.year) if election.year in APPORTIONED_YEARS else self.computed(election).seats

    def remember(self, what: object, kind: Any, compute: Callable[[], T]) -> T:
        """The registry is part of the code and every file is checked against it, so their number pins the data."""
        key = digest(self.code, len(self.files), what)
        if key not in self._known:
            if self.only_cached and self.cache.read(key) is None:
                raise NotCachedError
            self._known[key] = self.cache.remember(key, kind, compute)
        return self._known[key]

    def from_all_inputs(self, what: object, kind: Any, compute: Callable[[], T]) -> T:
        return self.remember((what, self._digest_of_additions), kind, compute)

    @cached_property
    def _digest_of_additions(self) -> str:
        """With only the results that can train a presidential model: a count in progress refits nothing."""
        results = {
            election: rows for election, rows in self.additions.results.items() if election in self.past("president")
        }
        return digest(replace(self.additions, results=results))

    def _from_inputs(self, election: Election, what: object, kind: Any, compute: Callable[[], T]) -> T:
        self.require(election)
        return self.remember((election, what, self._input_digests[election]), kind, compute)

    @cached_property
    def _input_digests(self) -> dict[Election, str]:
        """An election's own results are left out: they cannot change its forecast."""
        results = self.additions.results
        others = digest(replace(self.additions, results={}))
        return {
            election: digest(
                others, {earlier: rows for earlier, rows in results.items() if earlier.year < election.year}
            )
            for election in self.computable
        }
