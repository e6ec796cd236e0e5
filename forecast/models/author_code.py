"""Run an author's Python: repeatably, with its errors traced to its own lines, and with a record of what it read."""

import os
import random
import site
import sys
import sysconfig
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import cache
from importlib.machinery import ModuleSpec, SourceFileLoader
from importlib.util import module_from_spec
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np

from forecast.errors import HindsightError, InputError, SourceError, suggest
from forecast.models import Code

_watching: ContextVar[set[str] | None] = ContextVar("watching", default=None)


class ModelError(InputError):
    """An author's model failed, or gave something that is not a forecast."""


def new_module(name: str, file: Path) -> ModuleType:
    """Empty, and registered, since a dataclass looks its module up."""
    module = sys.modules[name] = module_from_spec(ModuleSpec(name, SourceFileLoader(name, str(file))))
    module.__file__ = str(file)
    return module


@dataclass
class Session:
    """One version of a model's code, loaded once. What it reads or reports on any call holds for all of them."""

    code: Code
    opened: set[str] = field(default_factory=set)
    passed_over: dict[str, str] = field(default_factory=dict)  # by earlier election, how it failed on it
    _function: Callable[[Any], Any] | None = None
    _modules: dict[str, ModuleType] = field(default_factory=dict)

    def call(self, view: object, doing: str) -> Any:
        with self._running(doing):
            self._function = self._function or self._load()
        with self._running(doing):  # seeded afresh, so that the first call is like any other
            return self._function(view)

    def fail(self, problem: str) -> ModelError:
        """At the line that defines the function."""
        defined = getattr(self._function, "__code__", None)
        line = defined.co_firstlineno if defined and defined.co_filename == str(self._file) else None
        return ModelError(self.code.file, line, problem)

    @property
    def _file(self) -> Path:
        return self.code.file.resolve()

    def _load(self) -> Callable[[Any], Any]:
        name = f"hindsight_model_{self._file.stem}"
        module = new_module(name, self._file)
        exec(compile(self._file.read_bytes(), self._file, "exec", dont_inherit=True), vars(module))
        if not callable(function := vars(module).get(self.code.function)):
            own = [key for key, value in vars(module).items() if getattr(value, "__module__", "") == name]
            fix = suggest(self.code.function, own) if own else f"Add `def {self.code.function}(view):`."
            raise self.fail(f"it has no function '{self.code.function}'. {fix}")
        return function

    @contextmanager
    def _running(self, doing: str) -> Iterator[None]:
        _listen()
        token = _watching.set(self.opened)
        try:
            # Standard output is for a command's data.
            with self._own_imports(), _seeded(), redirect_stdout(sys.stderr):
                yield
        except ModelError, SourceError, MemoryError:
            raise
        except (Exception, SystemExit) as error:
            raise self._traced(error, doing) from error
        finally:
            _watching.reset(token)

    @contextmanager
    def _own_imports(self) -> Iterator[None]:
        """The files beside the model can be imported, and are seen by no other version of it."""
        folder, before, writes_none = str(self._file.parent), set(sys.modules), sys.dont_write_bytecode
        sys.path.insert(0, folder)
        sys.path_importer_cache.pop(folder, None)
        sys.modules.update({name: module for name, module in self._modules.items() if name not in before})
        sys.dont_write_bytecode = True  # Python would trust it by its timestamp
        try:
            yield
        finally:
            sys.dont_write_bytecode = writes_none
            sys.path.remove(folder)
            for name in sys.modules.keys() - before:
                if _is_authors(file := getattr(sys.modules[name], "__file__", None) or ""):
                    self.opened.add(file)
                    if Path(file).is_relative_to(folder):
                        self._modules[name] = sys.modules.pop(name)

    def _traced(self, error: BaseException, doing: str) -> ModelError:
        places = [(frame.filename, frame.lineno) for frame in traceback.extract_tb(error.__traceback__)]
        said = str(error) if isinstance(error, HindsightError) else f"{type(error).__name__}: {error}"
        if isinstance(error, SyntaxError):
            places, said = [*places, (error.filename or "", error.lineno)], f"SyntaxError: {error.msg}"
        own = ((Path(file), line) for file, line in reversed(places) if _is_authors(file))
        file, line = next((place for place in own if place[0].is_relative_to(self._file.parent)), (self._file, None))
        source = file.read_text(encoding="utf-8", errors="replace").split("\n")[line - 1 : line] if line else []
        shown = self.code.file.parent / file.relative_to(self._file.parent)
        quoted = "".join(f"\n    {text.strip()[:200]}" for text in source)
        return ModelError(shown, line, f"while {doing}: {said[:1000]}{quoted}")


@cache
def session(code: Code) -> Session:
    return Session(code)


@contextmanager
def unwatched() -> Iterator[None]:
    token = _watching.set(None)
    try:
        yield
    finally:
        _watching.reset(token)


@contextmanager
def _seeded() -> Iterator[None]:
    states = random.getstate(), np.random.get_state()
    random.seed(0)
    np.random.seed(0)
    try:
        yield
    finally:
        random.setstate(states[0])
        np.random.set_state(states[1])


@cache
def _listen() -> None:
    def note(event: str, arguments: tuple[Any, ...]) -> None:
        if event not in ("open", "os.listdir", "os.scandir") or (opened := _watching.get()) is None:
            return
        is_writing = event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)
        if is_writing or not isinstance(arguments[0], str | bytes | os.PathLike):
            return
        # An import looks through folders and compiled files. The source that it settles on is noted afterwards.
        is_import = sys._getframe(1).f_code.co_filename.startswith("<frozen importlib")
        if not is_import and _is_authors(path := str(Path(os.fsdecode(arguments[0])).absolute())):
            opened.add(path)

    sys.addaudithook(note)


def _is_authors(path: str) -> bool:
    return bool(path) and not path.startswith(_not_authors())


@cache
def _not_authors() -> tuple[str, ...]:
    libraries = (sysconfig.get_path(name) for name in ("stdlib", "platstdlib", "purelib", "platlib"))
    folders = (*libraries, *site.getsitepackages(), site.getusersitepackages(), Path(__file__).parent.parent)
    return tuple(f"{folder}{os.sep}" for folder in (*folders, "/dev", "/proc", "/sys"))
