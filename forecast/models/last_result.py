"""`last-result`: every race votes as it did last time."""

import numpy as np

from forecast.data.view import View
from forecast.elections.places import NATION
from forecast.predictors.estimate import Estimate
from forecast.predictors.fundamentals import SPREAD_PRIOR
from forecast.predictors.history import past_shares, shares_in
from forecast.predictors.learning import recency
from forecast.predictors.swings import HALF_LIFE_YEARS, swing_covariance, unknown_district_variance


def estimate(view: View) -> Estimate:
    last = view.election.previous.year
    swings = past_shares(view)[NATION].diff().dropna()
    national_variance = np.average(
        [SPREAD_PRIOR["national"] ** 2, *swings**2],
        weights=[1, *(recency(last - year, HALF_LIFE_YEARS) for year in swings.index)],
    )
    return Estimate(
        {f"Result in {last}": shares_in(view, last, view.election.races).to_numpy()},
        national_variance + swing_covariance(view) + np.diag(unknown_district_variance(view)),
    )
