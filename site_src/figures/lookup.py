"""How a sentence looks up a live value by name, and the scores that many kinds of value share."""

from collections.abc import Callable
from typing import Any

from jinja2 import StrictUndefined

from forecast.errors import HindsightError, UnavailableError, suggest
from forecast.scoring import Scores
from site_src.project.need import need
from site_src.project.words import Races, fixed, percent, signed


class Absent(StrictUndefined):
    """A value that this forecast or count does not have: false in a condition, and an error in any other use."""

    __slots__ = ()
    __abs__ = __round__ = __index__ = __format__ = StrictUndefined._fail_with_undefined_error

    @classmethod
    def because(cls, why: str) -> Absent:
        return cls(hint=why, exc=UnavailableError)  # type: ignore[arg-type]

    def __bool__(self) -> bool:  # type: ignore[override]
        return False


class Values:
    """Computes a value when it is asked for."""

    def __init__(self, table: dict[str, Callable[..., Any]], *about: Any, text: object = None) -> None:
        self._table, self._about, self._text = table, about, text

    def __getattr__(self, name: str) -> Any:
        if name.startswith(("_", "jinja_")):
            raise AttributeError(name)
        if name not in self._table:
            raise HindsightError(f"'{name}' is not a value. {suggest(name, self._table)}")
        try:
            return self._table[name](*self._about)
        except UnavailableError as error:
            return Absent.because(f"'{name}': {error}")

    def __str__(self) -> str:
        if self._text is None:
            raise HindsightError(f"say which value to show, after a dot. {suggest('', self._table)}")
        return str(self._text)


def show_needed(value: Any, show: Callable[..., Any], *places: int) -> Any:
    return show(need(value, "a figure that this forecast or count does not have"), *places)


def score_values(scores_of: Callable[[Any], Scores]) -> dict[str, Callable[[Any], Any]]:
    return {
        "races": lambda s: scores_of(s).races,
        "called": lambda s: scores_of(s).called,
        "rmse": lambda s: show_needed(scores_of(s).rmse, fixed, 2),
        "mae": lambda s: show_needed(scores_of(s).mae, fixed, 2),
        "bias": lambda s: show_needed(scores_of(s).bias, signed),
        "brier": lambda s: show_needed(scores_of(s).brier, fixed, 4),
        "dem_brier": lambda s: show_needed(scores_of(s).dem_brier, fixed, 4),
        "coverage": lambda s: show_needed(scores_of(s).coverage, percent),
        "wide_coverage": lambda s: show_needed(scores_of(s).wide_coverage, percent),
        "missed": lambda s: Races(scores_of(s).missed),
    }


SCORE_VALUES = score_values(lambda scores: scores)
