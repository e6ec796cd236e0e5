"""Look for the traits of a place that a forecast's errors followed, allowing for how many were tried."""

from collections.abc import Mapping
from dataclasses import dataclass

from forecast.records.hypothesis import FALSE_DISCOVERY_RATE
lazy from forecast.scoring.clustered import clustered_slope


@dataclass(frozen=True)
class Pattern:
    trait: str
    slope: float  # points of error as the trait rises by one
    interval: tuple[float, float]  # wide enough that those of all the traits hold together 95% of the time
    p_value: float  # that chance alone makes any of the traits look this strong
    plain_slope: float  # of an ordinary line, which takes no account of states
    explained: float  # by that line, as a fraction of the errors' variance
    races: int

    @property
    def stands_out(self) -> bool:
        return self.p_value < FALSE_DISCOVERY_RATE


def find_patterns(errors: Mapping[str, float], traits: Mapping[str, Mapping[str, float]]) -> list[Pattern]:
    """The strongest evidence first. A trait in which too few states differ is not tried."""
    slopes = {name: slope for name, values in traits.items() if (slope := clustered_slope(errors, values))}
    patterns = [
        Pattern(
            trait=name,
            slope=slope.size,
            interval=slope.interval((1 - FALSE_DISCOVERY_RATE) ** (1 / len(slopes))),  # Šidák's correction
            p_value=1 - (1 - slope.p_value) ** len(slopes),
            plain_slope=slope.plain_size,
            explained=slope.explained,
            races=len(errors.keys() & traits[name].keys()),
        )
        for name, slope in slopes.items()
    ]
    return sorted(patterns, key=lambda found: (found.p_value, -found.explained))
