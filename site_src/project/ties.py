"""When two numbers differ by enough for a sentence to say so. They are compared as printed, so a reader can check."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

Standing = Literal["better", "level", "worse"]


class Measure(NamedTuple):
    places: int
    least_gap: float  # anything closer is a tie


MEASURES = {"rmse": Measure(2, 0.05), "brier": Measure(4, 0.001), "missed": Measure(0, 1)}
TIE_RULE = (
    f"Errors less than {MEASURES['rmse'].least_gap} apart are a tie, as are Brier scores less than "
    f"{MEASURES['brier'].least_gap} apart."
)


def standing(score: float, other: float, measure: str = "rmse") -> Standing:
    """Of the first score. Lower is better."""
    places, least_gap = MEASURES[measure]
    gap = round(round(score, places) - round(other, places), places)
    return "level" if abs(gap) < least_gap else "better" if gap < 0 else "worse"


def largest[K](values: Mapping[K, float], places: int) -> list[K]:
    """All that print as the largest does."""
    top = max(round(value, places) for value in values.values())
    return [key for key, value in values.items() if round(value, places) == top]
