"""Run an author's Altair script, unless it, its rows and every file that it read are as they were last time."""

import json
import os
import runpy
import site
import sys
import traceback
from functools import cache
from pathlib import Path
from typing import Any

from forecast.errors import InputError
from site_src.cache.workspace import Workspace
from site_src.project.digests import FORECAST_PACKAGE, PACKAGE, all_code, digest

FILE_EVENTS = ("open", "os.listdir", "os.scandir")
UNTRACEABLE_EVENTS = ("socket.connect", "sqlite3.connect", "subprocess.Popen", "os.system")
ELSEWHERE = ""  # in place of a path, for a source whose changes cannot be seen
_reading: list[set[str]] = []


def run_script(path: Path, rows: list[dict[str, Any]], workspace: Workspace) -> dict[str, Any]:
    key = digest(all_code(), "script", str(path.absolute()), workspace.file(str(path)), rows)
    spec, read = workspace.cache.get(key) or (None, {})
    if spec is None or any(_version(name, workspace) != version for name, version in read.items()):
        spec, names = _traced(path, rows)
        workspace.cache.put(key, (spec, {name: _version(name, workspace) for name in sorted(names)}))
    return json.loads(spec)


def _version(name: str, workspace: Workspace) -> object:
    return workspace.this_run() if name == ELSEWHERE else workspace.file(name)


def _traced(path: Path, rows: list[dict[str, Any]]) -> tuple[str, set[str]]:
    import altair  # noqa: F401 (before the tracing, which need not see it load)
    import pandas as pd

    _listen()
    loaded, read = set(sys.modules), set[str]()
    _reading.append(read)
    # Python would trust its compiled copy of an author's module by timestamp and size.
    usual, sys.dont_write_bytecode = sys.dont_write_bytecode, True
    try:
        spec = json.dumps(runpy.run_path(str(path))["chart"](pd.DataFrame(rows)).to_dict())
    except Exception as error:  # the author's code may raise anything
        lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == str(path)]
        line = lines[-1] if lines else getattr(error, "lineno", None)
        problem = f"{type(error).__name__}: {error}. The file must define chart(data), which returns an Altair chart."
        raise InputError(path, line, problem) from None
    finally:
        _reading.pop()
        sys.dont_write_bytecode = usual
        # The author's own modules are loaded afresh each time, so that an edit to one is seen.
        for name in sys.modules.keys() - loaded:
            if (file := getattr(sys.modules[name], "__file__", None)) and _is_the_authors(file):
                read.add(file)
                del sys.modules[name]
    return spec, {name for name in read if name == ELSEWHERE or _is_the_authors(name)}


def _is_the_authors(name: str) -> bool:
    return "__pycache__" not in name and not f"{name}{os.sep}".startswith(_libraries())


@cache
def _libraries() -> tuple[str, ...]:
    folders = (Path(os.__file__).parent, *site.getsitepackages(), site.getusersitepackages(), PACKAGE, FORECAST_PACKAGE)
    return tuple(f"{folder}{os.sep}" for folder in folders)


@cache
def _listen() -> None:
    def note(event: str, arguments: tuple[Any, ...]) -> None:
        if _reading and event in UNTRACEABLE_EVENTS:
            _reading[-1].add(ELSEWHERE)
        elif _reading and event in FILE_EVENTS and not isinstance(arguments[0], int):
            name = str(Path(os.fsdecode(arguments[0] or ".")).absolute())
            if event == "open" or name not in sys.path:  # an import lists every folder on the path
                _reading[-1].add(name)

    sys.addaudithook(note)
