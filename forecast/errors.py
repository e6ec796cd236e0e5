"""Failures that the user can fix. The command line prints them without a traceback."""

from collections.abc import Callable, Iterable
from difflib import get_close_matches
from pathlib import Path

Warn = Callable[[str], None]


class HindsightError(ValueError):
    """A mistake in what was asked for or supplied."""


class InputError(HindsightError):
    """A mistake at a known place in one of the author's files."""

    def __init__(self, path: Path, line: int | None, problem: str) -> None:
        super().__init__(located(path, line, problem))


class SourceError(HindsightError):
    """A pinned source is missing, damaged or cannot be downloaded."""


class UnavailableError(HindsightError):
    """A valid request whose input this site does not have, such as a scorecard before any result."""


def located(path: Path, line: int | None, problem: str) -> str:
    return f"{path}, line {line}: {problem}" if line else f"{path}: {problem}"


def suggest(given: str, valid: Iterable[str]) -> str:
    """The fix for a mistyped name: the nearest valid one, or else the choices."""
    names = list(valid)
    folded = {name.casefold(): name for name in names}
    if nearest := get_close_matches(given.casefold(), folded, n=1):
        return f"Did you mean '{folded[nearest[0]]}'?"
    return f"Choose from: {', '.join(names[:40])}{', ...' if len(names) > 40 else ''}."
