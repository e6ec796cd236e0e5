"""The published methods against their published figures."""

import pytest
from support import QUICK, pooled

from forecast.elections import president
from forecast.run import run
from forecast.scoring import Scorecard, diagnosis


def backtests(site, model):
    return [site.score(f"president-{year}", "--model", model) for year in range(2004, 2025, 4)]


def test_the_district_forest(as_shipped):
    scores = [as_shipped.score(f"house-{year}", "--model", "district-forest") for year in (2018, 2020, 2022, 2024)]
    assert pooled(scores, "mae") < 3
    assert len(scores[0]["missed"]) <= 0.03 * scores[0]["called"]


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
    assert 0.7 <= pooled(backtests(as_shipped, "binomial-correlated"), "coverage") <= 0.9


def test_top_predictors_is_wild_and_can_be_tamed(as_shipped):
    wild, lasso, ridge = (
        as_shipped.score("president-2024", "--model", f"top-predictors{variant}")["rmse"]
        for variant in ("", "-lasso", "-ridge")
    )
    assert pooled(backtests(as_shipped, "top-predictors"), "rmse") > 10
    assert wild > 5
    assert min(lasso, ridge) <= wild / 2
