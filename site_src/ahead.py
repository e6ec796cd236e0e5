"""Fill the cache with the slow forecasts that a build is about to ask for, on every core."""

import os
from contextlib import suppress
from functools import partial
from pathlib import Path

from forecast.elections import Election
from forecast.errors import HindsightError
from site_src.catalogue import Catalogue
from site_src.desk import Desk, NotCachedError
from site_src.parallel import in_parallel
from site_src.report import Report, progress

JOBS_PER_WORKER = 3
Job = Election | tuple[str, str]  # an election's forecasts, or an office's backtests by one model
_catalogues: dict[tuple[int, Path], Catalogue] = {}


def compute_ahead(catalogue: Catalogue) -> None:
    desk = catalogue.desk
    if not catalogue.elections:
        return
    wanted: list[Job] = [(office, name) for office, league in catalogue.leagues.items() for name in league.names]
    wanted += catalogue.elections
    jobs = [job for job in wanted if not _is_cached(catalogue, job)]
    _catalogues[os.getpid(), desk.content] = catalogue
    if jobs:
        for _ in progress(in_parallel(partial(_work, desk.content), jobs, JOBS_PER_WORKER), len(jobs), "forecasting"):
            pass


def _ask(catalogue: Catalogue, job: Job) -> None:
    if isinstance(job, tuple):
        catalogue.leagues[job[0]].entry(job[1])
        return
    subject = catalogue.of_record(job)
    _ = subject.polls, subject.card and subject.baselines
    for scenario in (entry for entry in catalogue.desk.settings.scenarios if entry.election == job):
        catalogue.scenario(job, scenario.name)


def _is_cached(catalogue: Catalogue, job: Job) -> bool:
    catalogue.desk.only_cached = True
    try:
        with suppress(HindsightError):  # the build itself reports it, in its turn
            _ask(catalogue, job)
    except NotCachedError:
        return False
    finally:
        catalogue.desk.only_cached = False
    return True


def _work(content: Path, job: Job) -> None:
    if (key := (os.getpid(), content)) not in _catalogues:
        _catalogues[key] = Catalogue(Desk(content, Report(silent=True)))
    with suppress(HindsightError):
        _ask(_catalogues[key], job)
