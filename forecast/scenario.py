"""A what-if: the same model on changed inputs. It is apart from `what_if` so that naming one loads no pandas."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from forecast.data.additions import Additions


@dataclass(frozen=True)
class Scenario:
    shift_polls: float | Literal["last-error"] = 0  # points of share toward the Democrat
    races: tuple[str, ...] = ()  # where polls are shifted; everywhere if empty
    swing: dict[str, float] = field(default_factory=dict)  # added to the final estimate, by race or for the nation
    without: tuple[str, ...] = ()
    without_pollsters: tuple[str, ...] = ()
    swapped: Additions | None = None  # the author's files that stand in for the usual ones
