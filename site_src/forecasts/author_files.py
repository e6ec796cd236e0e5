"""Read the files that site.toml or a command names: imported forecasts, and the inputs that a scenario swaps in."""

import os
from contextlib import suppress
from dataclasses import replace
from datetime import date
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from forecast.data.additions import Additions
from forecast.elections import Election
from forecast.errors import InputError, UnavailableError
from forecast.imported import from_draws
from forecast.records.forecast import Forecast, GivenDraws, RaceForecast
from forecast.run import Slate, slate_in, view_for
from forecast.simulation import controls
from forecast.sources.series import APPROVAL
from forecast.tables.account import Account
from forecast.tables.approval import read_approval
from forecast.tables.forecasts.draw_columns import holds_draws
from forecast.tables.forecasts.draws import read_draws
from forecast.tables.forecasts.reader import read_forecast
from forecast.tables.known import Known
from forecast.tables.polls.reader import read_polls
from forecast.tables.series import read_series
from site_src.cache.workspace import Workspace
from site_src.project.digests import checksum
from site_src.project.report import messages_of
from site_src.project.settings import ScenarioSettings

if TYPE_CHECKING:
    from site_src.forecasts.imports import Imports


def imported_forecast(
    imports: Imports, path: Path, election: Election, name: str, until: date | None = None
) -> tuple[Forecast, Account]:
    forecaster = imports.forecaster
    known = forecaster.inputs.known(election)
    if not holds_draws(path, election):
        return read_forecast(
            path, election, name, forecaster.seats(election), known, until, forecaster.stakes(election)
        )
    days, account = read_draws(path, election, known, until)
    slate, store = _slate(imports, election, days[-1].as_of), partial(_store, forecaster.workspace.cache.folder)
    forecast = from_draws(days, slate, known, account, store, partial(_tie_breakers, imports, election, name, account))
    return replace(forecast, model=name), account


def _day_of(imports: Imports, election: Election, as_of: date | None) -> date | None:
    """The nearest on which the election can be forecast, and by default its usual one. None if there is none."""
    if not imports.forecaster.can_forecast(election):
        return None
    day = as_of and min(max(as_of, election.previous.certified), election.day)
    try:
        return view_for(imports.forecaster.training.data, election, day).as_of
    except UnavailableError:
        return None


def _frozen_on(imports: Imports, election: Election, day: date | None) -> Forecast | None:
    """The site's own freeze of that day, if it has draws. With no day, its newest."""
    return next((one for one in reversed(imports.freezes(election)) if one.recipe and day in (one.as_of, None)), None)


def _slate(imports: Imports, election: Election, as_of: date | None) -> Slate:
    """As the site froze it on that day, or else as it was known then."""
    forecaster, day = imports.forecaster, _day_of(imports, election, as_of)
    races = forecaster.inputs.known(election).races_in(election)
    if (frozen := _frozen_on(imports, election, day)) and (day or list(frozen.races) == races):
        return Slate(election, frozen.races, frozen.seats, frozen.stakes, frozen.national, frozen.recipe)
    if day:
        return slate_in(view_for(forecaster.training.data, election, day), forecaster.options.seed)
    blanks = dict.fromkeys(races, RaceForecast(None))
    return Slate(election, blanks, forecaster.seats(election), forecaster.stakes(election))


def _tie_breakers(
    imports: Imports, election: Election, name: str, account: Account, as_of: date | None, count: int
) -> np.ndarray | None:
    """Who wins the other election, draw for draw: by the author's draws of the same name, or else by ours."""
    other = election.tie_breaker
    assert other
    if path := imports.paths.get((other, name)):
        with suppress(InputError):  # which is reported when that file is read for its own pages
            theirs = imports.read(path, other, name, as_of)
            if theirs.recipe and theirs.recipe.count == count:
                account.remark(f"A tie goes to the winner of the same row of {path.name}.")
                return controls(theirs)[1]
    day = _day_of(imports, election, as_of) if imports.forecaster.can_forecast(other) else None
    fix = "A `president` column of dem and rep can say who breaks it."
    if not day or not _day_of(imports, other, day):
        account.remark(f"A tie goes to neither party. {fix}")
        return None
    ours = _frozen_on(imports, other, day) or imports.forecaster.forecast(other, as_of=day)
    account.remark(f"A tie goes to the winner in this site's own draws of {other}. {fix}")
    return np.resize(controls(ours)[1], count)


def _store(folder: Path, packed: bytes) -> GivenDraws:
    """In the cache's folder, under their checksum."""
    path = folder / checksum(packed)
    partial_file = path.with_suffix(f".{os.getpid()}")
    partial_file.write_bytes(packed)
    partial_file.replace(path)
    return GivenDraws(path.name, path=str(path))


def swapped_inputs(workspace: Workspace, scenario: ScenarioSettings, known: Known) -> Additions:
    swapped = Additions()
    for name, relative in scenario.swap.items():
        path = workspace.content / relative
        if not workspace.file(str(path)) or not path.is_file():
            raise InputError(path, None, f"not found, but scenario '{scenario.name}' needs it. Check site.toml.")
        if name == "polls":
            swapped.polls = _told(workspace, read_polls(path, scenario.election, known))
        elif name == APPROVAL:
            swapped.approval = _told(workspace, read_approval(path))
        else:
            swapped.series[name] = _told(workspace, read_series(path, name))
    return swapped


def _told[T](workspace: Workspace, read: tuple[T, Account]) -> T:
    workspace.report.tell(*messages_of(read[1]))
    return read[0]
