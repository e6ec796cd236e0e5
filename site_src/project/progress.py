"""Show that slow work is under way, and say afterwards where the time went."""

import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

lazy from rich.console import Console
lazy from rich.progress import Progress

from site_src.project.report import say

QUIET_SECONDS = 1.0  # quicker work shows nothing
LOG_SECONDS = 10.0


@contextmanager
def progress(doing: str, total: int | None = None, done: Callable[[], int] = lambda: 0) -> Iterator[None]:
    """A bar on a terminal; in a log, a line now and then."""
    over = threading.Event()

    def show() -> None:
        if over.wait(QUIET_SECONDS):
            return
        if sys.stderr.isatty():
            with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
                task = bar.add_task(doing, total=total)
                while not over.wait(0.1):
                    bar.update(task, completed=done())
            return
        while True:
            say(f"{doing}..." + (f" {done()} of {total}" if total else ""))
            if over.wait(LOG_SECONDS):
                return

    thread = threading.Thread(target=show, daemon=True)
    thread.start()
    try:
        yield
    finally:
        over.set()
        thread.join()


class Stopwatch:
    def __init__(self) -> None:
        self._last = time.perf_counter()
        self._laps: dict[str, float] = {}

    @contextmanager
    def stage(self, name: str) -> Iterator[None]:
        """It is charged with all the time since the one before it ended."""
        yield
        before, self._last = self._last, time.perf_counter()
        self._laps[name] = self._last - before

    def __str__(self) -> str:
        total = sum(self._laps.values())
        places = 1 if total >= 10 else 2
        parts = ", ".join(f"{name} {seconds:.{places}f}" for name, seconds in self._laps.items())
        return f"{total:.{places}f} s ({parts})"
