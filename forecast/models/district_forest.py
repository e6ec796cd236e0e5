"""`district-forest`: a random forest on fundamentals, blended with each race's poll average."""

from functools import partial
from typing import NamedTuple

import numpy as np
import pandas as pd
lazy from sklearn.ensemble import RandomForestRegressor  # slow to import, and the Senate and governors need none

from forecast.data.view import View, kept_per_view, per_view
from forecast.memo import last_calls
from forecast.models.seat_errors import RACE_DRIFT_VARIANCE_PER_DAY, Misses, learn_misses, oddness, seat_estimate
from forecast.predictors.estimate import Estimate
from forecast.predictors.poll_average import poll_averages
from forecast.predictors.seat_table import candidate_traits, earlier_eves, seats

TREES = 150
INPUTS = {
    "money": "share of all money",
    "small_money": "share of money from individuals",
    "ideology": "incumbent’s ideology",
    "scandal": "scandal",
    "freshman": "freshman",
    "incumbent": "incumbent or open seat",
    "redrawn": "redrawn lines",
    "last_share": "last result",
    "last_swing": "last swing",
    "edge": "incumbent’s last result",
    "lean": "partisan lean",
    "midterm": "midterm",
    "party_in_power": "President’s party",
    "generic": "generic ballot",
    "rating": "expert ratings",
}
MONEY = ("money", "small_money")
SPREAD_PRIORS = {"national": 2.0, "incumbency": 0.7, "own": 1.0}
POLL_FLOOR = 2.0  # points of error in a race's polls that more polls do not remove


class Blend(NamedTuple):
    forest: pd.Series
    share: pd.Series
    variance: pd.Series
    importance: pd.DataFrame


def estimate(view: View, money: bool = True) -> Estimate:
    without = () if money else MONEY
    blend = _blend(view, without)
    spreads = _spreads(view.history, without)
    steps = {"Presidential lean": 50 + seats(view).lean, "The forest": blend.forest, "Polls": blend.share}
    return seat_estimate(view, steps, spreads, spreads["own"] ** 2 * blend.variance, importance=blend.importance)


def beyond_the_tide(view: View) -> pd.Series | None:
    """Shares from a forest that learns only how races differ from their lean and that year's tide.

    It can then follow a wave larger than any that it has seen. It has no money or ideology, which may hold later
    knowledge. None in the first year of the data.
    """
    return _blend(view, (*MONEY, "ideology", "generic"), True).share if earlier_eves(view.history) else None


@per_view
def _inputs(view: View) -> pd.DataFrame:
    table = seats(view).join(candidate_traits(view))
    if table.rating.notna().any():  # a race that the raters do not list is one that they think safe
        favoured = 3 * np.sign(table.incumbent.where(table.incumbent != 0, table.lean))
        table = table.assign(rating=table.rating.fillna(favoured))
    return table[list(INPUTS)].astype(float)


def _blend(view: View, without: tuple[str, ...], relative: bool = False) -> Blend:
    """The forest is grown on the inputs that this day has, since it cannot lean on one that is missing."""
    return _blend_of(view, tuple(_inputs(view).drop(columns=list(without)).dropna(axis=1, how="all")), relative)


def _tide(view: View) -> pd.Series:
    return seats(view).generic + seats(view).lean


@last_calls(3)  # the days of one campaign share a forest
def _grown(x: np.ndarray, outcome: np.ndarray) -> tuple[RandomForestRegressor, float]:
    """With its mean squared error on rows that a tree did not see."""
    forest = RandomForestRegressor(TREES, max_features=0.5, min_samples_leaf=2, oob_score=True, random_state=0)
    return forest.fit(x, outcome), ((forest.oob_prediction_ - outcome) ** 2).mean()


def _forest(history: View, inputs: tuple[str, ...], relative: bool) -> tuple[RandomForestRegressor, float]:
    earlier = {eve: shares for eve, (shares, _) in earlier_eves(history).items()}
    train = pd.concat(_inputs(eve).loc[shares.index, list(inputs)] for eve, shares in earlier.items())
    if relative:
        earlier = {
            eve: (beyond := shares - _tide(eve)[shares.index]) - beyond.mean() for eve, shares in earlier.items()
        }
    return _grown(train.to_numpy(), np.concatenate(list(earlier.values())))


@kept_per_view
def _blend_of(view: View, inputs: tuple[str, ...], relative: bool) -> Blend:
    now, grow = _inputs(view)[list(inputs)], partial(_forest, view.history, inputs, relative)
    # A forest is large, and worth keeping only for a campaign that is still to be forecast every day.
    forest, error = grow() if view.election.is_held else view.history.keep(("forest", inputs, relative), grow)
    fundamentals = pd.Series(forest.predict(now.to_numpy()), now.index) + (_tide(view) if relative else 0)

    # More, larger and newer polls shrink the average's variance, and so does the approach of election day.
    own = error + oddness(seats(view))
    averages = poll_averages(view).races.reindex(now.index)
    noise = averages.variance + POLL_FLOOR**2 + RACE_DRIFT_VARIANCE_PER_DAY * view.days_left
    weight = (own / (own + noise)).fillna(0)
    share = fundamentals + weight * (averages.share - fundamentals).fillna(0)
    importance = pd.DataFrame({"importance": 100 * forest.feature_importances_}, now.columns.map(INPUTS))
    return Blend(fundamentals, share, own * (1 - weight), importance)


@kept_per_view
def _spreads(history: View, without: tuple[str, ...]) -> dict[str, float]:
    return learn_misses(history, partial(_miss, without), {}, SPREAD_PRIORS).spreads


def _miss(without: tuple[str, ...], eve: View, shares: pd.Series) -> Misses:
    if not earlier_eves(eve.history):
        return Misses(shares.iloc[:0], seats(eve), shares, shares)
    blend = _blend(eve, without)
    return Misses(shares - blend.share, seats(eve), blend.variance, 0 * shares)
