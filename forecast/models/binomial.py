"""`binomial-incumbency` and `binomial-party`: each side's votes out of those eligible, then a simulation of voters."""

from typing import Any

import numpy as np
import pandas as pd
from scipy.special import logit
from statsmodels.genmod.families import Binomial
from statsmodels.genmod.generalized_linear_model import GLM

from forecast.data.shapes import two_party
from forecast.data.view import View
from forecast.models.regression import Prediction, regression_estimate
from forecast.predictors.estimate import Estimate
from forecast.predictors.variables import PREDICTORS
from forecast.records.forecast import TurnoutRecipe

ELIGIBLE_SPREAD_FACTOR = 1.5
SIDES = {"party": ("Democrat", "Republican"), "incumbency": ("Incumbent", "Challenger")}
CONTROLS = {"party": "party in power", "incumbency": "is the Democrat"}


def estimate(view: View, correlated: bool = False, **options: Any) -> Estimate:
    return regression_estimate(view, predict, own_errors=correlated, **options)


def predict(
    train: pd.DataFrame, target: pd.DataFrame, sides: str, extra: tuple[str, ...] = (), shared_turnout: bool = False
) -> Prediction:
    train = train[train.polled == 1].dropna(subset=["eligible", "dem", "rep"])
    target = target.reset_index()
    chance, variance, coefficients, fit, surges = {}, {}, {}, {}, []
    for side, name in zip((1, -1), SIDES[sides], strict=True):
        columns, is_dem = _columns(train, sides, side, extra)
        new, target_is_dem = _columns(target, sides, side, extra)
        means = columns.mean().fillna(0)
        columns, new = columns.fillna(means), new.fillna(means)
        known = pd.get_dummies(train.state, dtype=float)
        votes = train.dem.where(is_dem, train.rep)
        glm = GLM(np.column_stack([votes, train.eligible - votes]), np.column_stack([columns, known]), Binomial()).fit()

        # A state that was never polled has no effect of its own, and takes the mean one.
        states = pd.get_dummies(target.state, dtype=float).reindex(columns=known.columns, fill_value=0.0)
        states[states.sum(axis=1) == 0] = 1 / states.shape[1]
        predicted = glm.get_prediction(np.column_stack([new, states]))
        party = "dem" if target_is_dem.iloc[0] else "rep"
        chance[party], variance[party] = (
            predicted.predicted_mean.clip(1e-4, 1 - 1e-4),
            predicted.var_pred_mean.clip(1e-12),
        )
        coefficients[name] = pd.Series(glm.params[: columns.shape[1]], columns.columns)
        fit[name] = {"null deviance": glm.null_deviance, "residual deviance": glm.deviance}
        surges.append((logit(votes / train.eligible) - logit(glm.fittedvalues)).groupby(train.year).mean())

    turnout = TurnoutRecipe(
        states=list(target.state),
        eligible=target.last_eligible.round().tolist(),
        eligible_spread=(ELIGIBLE_SPREAD_FACTOR * target.eligible_spread.fillna(0)).round().tolist(),
        chance=list(zip(*(chance[party].round(8).tolist() for party in ("dem", "rep")), strict=True)),
        chance_variance=list(zip(*(variance[party].round(14).tolist() for party in ("dem", "rep")), strict=True)),
        # Only the gap between the two sides' surges moves a share.
        party_shock=round(float((surges[0] - surges[1]).std() / np.sqrt(2)), 6) if shared_turnout else 0,
    )
    share = pd.Series(two_party(chance["dem"], chance["rep"]), list(target.state))
    return Prediction(
        share, turnout=turnout, details={"coefficients": pd.DataFrame(coefficients), "deviance": pd.DataFrame(fit).T}
    )


def _columns(rows: pd.DataFrame, sides: str, side: int, extra: tuple[str, ...]) -> tuple[pd.DataFrame, pd.Series]:
    """One side's predictors, and whether that side is the Democrat in each row."""
    is_dem = side * (rows.party_in_power if sides == "incumbency" else rows.party_in_power.abs()) > 0
    sign = np.where(is_dem, 1, -1)
    columns = {
        "poll_share": rows.dem_poll.where(is_dem, rows.rep_poll),
        **{name: rows[name] for name in ("q2_gdp_growth", "q2_state_income_growth")},
        CONTROLS[sides]: is_dem if sides == "incumbency" else sign * rows.party_in_power > 0,
        **{name: sign * rows[name] for name in extra},
    }
    return pd.DataFrame(columns).astype(float).rename(columns=PREDICTORS), is_dem
