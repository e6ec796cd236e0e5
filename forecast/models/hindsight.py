"""`hindsight`: a prior from past results and fundamentals, updated by every poll average at once.

Prior and polls both err in shared patterns, so a poll of one state also moves the states that are like it.
"""

import numpy as np
import pandas as pd

from forecast.data.view import View
from forecast.elections.places import NATION
from forecast.predictors.estimate import Estimate, national_weights
from forecast.predictors.fundamentals import national_prior
from forecast.predictors.history import shares_in
from forecast.predictors.poll_average import poll_averages
from forecast.predictors.poll_evidence import poll_evidence
from forecast.predictors.swings import lean_swings, swing_covariance, swing_predictors, unknown_district_variance


def estimate(view: View) -> Estimate:
    races, last_year, weights = view.election.races, view.election.previous.year, national_weights(view)
    last = shares_in(view, last_year, races).to_numpy()
    moves = lean_swings(view.history).predict(swing_predictors(view).to_numpy())
    moved = last + moves - weights @ moves
    national_share, national_variance = national_prior(view)
    prior = moved + national_share - weights @ moved
    covariance = national_variance + swing_covariance(view) + np.diag(unknown_district_variance(view))
    steps = {f"Result in {last_year}": last, "Trend and home state": moved, "Approval and economy": prior}

    evidence = poll_evidence(view)
    if not evidence.places:
        return Estimate(steps, covariance)
    cross = covariance @ evidence.measures.T
    total = evidence.measures @ cross + evidence.covariance

    def updated_by(*places: str, start: np.ndarray = prior) -> np.ndarray:
        surprise = evidence.shares - evidence.measures @ start
        rows = [row for row, place in enumerate(evidence.places) if place in places]
        return start + cross[:, rows] @ np.linalg.solve(total[np.ix_(rows, rows)], surprise[rows])

    steps |= {
        "National polls": updated_by(NATION),
        "Own polls": np.array([updated_by(NATION, race)[row] for row, race in enumerate(races)]),
        "Polls elsewhere": updated_by(*evidence.places),
    }
    without = {
        "Trend and home state": updated_by(*evidence.places, start=last + national_share - weights @ last),
        "Approval and economy": updated_by(*evidence.places, start=moved),
        "National polls": updated_by(*(place for place in evidence.places if place != NATION)),
        "Polls of other states": steps["Own polls"],
        "All state polls": steps["National polls"],
        "All polls": prior,
    }
    details = {"without": pd.DataFrame(without, races).clip(0, 100).T}
    posterior = covariance - cross @ np.linalg.solve(total, cross.T)
    return Estimate(steps, posterior, poll_averages(view).races, details=details)
