"""The odds of each way of sharing the offices on one ballot. Their draws share their national and regional errors."""

from collections import Counter

import numpy as np

from forecast.records.forecast import Forecast
from forecast.simulation import controls, draw

SIDES = {1: "dem", -1: "rep", 0: "neither"}


def joint_control(forecasts: list[Forecast]) -> list[tuple[dict[str, str], float]]:
    """Each outcome, as the winner by office, with its odds; likeliest first. All need the same seed and draws."""
    winners: dict[str, np.ndarray] = {}
    for forecast in sorted(forecasts, key=lambda entry: entry.election.is_congress):  # the Vice President comes first
        assert forecast.recipe
        winners[forecast.election.office] = controls(forecast, draw(forecast.recipe), winners.get("president"))[1]
    counts = Counter(zip(*(column.tolist() for column in winners.values()), strict=True))
    return [
        (dict(zip(winners, map(SIDES.__getitem__, outcome), strict=True)), count / counts.total())
        for outcome, count in sorted(counts.items(), key=lambda item: (-item[1], item[0]))
    ]
