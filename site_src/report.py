"""What a command tells the author. All of it goes to stderr; stdout is for data."""

import re
import sys
from collections.abc import Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")


def say(message: str) -> None:
    # Messages quote users' files, whose control characters must not drive the terminal.
    print(re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", "?", message), file=sys.stderr)


class Report:
    """Each message is said once. `--strict` fails on a warning and never on a note."""

    def __init__(self, silent: bool = False) -> None:
        self._say = (lambda message: None) if silent else say
        self.warnings: list[str] = []
        self._notes: set[str] = set()

    def warn(self, message: str) -> None:
        if message not in self.warnings:
            self.warnings.append(message)
            self._say(f"warning: {message}")

    def note(self, message: str) -> None:
        if message not in self._notes:
            self._notes.add(message)
            self._say(f"note: {message}")


def progress(items: Iterable[T], total: int, doing: str) -> Iterator[T]:
    """A bar on a terminal, and one line in a log."""
    if sys.stderr.isatty():
        from rich.console import Console
        from rich.progress import track

        yield from track(items, doing, total, console=Console(stderr=True), transient=True)
    else:
        say(f"{doing}...")
        yield from items
