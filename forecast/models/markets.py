"""`hindsight-markets`: the default model, moved halfway toward the betting price where that price says something."""

from dataclasses import replace

import numpy as np
from scipy import stats

from forecast.data.view import View
from forecast.models import hindsight
from forecast.predictors.estimate import Estimate

MARKET_WEIGHT = 0.5  # a stated prior: there is no earlier election with prices to learn it from
LONGEST_ODDS = 0.1  # beyond this a price reflects the cost of tying up money more than the race


def estimate(view: View) -> Estimate:
    base, races = hindsight.estimate(view), view.election.races
    assert base.covariance is not None
    prices = view.table("markets").query("year == @view.election.year").drop_duplicates("race", keep="last")
    odds = prices.set_index("race").odds.reindex(races).to_numpy()
    shares = list(base.steps.values())[-1]
    implied = 50 + np.sqrt(np.diag(base.covariance)) * stats.norm.ppf(odds)
    telling = (odds > LONGEST_ODDS) & (odds < 1 - LONGEST_ODDS)
    moved = np.where(telling, shares + MARKET_WEIGHT * (implied - shares), shares)
    return replace(base, steps=base.steps | {"Betting markets": moved})
