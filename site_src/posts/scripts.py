"""Run an author's script, unless it and all that it read are as they were last time."""

import ast
import inspect
import random
import sys
import traceback
import warnings
from annotationlib import Format
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from typing import Any, NamedTuple

lazy import numpy as np

from forecast.errors import HindsightError, InputError, UnavailableError, located
from site_src.cache.dependencies import Answers
from site_src.cache.workspace import Workspace
from site_src.posts import vega_data
from site_src.posts.context import Project
from site_src.posts.tracing import ELSEWHERE, is_the_authors, tracing
from site_src.project.digests import digest
from site_src.project.report import Message
lazy from forecast.models.author_code import new_module

LAST_VALUE = "__last__"  # where a script's names hold its last line's value, which a notebook would show
_MODULE = "hindsight_script"


class _Run(NamedTuple):
    value: Any
    lacked: str  # what the site does not have yet, if that stopped it
    answers: Answers
    messages: list[Message]


def run_script[T](path: Path, given: object, use: Callable[[dict[str, Any]], T], project: Project) -> T:
    """`use` makes a plain value of the script's names. `given` is all that it adds, other than by a dependency."""
    workspace = project.workspace
    key = digest(project.setting, "script", str(path.absolute()), given)
    run = workspace.cache.get(key)
    if run is None or not workspace.dependencies.still(run.answers):
        project.catalogue.forget()  # or the script could use results without reading them
        workspace.cache.put(key, run := _run(path, use, workspace))
    workspace.dependencies.note(run.answers)  # the post rests on whatever the script read
    for kind, text in run.messages:
        (workspace.report.warn if kind == "warning" else workspace.report.note)(text)
    if run.lacked:
        raise UnavailableError(run.lacked)
    return run.value


def parameters_of(function: Callable[..., Any]) -> Mapping[str, inspect.Parameter]:
    """Its annotations are not evaluated, since they may name what is imported only for a type checker."""
    return inspect.signature(function, annotation_format=Format.STRING).parameters


def _run(path: Path, use: Callable[[dict[str, Any]], object], workspace: Workspace) -> _Run:
    value, lacked = None, ""
    with workspace.dependencies.noting() as answers, workspace.report.holding() as messages:
        with tracing(path.parent, workspace.content) as read, _surroundings(path, workspace):
            try:
                value = use(_load(path))
            except UnavailableError as error:
                lacked = str(error)
            except (Exception, SystemExit) as error:  # the author's code may raise anything
                raise _at_their_line(error, path) from None
        for name in sorted(read):
            workspace.this_run() if name == ELSEWHERE else workspace.file(name)
    return _Run(value, lacked, answers, messages)


@contextmanager
def _surroundings(path: Path, workspace: Workspace) -> Iterator[None]:
    """Chance is seeded, so that a script gives the same page each time. Its warnings become the build's notes."""
    random.seed(0)
    np.random.seed(0)
    with warnings.catch_warnings(record=True) as caught, redirect_stdout(sys.stderr), vega_data.standing_in():
        yield
    for warning in caught:
        line = warning.lineno if warning.filename == str(path) else None
        workspace.report.note(located(path, line, f"{warning.category.__name__}: {warning.message}"))


def _load(path: Path) -> dict[str, Any]:
    tree = ast.parse(path.read_bytes(), str(path))
    if tree.body and isinstance(last := tree.body[-1], ast.Expr):
        tree.body[-1] = ast.copy_location(ast.Assign([ast.Name(LAST_VALUE, ast.Store())], last.value), last)
    module = new_module(_MODULE, path)
    exec(compile(ast.fix_missing_locations(tree), str(path), "exec"), vars(module))
    return vars(module)


def _at_their_line(error: BaseException, script: Path) -> BaseException:
    """The deepest line that the author wrote. A mistake in how the post calls the script has none."""
    frames = [(frame.filename, frame.lineno) for frame in traceback.extract_tb(error.__traceback__)]
    if isinstance(error, SyntaxError):
        frames.append((error.filename or str(script), error.lineno))
    own = [(Path(name), line) for name, line in frames if is_the_authors(name) and Path(name).is_file()]
    if isinstance(error, InputError) or (isinstance(error, HindsightError) and not own):
        return error
    path, line = own[-1] if own else (script, None)
    path = path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path
    return InputError(path, line, _described(error))


def _described(error: BaseException) -> str:
    if isinstance(error, HindsightError):
        return str(error)
    said = f"{type(error).__name__}: {error.msg if isinstance(error, SyntaxError) else error}".rstrip(". ")
    if isinstance(error, FileNotFoundError):
        return f'{said}. For a file beside the script, write Path(__file__).with_name("its name").'
    if isinstance(error, ModuleNotFoundError):
        return f"{said}. Install it, and add it to the site's requirements.txt."
    return said if "\n" in said else f"{said}."
