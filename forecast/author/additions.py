"""Everything in a content folder that adds to the sources: results, polls and series."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from forecast.author.polls import read_polls
from forecast.author.predictors import read_predictors
from forecast.author.results import read_results
from forecast.author.series import read_approval, read_series
from forecast.author.sheet import SUFFIXES
from forecast.elections import Election
from forecast.errors import HindsightError, InputError, Warn, located
from forecast.results import Results
from forecast.series import APPROVAL, FRED_SERIES


@dataclass
class Additions:
    results: dict[Election, Results] = field(default_factory=dict)
    polls: list[dict[str, Any]] = field(default_factory=list)
    series: dict[str, list[tuple[date, float]]] = field(default_factory=dict)
    approval: list[dict[str, Any]] = field(default_factory=list)
    own: list[dict[str, Any]] = field(default_factory=list)  # the author's own predictors


def read_all_results(content: Path) -> dict[Election, Results]:
    return {election: read_results(path, election) for election, path in _by_election(content / "results").items()}


def read_polls_and_data(content: Path, warn: Warn) -> Additions:
    additions = Additions()
    for election, path in _by_election(content / "polls").items():
        additions.polls += read_polls(path, election, warn)
    for path in tables_in(content / "data"):
        if path.stem.lower() == APPROVAL:
            additions.approval += read_approval(path)
        elif path.stem.upper() in FRED_SERIES:
            additions.series[path.stem.upper()] = read_series(path, path.stem.upper())
        elif meant := get_close_matches(path.stem.upper(), [APPROVAL.upper(), *FRED_SERIES], n=1, cutoff=0.85):
            warn(located(path, None, f"is not a series that a model uses. Did you mean '{meant[0]}'?"))
        else:
            additions.own += read_predictors(path)
    return additions


def tables_in(folder: Path, also: tuple[str, ...] = ()) -> Iterator[Path]:
    """Notes, hidden files and spreadsheets' lock files are passed over. Any other file must be readable."""
    for path in sorted(folder.iterdir()) if folder.is_dir() else ():
        if path.name.startswith((".", "~$")) or path.is_dir() or path.suffix.lower() in (".md", *also):
            continue
        if path.suffix.lower() not in SUFFIXES:
            raise InputError(path, None, "is not a table that Hindsight reads. Save it as .csv or .xlsx, or move it.")
        yield path


def election_of(path: Path, name: str) -> Election:
    try:
        return Election.parse(name)
    except HindsightError as error:
        raise InputError(path, None, f"the file must be named for its election, and {error}") from None


def _by_election(folder: Path) -> dict[Election, Path]:
    paths: dict[Election, Path] = {}
    for path in tables_in(folder):
        if (first := paths.setdefault(election_of(path, path.stem), path)) != path:
            raise InputError(path, None, f"is for the same election as {first}. Keep one of the two.")
    return paths
