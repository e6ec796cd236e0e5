"""Run the models, each once for its inputs."""

from collections.abc import Callable
from datetime import date, timedelta
from typing import Literal

from forecast.elections import Election
from forecast.elections.apportionment import apportioned_years
from forecast.elections.places import NATION
from forecast.errors import InputError, UnavailableError, suggest
from forecast.models import DEFAULT_MODEL, Model, model_named
from forecast.predictors.variables import is_own
from forecast.records.forecast import Forecast, Stakes, WeightedPoll
from forecast.records.options import Options
from forecast.scenario import Scenario
from site_src.cache.workspace import Workspace
from site_src.forecasts import engine
from site_src.forecasts.counts import Counts
from site_src.forecasts.inputs import Inputs
from site_src.forecasts.own_models import OwnModels
from site_src.forecasts.sources import Sources
from site_src.forecasts.training import TrainingData

Detail = Literal["brief", "full", "timeline"]  # full adds tipping points and correlations; timeline, earlier days too
DAYS_OUT = (1, 30, 90, 365)
POLLED_BY_DAYS = 90


class Forecaster:
    def __init__(self, workspace: Workspace) -> None:
        self.workspace, self.options = workspace, Options(workspace.settings.seed, workspace.settings.draws)
        self.sources = Sources(workspace)
        self.inputs = Inputs(workspace, self.sources)
        self.counts = Counts(workspace, self.sources, self.inputs)
        self.training = TrainingData(workspace, self.sources, self.inputs, self.counts)
        self.own_models = OwnModels(workspace, self.training)

    def model(self, name: str) -> Model:
        """It is an error if this site lacks what the model reads."""
        model, inventory = model_named(name, self.workspace.settings.all_models), self.sources.inventory
        if lacked := inventory.lacked_by_model(model):
            raise UnavailableError(f"the model '{name}' {inventory.asking_for(lacked, 'compare')}")
        for predictor in filter(is_own, dict(model.options).get("predictors", ())):
            if predictor not in (columns := {row["name"] for row in self.inputs.others.own}):
                fix = suggest(predictor, sorted(columns)) if columns else f"Add data/{predictor.partition('.')[0]}.csv."
                problem = f"no file has '{predictor}', which '{name}' uses. {fix}"
                raise InputError(self.workspace.content / "site.toml", None, problem)
        return self.own_models.located(model) if model.code else model

    def _run(
        self,
        election: Election,
        model: str,
        what: object,
        compute: Callable[[Model], Forecast],
        as_of: date | None = None,
    ) -> Forecast:
        chosen = self.model(model)
        chosen.for_election(election)
        if chosen.code:
            return self.own_models.run(election, chosen, (what, self.options), compute)
        return self.training.for_election(
            election, (chosen, what, self.options), Forecast, lambda: compute(chosen), as_of
        )

    def forecast(
        self, election: Election, model: str = DEFAULT_MODEL, as_of: date | None = None, detail: Detail = "brief"
    ) -> Forecast:
        def compute(chosen: Model) -> Forecast:
            data = self.training.data
            made = engine.run.run(data, election, chosen, as_of, options, brief=detail == "brief")
            return engine.timeline.with_timeline(data, made, chosen, self.options) if detail == "timeline" else made

        if as_of == election.eve and election.is_held:
            as_of = None  # the default, under one key
        if not election.rules.one_ticket and model == DEFAULT_MODEL and (as_of is None or detail != "brief"):
            detail = "full"  # it has no timeline, so its backtest and its pages share one simulation
        options = self.options.quick if detail == "brief" and self._is_only_compared(election, model) else self.options
        return self._run(election, model, ("forecast", as_of, detail, options), compute, as_of)

    def _is_only_compared(self, election: Election, model: str) -> bool:
        """A backtest by a built-in model that the site does not lead with."""
        settings = self.workspace.settings
        chosen = (DEFAULT_MODEL, settings.forecast_of_record.get(election), *(own.name for own in settings.models))
        return election.is_held and model not in chosen

    def at_horizons(self, election: Election) -> list[Forecast]:
        """None, where the sources hold only the last weeks of its polls."""
        if not self.weighted_polls(election, election.day - timedelta(POLLED_BY_DAYS)).keys() - {NATION}:
            return []

        def on(day: date) -> Forecast:
            def compute(chosen: Model) -> Forecast:
                return engine.run.run(self.training.data, election, chosen, day, self.options.quick, brief=True)

            return self._run(election, DEFAULT_MODEL, ("horizon", day), compute, day)

        return [on(election.day - timedelta(days)) if days > 1 else self.forecast(election) for days in DAYS_OUT]

    def what_if(self, election: Election, model: str, as_of: date | None, scenario: Scenario) -> Forecast:
        def compute(chosen: Model) -> Forecast:
            return engine.what_if.run_scenario(self.training.data, election, chosen, as_of, scenario, self.options)

        return self._run(election, model, ("scenario", as_of, scenario), compute)

    def left_out(self, election: Election, model: str) -> Forecast:
        def compute() -> Forecast:
            return engine.run.left_out(self.training.settled_data(election), election, chosen)

        if (chosen := self.model(model)).code:  # an author's function is never shown a later election
            return self.forecast(election, model)
        return self.training.across_elections(("left out", election, chosen), Forecast, compute, hidden=election)

    def weighted_polls(self, election: Election, as_of: date | None) -> dict[str, list[WeightedPoll]]:
        def compute() -> dict[str, list[WeightedPoll]]:
            return engine.poll_average.weighted_polls(engine.run.view_for(self.training.data, election, as_of))

        return self.training.for_election(election, ("polls", as_of), None, compute, as_of)

    def learned(self, election: Election) -> dict[str, float]:
        """By the default model. It is all learned by the campaign's first day, so no new poll changes it."""

        def compute() -> dict[str, float]:
            return engine.priors.learned(engine.run.view_for(self.training.data, election, as_of))

        as_of = None if election.rules.one_ticket or election.is_held else election.previous.certified
        return self.training.for_election(election, "learned", dict[str, float], compute, as_of)

    def priors(self) -> dict[str, float]:
        return self.sources.numbers("priors", dict[str, float], lambda: engine.priors.priors())

    def seats(self, election: Election) -> dict[str, int]:
        """What each race is worth."""
        return self.inputs.declared.seats(election) if self.knows_seats(election) else self.forecast(election).seats

    def knows_seats(self, election: Election) -> bool:
        """Without running a model."""
        return not election.rules.has_electors or election.year in apportioned_years(self.inputs.declared.censuses)

    def stakes(self, election: Election) -> Stakes:
        if election.rules.one_ticket:
            return Stakes()
        return self.training.about(
            election, "stakes", Stakes, lambda: engine.run.at_stake(self.training.data, election)
        )

    def can_forecast(self, election: Election) -> bool:
        return self.sources.suffice_for(election) and not self.lacked_by(election)

    def lacked_by(self, election: Election) -> str:
        """Which of the author's files it waits for. Those that Hindsight was released with wait for none."""

        def compute() -> str:
            try:
                engine.run.view_for(self.training.data, election)
            except UnavailableError as error:
                return str(error)
            return ""

        is_ready = election.previous.is_held and election not in self.inputs.declared.candidates
        return "" if is_ready else self.training.for_election(election, "lacked", str, compute)
