"""`poll-average`: each race's own poll average. A race without polls swings as the polled ones do."""

import numpy as np

from forecast.data.view import View
from forecast.elections.places import NATION
from forecast.models import last_result
from forecast.predictors.estimate import Estimate
from forecast.predictors.history import shares_in
from forecast.predictors.poll_average import poll_averages, simple_averages
from forecast.predictors.poll_evidence import poll_evidence
from forecast.predictors.swings import swing_covariance, unknown_district_variance


def estimate(view: View, simple: bool = False) -> Estimate:
    baseline, averages = last_result.estimate(view), poll_averages(view).races
    if averages.empty:
        return baseline
    if simple:
        averages = averages.assign(share=simple_averages(view))
    evidence, races = poll_evidence(view), view.election.races
    [(label, last)] = baseline.steps.items()
    # Each race reads its own average or, lacking one, the mean of all of them, the nation's included.
    own = np.array([[race == place for place in evidence.places] for race in races], dtype=float)
    polled = np.isin(races, evidence.places)
    reading = np.where(polled[:, None], own, 1 / len(evidence.places))
    last_where_polled = shares_in(view, view.election.previous.year, [*races, NATION])[evidence.places].to_numpy()
    shares = last + reading @ (averages.share[evidence.places].to_numpy() - last_where_polled)
    unseen_swing = swing_covariance(view) + np.diag(unknown_district_variance(view))
    covariance = reading @ evidence.covariance @ reading.T + unseen_swing * np.outer(~polled, ~polled)
    return Estimate({label: last, "Polls": shares}, covariance, averages)
