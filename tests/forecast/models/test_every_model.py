"""One contract for every model and office."""

from dataclasses import replace
from datetime import date, timedelta

import pytest
from support import scrambled_after

from forecast.data import SOURCE_READERS, Data
from forecast.elections import president
from forecast.models import MODELS
from forecast.records.options import Options
from forecast.run import left_out, run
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
