"""What today's poll averages say about election day, and how wrong they may be."""

from typing import NamedTuple

import numpy as np

from forecast.data.view import View, per_view
from forecast.elections.places import NATION
from forecast.predictors.estimate import national_weights
from forecast.predictors.patterns import patterns
from forecast.predictors.poll_average import poll_averages
from forecast.predictors.poll_errors import daily_drift, poll_misses, stretch_predictors
from forecast.predictors.swings import DAYS_PER_TERM, swing_covariance


class Evidence(NamedTuple):
    places: list[str]  # polled races, then the nation if it is polled
    measures: np.ndarray  # places by races: the mix of races that each average measures
    shares: np.ndarray  # the averages, stretched
    covariance: np.ndarray


@per_view
def poll_evidence(view: View) -> Evidence:
    averages, races = poll_averages(view).races, view.election.races
    everywhere = [*races, NATION]
    polled = [place in averages.index for place in everywhere]
    places = [place for place in everywhere if place in averages.index]
    measures = np.vstack([np.eye(len(races)), national_weights(view)])[polled]

    misses, lean = poll_misses(view.history), stretch_predictors(view, places)
    on_the_eve = misses.covariance(patterns(view, places), lean) + np.diag(averages.variance[places])
    per_day = daily_drift(view.history) + measures @ swing_covariance(view) @ measures.T / DAYS_PER_TERM
    shares = averages.share[places].to_numpy() + misses.predict(lean)
    return Evidence(places, measures, shares, on_the_eve + per_day * max(view.days_left - 1, 0))
