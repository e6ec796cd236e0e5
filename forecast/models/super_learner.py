"""`super-learner`: one regression for each kind of data, blended by how each does on elections that it has not seen."""

import numpy as np
import pandas as pd
from scipy.optimize import nnls

from forecast.data.view import View
from forecast.models import top_predictors
from forecast.models.regression import Prediction, linear, regression_estimate
from forecast.predictors.estimate import Estimate

KINDS = top_predictors.KINDS | {
    "past results": ("last_share", "second_last_share", "last_national_share", "midterm_lean")
}
FIRST_YEAR = 1980
PENALTY = 1.0
SUM_TO_ONE = 1e4  # the weight of the row that makes the blend's weights add up


def estimate(view: View) -> Estimate:
    return regression_estimate(view, predict)


def predict(train: pd.DataFrame, target: pd.DataFrame) -> Prediction:
    train = train[train.year >= FIRST_YEAR]
    unseen = np.vstack([_learners(train[train.year != year], rows) for year, rows in train.groupby("year")])
    outcome = np.concatenate([rows.share for _, rows in train.groupby("year")])
    weights = nnls(np.vstack([unseen, np.full(len(KINDS), SUM_TO_ONE)]), np.append(outcome, SUM_TO_ONE))[0]
    weights /= weights.sum()
    table = {"weight": 100 * weights, "rmse": np.sqrt(((unseen - outcome[:, None]) ** 2).mean(axis=0))}
    share = pd.Series(_learners(train, target) @ weights, target.index)
    return Prediction(share, details={"learners": pd.DataFrame(table, list(KINDS))})


def _learners(train: pd.DataFrame, target: pd.DataFrame) -> np.ndarray:
    def columns(rows: pd.DataFrame, kind: str) -> np.ndarray:
        values = rows[list(KINDS[kind])].to_numpy()
        if kind != "economy":
            return values
        # The economy is the same for every state and helps whoever is in power.
        usual = train[list(KINDS[kind])].mean().to_numpy()
        return np.column_stack([(values - usual) * rows[["party_in_power"]].to_numpy(), rows.party_in_power, rows.lean])

    outcome = train.share.to_numpy()
    return np.column_stack([linear(columns(train, kind), outcome, columns(target, kind), PENALTY) for kind in KINDS])
