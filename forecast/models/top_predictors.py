"""`top-predictors`: in each state, a regression on the few predictors that best fit its own past."""

import warnings
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy import stats
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import lasso_path

from forecast.data.view import View
from forecast.models.regression import Prediction, best_setting, regression_estimate, standardised
from forecast.predictors.estimate import Estimate
from forecast.predictors.learning import recency
from forecast.predictors.variables import PREDICTORS

KINDS = {
    "polls": ("poll_share", "early_poll_share", "national_poll_share"),
    "economy": (
        "gdp_growth",
        "q2_gdp_growth",
        "income_growth",
        "inflation",
        "sentiment",
        "unemployment",
        "state_unemployment",
    ),
    "demographics": ("white", "black", "hispanic", "college"),
    "turnout and money": ("last_turnout", "dem_money", "rep_money"),
}
CANDIDATES = [name for names in KINDS.values() for name in names]
TOP = 5
FEWEST_ELECTIONS = 4  # in which a predictor must be known
HALF_LIFE_YEARS = 12
SIGNIFICANCE = 0.05


class History(NamedTuple):
    """One state. Columns are the candidates, standardised, with NaN where unknown."""

    x: np.ndarray
    share: np.ndarray
    weight: np.ndarray
    now: np.ndarray


Fit = tuple[float, list[int]]  # a share, and the columns that made it


def estimate(view: View, **options: Any) -> Estimate:
    return regression_estimate(view, predict, **options)


def predict(train: pd.DataFrame, target: pd.DataFrame, method: str = "top", weighted: bool = False) -> Prediction:
    fit_all, settings = METHODS[method]

    def fits(earlier: pd.DataFrame, now: pd.DataFrame) -> list[list[Fit]]:
        return [fit_all(history, settings) for history in _histories(earlier, now, weighted)]

    def shares(earlier: pd.DataFrame, now: pd.DataFrame) -> np.ndarray:
        return np.array([[share for share, _ in state] for state in fits(earlier, now)])

    best = best_setting(train, settings, shares) if len(settings) > 1 else 0
    chosen = dict(zip(target.index, (state[best] for state in fits(train, target)), strict=True))
    ranks = {
        state: {PREDICTORS[CANDIDATES[c]]: rank for rank, c in enumerate(fit[1], 1)} for state, fit in chosen.items()
    }
    # Within states, since that is where each regression meets them.
    within = (train[CANDIDATES] - train.groupby("state")[CANDIDATES].transform("mean")).rename(columns=PREDICTORS)
    details = {"chosen": pd.DataFrame(ranks).T, "correlation": within.corr().dropna(how="all")}
    return Prediction(pd.Series({state: fit[0] for state, fit in chosen.items()}), details=details)


def _histories(train: pd.DataFrame, target: pd.DataFrame, weighted: bool) -> list[History]:
    x, share, states = train[CANDIDATES].to_numpy(), train.share.to_numpy(), train.state.to_numpy(str)
    weight = np.array(
        [recency(abs(target.year.iloc[0] - year), HALF_LIFE_YEARS) if weighted else 1.0 for year in train.year]
    )
    histories = []
    for state, now in zip(target.index, target[CANDIDATES].to_numpy(), strict=True):
        own = states == state
        scaled, scaled_now = standardised(x[own], now)
        usable = np.isfinite(now) & (np.isfinite(x[own]).sum(axis=0) >= FEWEST_ELECTIONS) & scaled.any(axis=0)
        histories.append(
            History(np.where(np.isfinite(x[own]) & usable, scaled, np.nan), share[own], weight[own], scaled_now)
        )
    return histories


def _r_squared(x: np.ndarray, y: np.ndarray, weight: np.ndarray) -> np.ndarray:
    """Of `y` on each column alone, in the elections that have it; -1 for a column that none has."""
    w = np.isfinite(x) * weight[:, None]
    w /= np.maximum(w.sum(axis=0), 1e-12)
    dx, dy = np.nan_to_num(x) - (w * np.nan_to_num(x)).sum(axis=0), y[:, None] - w.T @ y
    spread = (w * dx**2).sum(axis=0) * (w * dy**2).sum(axis=0)
    return np.where(spread > 0, (w * dx * dy).sum(axis=0) ** 2 / np.maximum(spread, 1e-300), -1)


def _regress(history: History, columns: list[int]) -> tuple[float, np.ndarray]:
    """The prediction and the residuals, from the elections that have every column, as R's `lm` would take them."""
    x = history.x[:, columns]
    rows = np.isfinite(x).all(axis=1)
    x, y, weight = x[rows], history.share[rows], history.weight[rows]
    centre, level, root = weight @ x / weight.sum(), weight @ y / weight.sum(), np.sqrt(weight)
    x, y = x - centre, y - level
    slopes = np.linalg.lstsq(x * root[:, None], y * root, rcond=1e-7)[0]
    return level + (history.now[columns] - centre) @ slopes, y - x @ slopes


def _top(history: History, counts: tuple[float, ...]) -> list[Fit]:
    fit = _r_squared(history.x, history.share, history.weight)
    ranked = [int(column) for column in np.argsort(-fit.round(10), kind="stable") if fit[column] >= 0]
    return [(_regress(history, ranked[: int(count)])[0], ranked[: int(count)]) for count in counts]


def _significant(history: History, levels: tuple[float, ...]) -> list[Fit]:
    """Add the predictor with the smallest p-value for as long as it is significant."""
    columns: list[int] = []
    while len(columns) < TOP:
        tests, left_by_rows = {}, {}
        for column in set(np.flatnonzero(np.isfinite(history.x).any(axis=0)).tolist()) - set(columns):
            rows = np.isfinite(history.x[:, [*columns, column]]).all(axis=1)
            if (freedom := rows.sum() - len(columns) - 2) > 0:
                shared = History(history.x[rows], history.share[rows], history.weight[rows], history.now)
                if rows.tobytes() not in left_by_rows:
                    left_by_rows[rows.tobytes()] = (_regress(shared, columns)[1] ** 2).sum()
                before, after = left_by_rows[rows.tobytes()], (_regress(shared, [*columns, column])[1] ** 2).sum()
                tests[column] = ((before - after) / max(after, 1e-12) * freedom, freedom)
        p_values = stats.f.sf([f for f, _ in tests.values()], 1, [freedom for _, freedom in tests.values()])
        if not tests or p_values.min() > levels[0]:
            break
        columns.append(list(tests)[p_values.argmin()])
    return [(_regress(history, columns)[0], columns)]


def _penalised(history: History, slopes_by_penalty: np.ndarray) -> list[Fit]:
    fits = []
    for slopes in slopes_by_penalty:
        largest = [
            int(column) for column in np.argsort(-abs(slopes), kind="stable")[:TOP] if abs(slopes[column]) > 1e-9
        ]
        fits.append((history.share.mean() + history.now @ slopes, largest))
    return fits


def _ridge(history: History, penalties: tuple[float, ...]) -> list[Fit]:
    x, y = np.nan_to_num(history.x), history.share - history.share.mean()
    return _penalised(
        history, np.array([np.linalg.solve(x.T @ x + p * np.eye(x.shape[1]), x.T @ y) for p in penalties])
    )


def _lasso(history: History, penalties: tuple[float, ...]) -> list[Fit]:
    x, y = np.asfortranarray(np.nan_to_num(history.x)), history.share - history.share.mean()
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):  # near-duplicate columns trade places
        return _penalised(
            history, lasso_path(x, y, alphas=np.array(penalties), precompute=False, check_input=False)[1].T
        )


METHODS: dict[str, tuple[Callable[[History, tuple[float, ...]], list[Fit]], tuple[float, ...]]] = {
    "top": (_top, (TOP,)),
    "chosen": (_top, (1, 2, 3, 4, 5)),
    "significant": (_significant, (SIGNIFICANCE,)),
    "ridge": (_ridge, (10, 3, 1, 0.3, 0.1)),
    "lasso": (_lasso, (1, 0.5, 0.25, 0.1)),
}
