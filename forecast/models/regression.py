"""From a regression on the state table to an `Estimate`: districts, and uncertainty from its own earlier misses."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from forecast.data.view import View, per_view
from forecast.elections import president
from forecast.elections.places import is_district, state_of
from forecast.predictors.estimate import Estimate
from forecast.predictors.history import past_shares, shares_in
from forecast.predictors.learning import Learned, Lesson, learn, recency
from forecast.predictors.patterns import patterns
from forecast.predictors.poll_average import poll_averages
from forecast.predictors.poll_errors import HALF_LIFE_YEARS, daily_drift
from forecast.predictors.state_table import predictors, training
from forecast.predictors.swings import DAYS_PER_TERM, lean_swings, swing_covariance
from forecast.records.forecast import TurnoutRecipe

FIRST_GRADED_YEAR = 2000  # before this a model has about as many coefficients as elections to learn from
SPREAD_PRIORS = {"national": 2.0, "regional": 1.0, "demographic": 1.0, "state": 2.0}
VALIDATION_ELECTIONS = 2


@dataclass(frozen=True)
class Prediction:
    share: pd.Series  # by state
    party_shares: pd.DataFrame | None = None
    turnout: TurnoutRecipe | None = None
    details: dict[str, pd.DataFrame] = field(default_factory=dict)


Predict = Callable[..., Prediction]  # (earlier elections, this one, **options)


def regression_estimate(view: View, predict: Predict, own_errors: bool = True, **options: Any) -> Estimate:
    """A district takes its state's forecast plus the gap between the two last time."""
    chosen = tuple(sorted(options.items()))
    made, races = _fitted(view, predict, chosen), view.election.races
    last = shares_in(view, view.election.previous.year, races)
    states = [state_of(race) for race in races]
    shares = made.share[states].to_numpy() + last.to_numpy() - last[states].to_numpy()
    covariance = None
    if own_errors and not view.sees_later:
        misses = _misses(view.history, predict, chosen)
        covariance = misses.covariance(patterns(view, races), np.zeros((len(races), 0)))
        covariance += np.diag(
            [is_district(race) * lean_swings(view.history).spreads["district"] ** 2 for race in races]
        )
        covariance += (daily_drift(view.history) + swing_covariance(view) / DAYS_PER_TERM) * max(view.days_left - 1, 0)
    steps = {f"Result in {view.election.previous.year}": last.to_numpy(), "The model": shares}
    return Estimate(steps, covariance, poll_averages(view).races, made.party_shares, made.turnout, made.details)


@per_view
def _fitted(view: View, predict: Predict, options: tuple[tuple[str, Any], ...]) -> Prediction:
    def fit() -> Prediction:
        return predict(training(view.history), predictors(view), **dict(options))

    made = view.keep((predict.__module__, predict.__name__, options), fit)
    return Prediction(made.share.clip(0, 100), made.party_shares, made.turnout, made.details)


@per_view
def _misses(history: View, predict: Predict, options: tuple[tuple[str, Any], ...]) -> Learned:
    lessons = []
    for year, distance in history.lessons(FIRST_GRADED_YEAR).items():
        eve = history.eve_of(president(year))
        errors = (past_shares(history).loc[year] - _fitted(eve, predict, options).share).dropna()
        nothing = np.zeros((len(errors), 0))
        weight = recency(distance, HALF_LIFE_YEARS)
        lessons.append(
            Lesson(errors.to_numpy(), nothing, patterns(eve, list(errors.index)), nothing.sum(axis=1), weight)
        )
    return learn(lessons, {}, SPREAD_PRIORS)


def best_setting[T](
    train: pd.DataFrame, settings: Sequence[T], shares: Callable[[pd.DataFrame, pd.DataFrame], np.ndarray]
) -> int:
    """The index of the setting that best predicts the last training elections from the ones before them.

    `shares` gives states by settings. With too few elections to tell, the first setting is used.
    """
    errors = np.zeros(len(settings))
    for year in sorted(train.year.unique())[2:][-VALIDATION_ELECTIONS:]:
        held = train[train.year == year].set_index("state")
        errors += ((shares(train[train.year < year], held).clip(0, 100) - held[["share"]].to_numpy()) ** 2).sum(axis=0)
    return int(errors.argmin())


def standardised(train: np.ndarray, target: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Both on the training rows' scale. What is missing takes the training mean, and a constant column is zero."""
    known = np.isfinite(train)
    counts = np.maximum(known.sum(axis=0), 1)
    mean = np.where(known, train, 0).sum(axis=0) / counts
    spread = np.sqrt((np.where(known, train - mean, 0) ** 2).sum(axis=0) / counts)
    spread = np.where(spread > 1e-9, spread, np.inf)
    return np.nan_to_num((train - mean) / spread), np.nan_to_num((target - mean) / spread)


def linear(train: np.ndarray, outcome: np.ndarray, target: np.ndarray, penalty: float = 0) -> np.ndarray:
    """Least squares with an intercept, and a ridge penalty on standardised columns. It copes with collinearity."""
    x, new = standardised(train, target)
    gram = x.T @ x + penalty * np.eye(x.shape[1])
    return outcome.mean() + new @ np.linalg.lstsq(gram, x.T @ (outcome - outcome.mean()), rcond=1e-10)[0]
