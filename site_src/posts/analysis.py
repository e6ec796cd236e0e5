"""Call a function of the author's from a post, with the site's forecasts and results as DataFrames."""

import inspect
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

lazy import pandas as pd

from forecast.errors import HindsightError, InputError, UnavailableError, suggest
from forecast.files.limits import MAX_ROWS
from forecast.tables.shown import read_grid
from site_src.forecasts.shown import ShownForecast
from site_src.posts.context import Project
from site_src.posts.own_rows import records
from site_src.posts.own_values import Pending, live
from site_src.posts.returned import Returned
from site_src.posts.scripts import parameters_of, run_script
from site_src.project.words import Race
lazy from site_src.api.forecast import Forecast
lazy from site_src.api.site import Site
lazy from site_src.posts.unpacking import unpacked

USUAL_FUNCTION = "analysis"


class Call(NamedTuple):
    script: Path
    function: str
    data: Path | None
    whose: dict[str, str]  # which forecast it is about
    arguments: dict[str, Any]


def analyse(call: Call, subject: Callable[[], ShownForecast], project: Project) -> Any:
    """What the function returns. That is absent while the site lacks something that it asks for."""
    call = call._replace(arguments={name: _plain(value) for name, value in call.arguments.items()})
    what = f"{call.script.name}:{call.function}"
    version = call.data and project.workspace.file(str(call.data))
    try:
        found = run_script(call.script, (call, version), lambda names: _called(call, names, subject, project), project)
    except UnavailableError as error:
        return Pending.because(f"{what}: {error}")
    return live(found, what)


def _plain(value: Any) -> Any:
    if isinstance(value, Race):
        return value.id
    if isinstance(value, list | tuple):
        return list(map(_plain, value))
    if isinstance(value, dict):
        return {_plain(key): _plain(inner) for key, inner in value.items()}
    if value is None or isinstance(value, bool | int | float | str):
        return float(value) if isinstance(value, float) else value
    raise HindsightError("an analysis can be given only numbers, text, and lists or dicts of them.")


def _called(call: Call, names: dict[str, Any], subject: Callable[[], ShownForecast], project: Project) -> Returned:
    if not callable(function := names.get(call.function)):
        own = [name for name, value in names.items() if getattr(value, "__module__", "") == names["__name__"]]
        fix = suggest(call.function, own) if own else f"Add `def {call.function}(forecast):`."
        raise HindsightError(f"{call.script.name} has no function '{call.function}'. {fix}")
    value = function(**_arguments(call, function, subject, project))
    try:
        return unpacked(value)
    except HindsightError as error:
        line = getattr(getattr(inspect.unwrap(function), "__code__", None), "co_firstlineno", None)
        raise InputError(call.script, line, f"in {call.function}(), {error}") from None


def _arguments(
    call: Call, function: Callable[..., Any], subject: Callable[[], ShownForecast], project: Project
) -> dict[str, Any]:
    """Each parameter is filled by its name."""
    offered: dict[str, Callable[[], object]] = {
        "site": lambda: Site.of(project.catalogue),
        "forecast": lambda: Forecast(subject(), lambda: project.renderer),
    } | ({"data": lambda: _frame(path)} if (path := call.data) else {})
    parameters = parameters_of(function).values()
    named = {one.name: one for one in parameters if one.kind not in (one.VAR_POSITIONAL, one.VAR_KEYWORD)}
    takes_any = any(one.kind == one.VAR_KEYWORD for one in parameters)
    for name in (
        name for name in (*call.arguments, *["data"] * bool(call.data)) if name not in named and not takes_any
    ):
        raise HindsightError(f"{call.function}() has no parameter '{name}'. Add one, or remove it from the call.")
    for name, one in named.items():
        if one.default is one.empty and name not in (*offered, *call.arguments):
            fix = (
                'Give it data="file.csv".'
                if name == "data"
                else f"Give it {name}=..., or name it forecast, site or data."
            )
            raise HindsightError(f"{call.function}() needs a value for '{name}'. {fix}")
    return {name: make() for name, make in offered.items() if name in named} | call.arguments


def _frame(path: Path) -> Any:
    frame = pd.DataFrame(records(read_grid(path, MAX_ROWS)))
    whole = [
        name for name, column in frame.select_dtypes(float).items() if ((column % 1 == 0) & (column.abs() < 1e15)).all()
    ]
    return frame.astype(dict.fromkeys(whole, int))
