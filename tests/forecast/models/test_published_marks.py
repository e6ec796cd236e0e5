"""The published methods against their published figures."""

from statistics import mean

import pytest
from support import QUICK, backtest_errors, root_mean_square

from forecast.elections import president
from forecast.run import run
from forecast.scoring import Scorecard, diagnosis


def test_the_district_forest(as_shipped, real_data):
    assert abs(backtest_errors(as_shipped, real_data, "house", "district-forest", 2018)).mean() < 3
    score = as_shipped.score("house-2018", "--model", "district-forest")
    assert len(score["missed"]) <= 0.03 * score["called"]


def test_the_forest(as_shipped):
    score = as_shipped.score("president-2020", "--model", "forest")
    assert score["rmse"] == pytest.approx(2.84, abs=0.5)
    assert len(score["missed"]) <= 4


def test_the_state_ensemble(real_data):
    election = president(2020)
    card = Scorecard(run(real_data, election, "state-ensemble", options=QUICK), real_data.final_results(election))
    assert len(card.scores.missed) <= 4
    for party, published in (("dem", 2.54), ("rep", 2.08)):
        assert sum(map(abs, diagnosis.party_errors(card, party).values())) / 51 == pytest.approx(published, abs=1)


def test_the_binomial_overconfidence_and_its_cure(as_shipped, real_data):
    for name in ("binomial-party", "binomial-incumbency"):
        assert run(real_data, president(2020), name).outcome.dem_win > 0.99
    cured = [as_shipped.score(f"president-{year}", "--model", "binomial-correlated") for year in range(2004, 2025, 4)]
    assert 0.7 <= mean(score["coverage"] for score in cured) <= 0.9


def test_top_predictors_is_wild_and_can_be_tamed(as_shipped, real_data):
    wild, lasso, ridge = (
        as_shipped.score("president-2024", "--model", f"top-predictors{variant}")["rmse"]
        for variant in ("", "-lasso", "-ridge")
    )
    assert root_mean_square(backtest_errors(as_shipped, real_data, "president", "top-predictors", 2004)) > 10
    assert wild > 5
    assert min(lasso, ridge) <= wild / 2
