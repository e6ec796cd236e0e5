import random

import numpy as np
import pytest

from forecast.elections import president
from forecast.elections.apportionment import apportioned
from forecast.elections.places import STATES
from forecast.records.forecast import Forecast, RaceForecast
from forecast.records.results import RaceResult
from forecast.scoring import Scorecard, diagnosis
from forecast.scoring.calibration import calibration


def card(races, results):
    return Scorecard(Forecast(president(2028), "test", None, races, apportioned(2028)), results)


@pytest.mark.parametrize("seed", range(10))
def test_scores_match_their_definitions(seed):
    pick = random.Random(seed)
    predicted, actual = (np.array([pick.uniform(30, 70) for _ in STATES]) for _ in range(2))
    odds = (predicted - 30) / 40
    scored = card(
        {
            race: RaceForecast(p, o, (p - 9, p + 9))
            for race, p, o in zip(STATES, predicted.tolist(), odds.tolist(), strict=True)
        },
        {race: RaceResult(a, "dem" if a > 50 else "rep") for race, a in zip(STATES, actual.tolist(), strict=True)},
    )
    scores, errors = scored.scores, predicted - actual
    expected = (np.sqrt((errors**2).mean()), abs(errors).mean(), errors.mean(), ((odds - (actual > 50)) ** 2).mean())
    assert (scores.rmse, scores.mae, scores.bias, scores.brier) == pytest.approx(expected)
    assert scores.coverage == pytest.approx((abs(errors) <= 9).mean())
    assert len(scores.missed) == ((predicted > 50) != (actual > 50)).sum()
    assert diagnosis.split_miss(scored).own_rmse == pytest.approx(errors.std())
    for groups in (diagnosis.by_region(scored), diagnosis.by_lean(scored, {}), diagnosis.by_battleground(scored)):
        assert sum(group.scores.bias * len(group.rows) for group in groups) == pytest.approx(errors.sum())
    assert sum(band.races * band.observed for band in calibration(scored.main)) == pytest.approx(
        51 - len(scores.missed)
    )


def test_a_toss_up_is_never_a_right_call():
    assert card({"PA": RaceForecast(51, 0.5)}, {"PA": RaceResult(52, "dem")}).scores.missed == ["PA"]


def test_a_lead_is_not_a_call_and_an_absent_race_is_not_zero():
    forecast = {race: RaceForecast(52, 0.8) for race in ("PA", "GA", "OH")}
    scored = card(forecast, {"PA": RaceResult(53, "dem"), "GA": RaceResult(45, provisional=True)})
    assert (scored.scores.races, scored.scores.missed, scored.scores.rmse, scored.settled_scores.rmse) == (2, [], 5, 1)
    assert scored.scores.brier == pytest.approx(0.04)
    assert (scored.seats_won("dem"), scored.seats_won("rep"), scored.seats_leading("rep")) == (19, 0, 16)
    assert scored.provisional
    assert "OH" in scored.unreported
