"""The published methods against their published figures, an author's own model, and hypothesis posts."""

import json
import re

import pytest
from site_src.forecasts.desk import Desk
from support import MIRROR, needs_mirror, page_text

from forecast.elections import president
from forecast.elections.places import STATES
from forecast.models import MODELS
from forecast.scoring import diagnosis
from site_src.forecasts.catalogue import Catalogue
from site_src.project.report import Report

pytestmark = needs_mirror
OWN_MODEL = """
[[models]]
name = "mine"
regressor = "sklearn.linear_model.Ridge"
parameters = { alpha = 0.1 }
predictors = ["last_share", "tips.hunch"]
"""


@pytest.fixture
def league(site, shipped):
    """At the shipped site's settings, whose forecasts are already cached."""
    site.write("site.toml", f"title = 'Test'\nmirrors = ['{MIRROR}']")
    return Catalogue(Desk(site.content, Report())).leagues["president"]


def test_the_forest(league):
    scores = league.entry("forest").cards[2020].scores
    assert scores.rmse == pytest.approx(2.84, abs=0.5)
    assert len(scores.missed) <= 4


def test_the_state_ensemble(league):
    card = league.entry("state-ensemble").cards[2020]
    assert len(card.scores.missed) <= 4
    for party, published in (("dem", 2.54), ("rep", 2.08)):
        assert sum(map(abs, diagnosis.party_errors(card, party).values())) / 51 == pytest.approx(published, abs=1)


def test_the_binomial_overconfidence_and_its_cure(league):
    for name in ("binomial-party", "binomial-incumbency"):
        assert league.entry(name).cards[2020].forecast.outcome.dem_win > 0.99
    assert 0.7 <= league.entry("binomial-correlated").scores.coverage <= 0.9


def test_top_predictors_is_wild_and_can_be_tamed(league):
    rmse = {
        name: league.entry(name).cards[2024].scores.rmse
        for name in ("top-predictors", *league.variants("top-predictors"))
    }
    assert league.entry("top-predictors").scores.rmse > 10
    assert rmse["top-predictors"] > 5
    assert min(rmse["top-predictors-lasso"], rmse["top-predictors-ridge"]) <= rmse["top-predictors"] / 2


def test_every_model_has_a_page_and_every_hypothesis_a_verdict(shipped):
    for name in MODELS:
        assert "without polls." in page_text((shipped / "models" / name / "index.html").read_text(encoding="utf-8"))
    index = page_text((shipped / "hypotheses/index.html").read_text(encoding="utf-8"))
    assert {
        int(number) for number in re.findall(r"H(\d+)[a-z]? (?:supported|contradicted|inconclusive|untestable)", index)
    } == set(range(1, 18))


def test_a_voter_simulation_freezes_and_is_scored(site):
    site.settings("president-2004", mirror=True).ok(
        "freeze", "president-2004", "--model", "binomial-turnout", "--as-of", "2004-10-20"
    )
    site.ok("new", "reflection", "president-2004")
    site.ok("--strict")
    assert "backtest by binomial-turnout" in site.text("president/2004")
    assert "were further from the prediction" in site.text("posts/president-2004-reflection")


def write_tips(site, full_data, days_before):
    """A made-up predictor that is the answer itself, dated so many days before each election."""
    rows = [
        f"{state},{president(year).day.fromordinal(president(year).day.toordinal() - days_before)},{result.share:.2f},x"
        for year in range(1980, 2025, 4)
        for state, result in full_data.final_results(president(year)).items()
        if state in STATES
    ]
    site.write("data/tips.csv", "\n".join(["State,Date,Hunch,Note", *rows]))


def test_an_authors_model_uses_their_column_only_from_its_date(site, full_data):
    site.settings(mirror=True, more=OWN_MODEL)
    assert "no file has 'tips.hunch'" in site.fails("score", "president-2008", "--model", "mine")
    errors = []
    for days_before in (5, 0):
        write_tips(site, full_data, days_before)
        errors.append(json.loads(site.ok("score", "president-2008", "--model", "mine", "--json").out)["rmse"])
    assert errors[0] < 0.1
    assert errors[1] > 4


def test_an_authors_model_and_hypotheses_join_the_site(site, full_data):
    site.settings(
        "president-2028",
        mirror=True,
        more=OWN_MODEL.replace("[[", 'forecast_of_record = {president-2028 = "mine"}\n[['),
    )
    site.write("forecasts/president-2028.mine.csv", "race,share\nPA,51\n")
    write_tips(site, full_data, 5)
    tests = {
        "A": "test: predictor, add: tips.hunch",
        "B": "test: predictor, base: [poll_share, tips.hunch], drop: tips.hunch",
        "C": "test: models, model: mine, beats: last-result",
        "D": "test: predictor, add: absent.column",
    }
    listing = "".join(f"  - {{id: {name}, claim: Claim <{name}>, {keys}}}\n" for name, keys in tests.items())
    site.post('First: {{ test("A").verdict }}.\n\n{{ verdict("B") }}', front=f"kind: hypothesis\ntests:\n{listing}")
    site.ok()
    assert "mine has the smallest walk-forward error" in site.text("models")
    assert "scikit-learn’s Ridge" in site.text("models/mine")
    text = site.text("posts/post")
    assert re.findall(r"([A-D]) (\w+) Claim <", text) == [
        ("B", "contradicted"),
        ("A", "supported"),
        ("C", "supported"),
        ("D", "untestable"),
    ]
    assert "There is no column in data/absent.csv" in text


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (("sklearn.linear_model.Ridge", "os.system"), "not one of scikit-learn's"),
        (("Ridge", "Rigde"), "Did you mean 'Ridge'"),
        (("alpha", "alhpa"), "alhpa"),
        (("last_share", "last_shrae"), "Did you mean 'last_share'"),
        (("last_share", "poll_error"), "cannot be used here"),
        (('"mine"', '"forest"'), "already a model named"),
    ],
)
def test_a_mistake_in_an_authors_model(site, change, message):
    site.settings(mirror=True, more=OWN_MODEL.replace(', "tips.hunch"', "").replace(*change))
    error = site.fails("forecast", "president-2004", "--model", "mine")
    assert message in error
    assert "site.toml" in error


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        (
            "test: regress\n    on: aproval\n    expect: positive",
            "line 9: 'aproval' cannot be used here. Did you mean 'approval'",
        ),
        ("test: regress\n    on: approval", "line 6: a 'regress' test needs 'expect'"),
        (
            "test: models\n    model: forrest\n    beats: forest",
            "line 6: 'forrest' is not a model. Did you mean 'forest'",
        ),
    ],
)
def test_a_mistake_in_a_hypothesis(site, keys, message):
    site.settings(mirror=True).post("", front=f"kind: hypothesis\ntests:\n  - id: A\n    claim: X\n    {keys}\n")
    assert message in site.fails()
