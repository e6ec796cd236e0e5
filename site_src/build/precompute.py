"""Make the forecasts that pages will ask for, in jobs that each keep related fits in one process."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

from forecast.elections import Election
from forecast.elections.offices import OFFICES
from forecast.errors import HindsightError
from forecast.models import DEFAULT_MODEL
from site_src.build.steps import StepRunner
from site_src.figures.what_if_map import what_if_map
from site_src.forecasts.catalogue import Catalogue
from site_src.forecasts.comparison import LONG_LEFT_OUT
from site_src.forecasts.night import replayed
from site_src.posts.context import Project
from site_src.posts.hypotheses import judge_all

SLOWEST_FIRST = ("house", "binomial", "forest", "governor", "senate", "top_predictors", "state_ensemble")
Job = Election | tuple[str, tuple[str, ...]]  # what one election's pages show, or an office's backtests by some models


def precompute_forecasts(project: Project, steps: StepRunner) -> None:
    catalogue, models = project.catalogue, project.workspace.settings.all_models
    if not catalogue.elections:
        return
    families: dict[str, tuple[str, tuple[str, ...]]] = {}
    for office, comparison in catalogue.comparisons.items():
        # The method page has the default model's backtests, even if no models are compared.
        for name in comparison.names or [DEFAULT_MODEL] * (office in catalogue.offices):
            family = models[name].module if OFFICES[office].one_ticket else office
            families[family] = office, (*families.get(family, (office, ()))[1], name)
    slow = [families.pop(name) for name in SLOWEST_FIRST if name in families]
    # The models of seats share their fits, and so an office's elections are done with them.
    alone = [election for election in reversed(catalogue.elections) if election.rules.one_ticket]
    steps.run("forecasting", _forecast, [*slow, *alone, *families.values()])
    # These need forecasts from several of the jobs above.
    years = sorted({election.year for election in catalogue.elections})
    steps.run("comparing forecasts", _compare, [None, *years])


def _forecast(project: Project, job: Job) -> None:
    catalogue = project.catalogue
    for ask in _for_election(catalogue, job) if isinstance(job, Election) else _for_comparison(catalogue, *job):
        with suppress(HindsightError):  # the page that needs it reports it, in its turn
            ask()
    if not isinstance(job, Election) and not OFFICES[job[0]].one_ticket:
        project.forget()  # no other job needs this office's fits
        catalogue.forecaster.training.release()


def _compare(project: Project, year: int | None) -> None:
    """Who controls what after one year's ballot or, with no year, the hypotheses."""
    catalogue = project.catalogue
    if year is None:
        with suppress(HindsightError):
            judge_all(catalogue, project.library.with_tests())
    for election in (one for one in catalogue.elections if one.year == year):
        with suppress(HindsightError):
            _ = catalogue.of_record(election).analysis.joint_control


def _for_comparison(catalogue: Catalogue, office: str, names: tuple[str, ...]) -> Iterator[Callable[[], object]]:
    """An election that has been held is backtested before its count comes in, so that the count refits nothing."""
    forecaster, comparison = catalogue.forecaster, catalogue.comparisons[office]
    for election in (election for election in catalogue.counts.opened if election.office == office):
        if (election.is_held and election in catalogue.elections) or catalogue.counts.is_settled(election):
            yield from (partial(forecaster.forecast, election, name) for name in names)
            if comparison.names and comparison.leaves_one_out:
                yield from (partial(forecaster.left_out, election, name) for name in names)
    yield from (partial(comparison.long_left_out, name) for name in names if name in LONG_LEFT_OUT)
    for election in () if OFFICES[office].one_ticket else catalogue.of_office(office):
        yield from _for_election(catalogue, election)
    # The track record and the method page also draw on past elections that have no pages here.
    for election in catalogue.counts.past(office) if DEFAULT_MODEL in names and office in catalogue.offices else ():
        if election not in catalogue.elections:
            yield from _for_record(catalogue, election)


def _for_election(catalogue: Catalogue, election: Election) -> Iterator[Callable[[], object]]:
    forecaster, is_settled = catalogue.forecaster, catalogue.counts.is_settled(election)
    yield lambda: catalogue.of_record(election).analysis.polls
    if not catalogue.is_live(election):  # nothing scores them yet, and tomorrow's will differ
        yield lambda: catalogue.of_record(election).analysis.baselines
    if election.is_held or is_settled:
        yield lambda: catalogue.of_record(election).analysis.post_mortem.setting
    if is_settled:
        yield lambda: catalogue.of_record(election).analysis.surprise
    if not election.is_held:
        yield lambda: catalogue.of_record(election).campaign.days
        yield lambda: catalogue.of_record(election).campaign.match_ups
    yield lambda: catalogue.of_record(election).campaign.night
    yield lambda: what_if_map(catalogue.of_record(election))
    yield from (
        partial(catalogue.scenario, election, name) for name in catalogue.workspace.settings.scenarios_for(election)
    )
    is_latest = election == catalogue.last_forecastable(election.office)
    if is_latest or (election.rules.one_ticket and forecaster.can_forecast(election)):
        yield partial(forecaster.learned, election)
    if is_settled and forecaster.can_forecast(election):
        yield from _for_record(catalogue, election)


def _for_record(catalogue: Catalogue, election: Election) -> Iterator[Callable[[], object]]:
    if not catalogue.sources.is_embedded:
        yield partial(catalogue.forecaster.at_horizons, election)
    yield partial(replayed, catalogue, election)
