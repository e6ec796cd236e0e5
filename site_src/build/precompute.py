"""Make the forecasts that pages will ask for, in jobs that each keep related fits in one process."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

from forecast.elections import LAST_HELD_YEAR, Election
from forecast.errors import HindsightError
from forecast.models import DEFAULT_MODEL
from site_src.build.steps import StepRunner
from site_src.forecasts.catalogue import Catalogue
from site_src.forecasts.comparison import LONG_LEFT_OUT
from site_src.posts.context import Project

SLOWEST_FIRST = ("house", "binomial", "forest", "senate", "top_predictors", "state_ensemble")
Job = Election | tuple[str, tuple[str, ...]]  # what one election's pages show, or an office's backtests by some models


def precompute_forecasts(project: Project, steps: StepRunner) -> None:
    catalogue, models = project.catalogue, project.desk.settings.all_models
    if not catalogue.elections:
        return
    families: dict[str, tuple[str, tuple[str, ...]]] = {}
    for office, comparison in catalogue.comparisons.items():
        # The method page has the default model's backtests, even if no models are compared.
        for name in comparison.names or [DEFAULT_MODEL] * (office in catalogue.offices):
            family = models[name].module if office == "president" else office
            families[family] = office, (*families.get(family, (office, ()))[1], name)
    slow = [families.pop(name) for name in SLOWEST_FIRST if name in families]
    # A chamber's models share their fits, and so its elections are done with them.
    presidential = reversed(catalogue.of_office("president"))
    steps.run("forecasting", _forecast, [*slow, *presidential, *families.values()])
    # These need forecasts from several of the jobs above.
    years = sorted({election.year for election in catalogue.elections})
    steps.run("comparing forecasts", _compare, [None, *years])


def _forecast(project: Project, job: Job) -> None:
    catalogue = project.catalogue
    for ask in _for_election(catalogue, job) if isinstance(job, Election) else _for_comparison(catalogue, *job):
        with suppress(HindsightError):  # the page that needs it reports it, in its turn
            ask()


def _compare(project: Project, year: int | None) -> None:
    """Who controls what after one year's ballot or, with no year, the hypotheses."""
    from site_src.forecasts.hypotheses import judge_all

    catalogue = project.catalogue
    with suppress(HindsightError):
        if year is None:
            judge_all(catalogue, project.library.with_tests())
        else:
            _ = catalogue.of_record(next(one for one in catalogue.elections if one.year == year)).joint_control


def _for_comparison(catalogue: Catalogue, office: str, names: tuple[str, ...]) -> Iterator[Callable[[], object]]:
    """An election that has been held is backtested before its count comes in, so that the count refits nothing."""
    desk, compared = catalogue.desk, bool(catalogue.comparisons[office].names)
    for election in (election for election in desk.computable if election.office == office):
        if (election.year <= LAST_HELD_YEAR and election in catalogue.elections) or desk.is_settled(election):
            yield from (partial(desk.computed, election, name) for name in names)
            yield from (
                partial(desk.left_out, election, name) for name in names if compared and not election.is_congress
            )
    yield from (partial(catalogue.comparisons[office].long_left_out, name) for name in names if name in LONG_LEFT_OUT)
    for election in catalogue.of_office(office) if office != "president" else ():
        yield from _for_election(catalogue, election)


def _for_election(catalogue: Catalogue, election: Election) -> Iterator[Callable[[], object]]:
    from site_src.figures.what_if_map import what_if_map

    desk = catalogue.desk
    yield lambda: catalogue.of_record(election).polls
    yield lambda: catalogue.of_record(election).baselines
    if desk.is_settled(election):
        yield lambda: catalogue.of_record(election).surprise
    yield lambda: what_if_map(catalogue.of_record(election))
    yield from (partial(catalogue.scenario, election, name) for name in desk.settings.scenarios_for(election))
    if not election.is_congress and election in desk.computable:
        yield partial(desk.learned, election)
        if desk.files and desk.is_settled(election):
            yield partial(desk.at_horizons, election)
