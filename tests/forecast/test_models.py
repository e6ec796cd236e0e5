"""One contract for every model, and the behaviour of the poll average and the simulation."""

from dataclasses import replace
from datetime import date, timedelta

import numpy as np
import pandas as pd
import pytest
from support import scrambled_after

from forecast.data import SOURCE_READERS, Data
from forecast.data.additions import Additions
from forecast.data.tidy import tidy
from forecast.elections import president
from forecast.models import MODELS
from forecast.predictors.learning import Lesson, learn
from forecast.predictors.poll_average import poll_averages
from forecast.records.options import Options
from forecast.records.results import RaceResult
from forecast.run import QUANTILES, left_out, run, view_for
from forecast.simulation import draw, summarise
from site_src.project.settings import ModelSettings

QUICK = Options(draws=2000)


@pytest.fixture(params=["embedded_data", "full_data"])
def data(request):
    return request.getfixturevalue(request.param)


def models_for(data):
    own = ModelSettings(
        name="own",
        regressor="ExtraTreesRegressor",
        predictors=["poll_share", "approval"],
        parameters={"n_estimators": 5},
    )
    return [
        model for model in (*MODELS.values(), own.model) if model.module and (data.files or not model.needs_sources)
    ]


@pytest.mark.parametrize("as_of", [date(2004, 10, 25), date(2016, 9, 15), date(2024, 10, 15)])
def test_no_model_sees_its_result_or_anything_after_its_day(data, as_of):
    if not data.files and as_of.year < 2016:
        as_of = date(2020, 11, 2)
    election, changed = president(as_of.year), scrambled_after(data, as_of)
    models = models_for(data)
    # Later years take longer to backtest, so there one model stands for each module.
    for model in models if as_of.year == 2004 else {model.module: model for model in models}.values():
        assert run(changed, election, model, as_of, QUICK) == run(data, election, model, as_of, QUICK), model.name


def test_leaving_one_election_out_hides_its_result_and_uses_later_ones(full_data):
    def shares(year):
        results = full_data.table("results")
        tables = {name: full_data.table(name) for name in SOURCE_READERS}
        data = Data(
            full_data.files,
            tables=tables | {"results": results.assign(share=results.share.mask(results.year == year, 50))},
        )
        return [left_out(data, president(year), MODELS[name]) for name in ("hindsight", "super-learner")]

    for name, hidden in zip(("hindsight", "super-learner"), shares(2024), strict=True):
        assert hidden == left_out(full_data, president(2024), MODELS[name])
        assert (
            left_out(full_data, president(2012), MODELS[name]).races["OH"].share
            != run(full_data, president(2012), name, options=QUICK).races["OH"].share
        )


def test_every_model_gives_a_coherent_forecast(data):
    for model in models_for(data):
        check_coherent(data, president(2004 if model.needs_sources else 2020), model)


def check_coherent(data, election, model):
    before = data.table("polls").copy()
    forecast = run(data, election, model, options=QUICK)
    outcome = forecast.outcome
    assert (len(forecast.races), sum(forecast.seats.values())) == (56, 538)
    assert outcome.dem_win + outcome.rep_win + outcome.tie == pytest.approx(1)
    assert sum(outcome.dem_seat_odds[270:]) == pytest.approx(outcome.dem_win)
    assert sum(outcome.tipping.values()) == pytest.approx(1, abs=1e-4)
    for entry in forecast.races.values():
        assert (
            0
            <= entry.wide_interval[0]
            <= entry.interval[0]
            <= entry.share
            <= entry.interval[1]
            <= entry.wide_interval[1]
            <= 100
        )
        assert (entry.win_prob - 0.5) * (entry.share - 50) >= 0
        assert entry.steps[-1].share == entry.share
    assert data.table("polls").equals(before)
    assert run(data, election, model, options=replace(QUICK, seed=2)).races != forecast.races


def test_uncertainty_widens_with_the_days_left(data):
    election = president(2020)
    forecasts = [run(data, election, as_of=election.day - timedelta(days), options=QUICK) for days in (1, 30, 90, 600)]
    widths = [forecast.national.interval[1] - forecast.national.interval[0] for forecast in forecasts]
    assert widths == sorted(set(widths))


def test_draws_are_fat_tailed_correlated_and_add_up(embedded_data):
    forecast = run(embedded_data, president(2020))
    recipe, row = forecast.recipe, forecast.recipe.races.index
    shares = draw(recipe)
    assert shares.shape == (56, 40_000)
    assert {name.split(":")[0] for name in recipe.shared} == {"national", "regional", "demographic"}
    assert pd.Series(shares[row("PA")]).kurt() > 0.5
    assert forecast.outcome.correlation["WI"][row("MI")] > forecast.outcome.correlation["WI"][row("MS")] > 0.2
    assert shares[row("ME")] == pytest.approx((shares[row("ME-1")] + shares[row("ME-2")]) / 2, abs=1e-3)


@pytest.mark.parametrize("seed", range(3))
def test_odds_and_tipping_points_match_a_count_by_hand(embedded_data, seed):
    forecast = run(embedded_data, president(2020), "last-result", options=Options(seed, 1000))
    races, shares = forecast.recipe.races, draw(forecast.recipe)
    wins, tipped = 0, []
    for one in shares.T:
        seats = sum(forecast.seats[race] for race, share in zip(races, one, strict=True) if share > 50)
        wins += seats >= 270
        if seats != 269:
            order = [race for _, race in sorted(zip(one, races, strict=True), reverse=bool(seats >= 270))]
            tipped.append(order[np.argmax(np.cumsum([forecast.seats[race] for race in order]) >= 270)])
    outcome = summarise(forecast, shares)
    assert outcome.dem_win == wins / 1000
    assert outcome.tipping == pytest.approx({race: tipped.count(race) / len(tipped) for race in races}, abs=1e-5)


@pytest.mark.parametrize(("reporting", "moves"), [(None, True), (90, False)])
def test_only_an_authors_final_results_train_later_elections(embedded_data, reporting, moves):
    results = {president(2016): {"OH": RaceResult(60.0, "dem", 3_300_000, 2_200_000, reporting)}}
    changed = Data({}, Additions(results=results))
    same = [
        run(changed, president(year), options=QUICK) == run(embedded_data, president(year), options=QUICK)
        for year in (2016, 2020)
    ]
    assert same == [True, not moves]


def averaged(embedded_data, polls, earlier=()):
    """The 2020 average of made-up polls, each given as what differs from an ordinary one."""
    usual = {"year": 2020, "race": "PA", "pollster": "A", "age": 3, "sample": 800, "population": "lv", "sponsor": ""}
    rows = [usual | {"candidate": "", "dem": 48, "rep": 48} | poll for poll in (*polls, *earlier)]
    rows = [row | dict.fromkeys(("date", "known"), president(row["year"]).eve - timedelta(row["age"])) for row in rows]
    tables = {"polls": tidy("polls", rows), "results": embedded_data.table("results")}
    return poll_averages(view_for(Data({}, tables=tables), president(2020), president(2020).eve))


@pytest.mark.parametrize("weaker", [{"age": 30}, {"sample": 300}, {"population": "a"}, {"sponsor": "rep"}])
def test_a_weaker_poll_weighs_less(embedded_data, weaker):
    weights = averaged(embedded_data, [{}, {"pollster": "B", **weaker}]).polls.set_index("pollster").weight
    assert weights["B"] < 0.45
    assert weights.sum() == pytest.approx(1)


def test_a_pollster_with_a_bad_record_weighs_less_and_is_moved(embedded_data):
    results = embedded_data.final_results(president(2016))
    earlier = [
        {"year": 2016, "race": race, "pollster": name, "dem": 0.8 * row.share + miss, "rep": 0.8 * (100 - row.share)}
        for race, row in results.items()
        if row.share
        for name, miss in (("A", 0), ("B", 6), ("C", 0))
    ]
    polls = averaged(embedded_data, [{}, {"pollster": "B"}], earlier).polls.set_index("pollster")
    assert polls.weight["B"] < polls.weight["A"]
    assert polls.house["B"] < polls.house["A"]


def test_a_planted_house_effect_is_removed(embedded_data):
    states = president(2020).races[:30]
    polls = [
        {"race": race, "pollster": name, "dem": 48 + 3 * (name == "B"), "rep": 48 - 3 * (name == "B")}
        for race in states
        for name in "ABCDE"
    ]
    house = averaged(embedded_data, polls).polls.groupby("pollster").house.mean()
    assert house["A"] - house["B"] == pytest.approx(3.1, abs=0.6)


def test_an_old_poll_moves_with_the_nation(embedded_data):
    national = [
        {"race": "US", "pollster": name, "age": age, "dem": 52 - age / 15, "rep": 44 + age / 15}
        for age in range(0, 61, 3)
        for name in "BCDEFGHIJKLMNOPQRSTU"
    ]
    assert 52.5 < averaged(embedded_data, [{"age": 60}, *national]).races.share["PA"] < 54.2


@pytest.mark.parametrize("seed", range(3))
def test_learning_recovers_planted_numbers(seed):
    random = np.random.default_rng(seed)
    patterns = {"shared": np.ones((20, 1)), "own": np.ones(20)}
    lessons = [
        Lesson(2 * x[:, 0] + random.normal(0, 3) + random.normal(0, 1, 20), x, patterns, np.zeros(20), 1)
        for x in random.normal(size=(150, 20, 1))
    ]
    learned = learn(lessons, {"slope": 5}, {"shared": 1, "own": 2})
    assert learned.effects["slope"] == pytest.approx(2, abs=0.1)
    assert learned.spreads == pytest.approx({"shared": 3, "own": 1}, rel=0.2)


@pytest.mark.parametrize("draws", [1, 2, 7, 1001])
def test_intervals_are_the_quantiles_of_the_draws(embedded_data, draws):
    forecast = run(embedded_data, president(2020), options=Options(draws=draws), brief=True)
    ranks = [round(quantile * (draws - 1)) for quantile in QUANTILES]
    expected = np.sort(draw(forecast.recipe), axis=1)[:, ranks].round(4).tolist()
    assert [[*entry.interval, *entry.wide_interval] for entry in forecast.races.values()] == expected


@pytest.mark.parametrize("seed", range(3))
def test_learning_is_the_same_however_a_pattern_is_given(seed):
    """As a vector it takes the quick way, and as a diagonal matrix the plain one."""
    random = np.random.default_rng(seed)
    shared, own, x = random.normal(size=(30, 3)), random.uniform(1, 2, 30), random.normal(size=(30, 1))
    outcome = x[:, 0] + shared @ random.normal(size=3) + own * random.normal(size=30)
    quick, plain = (
        learn([Lesson(outcome, x, {"shared": shared, "own": form}, np.ones(30), 1)], {"x": 1}, {"shared": 1, "own": 1})
        for form in (own, np.diag(own))
    )
    assert quick.effects | quick.spreads == pytest.approx(plain.effects | plain.spreads, rel=1e-9)
