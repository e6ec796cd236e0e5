"""Read the files that site.toml or a command names: imported forecasts, and the inputs that a scenario swaps in."""

from pathlib import Path
from typing import TypeVar

from forecast.data.additions import Additions
from forecast.elections import Election
from forecast.errors import InputError
from forecast.records.forecast import Forecast
from forecast.sources.series import APPROVAL
from forecast.tables.account import Account
from forecast.tables.approval import read_approval
from forecast.tables.forecasts.reader import read_forecast
from forecast.tables.known import Known
from forecast.tables.polls.reader import read_polls
from forecast.tables.series import read_series
from site_src.cache.workspace import Workspace
from site_src.project.report import messages_of
from site_src.project.settings import ScenarioSettings

T = TypeVar("T")


def imported_forecast(
    workspace: Workspace, path: Path, election: Election, name: str, seats: dict[str, int], known: Known
) -> Forecast:
    return _told(workspace, read_forecast(path, election, name, seats, known))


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


def _told(workspace: Workspace, read: tuple[T, Account]) -> T:
    workspace.report.tell(*messages_of(read[1]))
    return read[0]
