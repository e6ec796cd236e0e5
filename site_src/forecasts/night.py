"""A forecast given the count so far, and past nights played again, each worked out once."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from forecast.elections import Election
from forecast.errors import UnavailableError
from forecast.records.forecast import Forecast
from forecast.records.night import Night, Stage
from forecast.records.results import Results
from site_src.forecasts import engine

if TYPE_CHECKING:
    from site_src.forecasts.catalogue import Catalogue


def night_of(catalogue: Catalogue, forecast: Forecast, results: Callable[[Election], Results]) -> Night:
    election, recipe = forecast.election, forecast.recipe
    if not recipe:
        raise UnavailableError(
            f"the forecast of {election} has no draws to set beside a count. Choose a model, or import draws."
        )
    own, tie_breaker = (forecast, results(election)), None
    if (other := election.tie_breaker) and (
        other in catalogue.archive.kept or catalogue.forecaster.can_forecast(other)
    ):
        beside = catalogue.archive.of_record(other, "brief")
        tie_breaker = (beside, results(other)) if beside.recipe and beside.recipe.count == recipe.count else None
    votes = catalogue.sources.known(election).state_votes
    what = ("night", own, tie_breaker, votes)
    return catalogue.sources.numbers(what, Night, lambda: engine.night.night(own, tie_breaker, votes))


def replayed(catalogue: Catalogue, election: Election) -> list[Stage]:
    """From the default model's backtest."""

    def compute() -> list[Stage]:
        return engine.night.replay(forecaster.forecast(election), final)

    forecaster, final = catalogue.forecaster, catalogue.counts.results(election)
    return forecaster.training.for_election(election, ("replay", final, forecaster.options), list[Stage], compute)
