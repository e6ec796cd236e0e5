"""The published methods against their published figures."""

import pytest
from support import MIRROR, needs_mirror

from forecast.scoring import diagnosis, scores_of
from site_src.forecasts.catalogue import Catalogue
from site_src.forecasts.desk import Desk
from site_src.project.report import Report


@pytest.fixture
def full_site(site, shipped):
    """At the shipped site's settings, whose forecasts are already cached."""
    site.write("site.toml", f"title = 'Test'\nmirrors = ['{MIRROR}']")
    return site


@needs_mirror
def test_the_district_forest_meets_its_published_marks(full_site):
    cards = Catalogue(Desk(full_site.content, Report())).comparisons["house"].entry("district-forest").cards
    assert scores_of(row for year in (2018, 2020, 2022, 2024) for row in cards[year].main).mae < 3
    assert len(cards[2018].scores.missed) <= 0.03 * cards[2018].scores.called


@pytest.fixture
def league(site, shipped):
    """At the shipped site's settings, whose forecasts are already cached."""
    site.write("site.toml", f"title = 'Test'\nmirrors = ['{MIRROR}']")
    return Catalogue(Desk(site.content, Report())).comparisons["president"]


@needs_mirror
def test_the_forest(league):
    scores = league.entry("forest").cards[2020].scores
    assert scores.rmse == pytest.approx(2.84, abs=0.5)
    assert len(scores.missed) <= 4


@needs_mirror
def test_the_state_ensemble(league):
    card = league.entry("state-ensemble").cards[2020]
    assert len(card.scores.missed) <= 4
    for party, published in (("dem", 2.54), ("rep", 2.08)):
        assert sum(map(abs, diagnosis.party_errors(card, party).values())) / 51 == pytest.approx(published, abs=1)


@needs_mirror
def test_the_binomial_overconfidence_and_its_cure(league):
    for name in ("binomial-party", "binomial-incumbency"):
        assert league.entry(name).cards[2020].forecast.outcome.dem_win > 0.99
    assert 0.7 <= league.entry("binomial-correlated").scores.coverage <= 0.9


@needs_mirror
def test_top_predictors_is_wild_and_can_be_tamed(league):
    rmse = {
        name: league.entry(name).cards[2024].scores.rmse
        for name in ("top-predictors", *league.variants("top-predictors"))
    }
    assert league.entry("top-predictors").scores.rmse > 10
    assert rmse["top-predictors"] > 5
    assert min(rmse["top-predictors-lasso"], rmse["top-predictors-ridge"]) <= rmse["top-predictors"] / 2
