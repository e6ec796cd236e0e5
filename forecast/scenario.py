"""A what-if: the same model on changed inputs."""

from dataclasses import dataclass, field
from typing import Literal

from forecast.data.additions import Additions


@dataclass(frozen=True)
class Scenario:
    shift_polls: float | Literal["last-error"] = 0  # points of share toward the Democrat
    races: tuple[str, ...] = ()  # where polls are shifted; everywhere if empty
    swing: dict[str, float] = field(default_factory=dict)  # added to the final estimate, by race or for the nation
    without: tuple[str, ...] = ()
    without_pollsters: tuple[str, ...] = ()
    swapped: Additions = field(default_factory=Additions)
