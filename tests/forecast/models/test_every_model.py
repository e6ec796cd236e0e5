"""One contract for every model and office."""

from dataclasses import replace
from datetime import date, timedelta
from functools import cache

import pytest
from made_up_country import UNOPPOSED, shrink_forests
from support import FIXTURES, OWN_MODEL, QUICK, scrambled_after, with_files, with_tables

from forecast.elections import Election, president
from forecast.models import MODELS
from forecast.run import left_out, run
from site_src.project.settings import ModelSettings

OWN_FUNCTION = ModelSettings(name="own-function", function=f"{FIXTURES / 'own_model.py'}:estimate").model
EVERY_MODEL = [*MODELS.values(), OWN_MODEL, OWN_FUNCTION]
# They have least to learn from.
EARLY_ELECTIONS = [president(2004), Election("senate", 2012), Election("house", 2014), Election("governor", 2006)]
DAYS = {president(2004): date(2004, 10, 25), Election("house", 2014): date(2014, 10, 20)}  # else the eve

scrambled_once = cache(scrambled_after)  # so that the models share what they learn from it
each_model_and_office = pytest.mark.parametrize(
    ("election", "model"),
    [
        pytest.param(election, model, id=f"{election}-{model.name}")
        for election in EARLY_ELECTIONS
        for model in EVERY_MODEL
        if model.covers(election)
    ],
)


def models_of(election):
    return [model for model in EVERY_MODEL if model.covers(election)]


def one_of_each_family(election):
    """Later years take longer to backtest, so there a family's last variant stands for it."""
    return {model.module: model for model in models_of(election)}.values()


def embedded_models():
    return [model for model in models_of(president(2020)) if not model.needs_sources]


def check_for_leaks(data, changed, election, as_of, models):
    for model in models:
        assert run(changed, election, model, as_of, QUICK) == run(data, election, model, as_of, QUICK), model.name


@each_model_and_office
def test_no_model_sees_its_result_or_anything_after_its_day(made_up_data, election, model):
    as_of = DAYS.get(election, election.eve)
    check_for_leaks(made_up_data, scrambled_once(made_up_data, as_of), election, as_of, [model])


@pytest.mark.parametrize(
    ("election", "files"),
    [
        (president(2004), {"candidates": "US,dem,Al Example,2004-09-01\nUS,dem,Bo Sample,2004-10-02"}),
        (Election("senate", 2012), {"candidates": "OH,rep,TBD,2012-09-01\nPA,dem,none,2012-10-02\nOR-S,dem,Al Example,2012-10-02"}),
        (Election("governor", 2006), {"candidates": "OH,rep,TBD,2006-09-01\nPA,ind,Al Example,2006-10-02"}),
        (Election("house", 2014), {"districts": "OH-1,60,40,2014-09-01\nOH-2,70,30,2014-10-02"}),
    ],
    ids=lambda each: str(each) if isinstance(each, Election) else "",
)  # fmt: skip
def test_no_model_sees_what_is_declared_after_its_day(made_up_data, tmp_path, election, files):
    """The first row is known by the day, and the others are not."""
    [(folder, rows)], as_of = files.items(), date(election.year, 10, 1)
    heading = {"candidates": "race,party,candidate,since", "districts": "race,dem,rep,since"}[folder]
    earlier, whole = (
        with_files(made_up_data, tmp_path, {f"{folder}/{election}.csv": f"{heading}\n{text}\n"})
        for text in (rows.splitlines()[0], rows)
    )
    check_for_leaks(earlier, whole, election, as_of, [MODELS["hindsight"]])
    assert run(earlier, election, options=QUICK, brief=True) != run(whole, election, options=QUICK, brief=True)


def test_no_model_sees_later_betting_prices(made_up_data):
    as_of = date(2024, 10, 15)
    changed = scrambled_after(made_up_data, as_of)
    check_for_leaks(made_up_data, changed, president(2024), as_of, [MODELS["hindsight-markets"]])


@pytest.mark.parametrize("as_of", [date(2016, 9, 15), date(2020, 11, 2)], ids=str)
def test_no_model_sees_ahead_in_the_embedded_edition(embedded_data, as_of):
    check_for_leaks(
        embedded_data, scrambled_after(embedded_data, as_of), president(as_of.year), as_of, embedded_models()
    )


def test_no_model_sees_ahead_in_the_real_sources(real_data, monkeypatch):
    shrink_forests(monkeypatch)
    data = with_tables(real_data)  # a copy, so that no other test is given what the small forests learned
    cases = [(election, DAYS.get(election, election.eve), models_of(election)) for election in EARLY_ELECTIONS]
    for as_of in (date(2016, 9, 15), date(2024, 10, 15)):
        cases.append((president(as_of.year), as_of, one_of_each_family(president(as_of.year))))
    for election, as_of, models in cases:
        check_for_leaks(data, scrambled_after(data, as_of), election, as_of, models)


def test_the_scrambling_would_show_a_leak(made_up_data):
    election = president(2004)
    changed = scrambled_once(made_up_data, DAYS[election])
    assert run(changed, election, options=QUICK) != run(made_up_data, election, options=QUICK)


def test_leaving_one_election_out_hides_its_result_and_uses_later_ones(made_up_data):
    results = made_up_data.table("results")
    changed = with_tables(made_up_data, results=results.assign(share=results.share.mask(results.year == 2024, 50)))
    for model in (MODELS["hindsight"], MODELS["super-learner"]):
        assert left_out(changed, president(2024), model) == left_out(made_up_data, president(2024), model)
        assert (
            left_out(made_up_data, president(2004), model).races["OH"].share
            != run(made_up_data, president(2004), model, options=QUICK).races["OH"].share
        )


@each_model_and_office
def test_every_model_gives_a_coherent_forecast(made_up_data, election, model):
    check_coherent(made_up_data, election, model)


def test_the_embedded_edition_gives_coherent_forecasts(embedded_data):
    for model in embedded_models():
        check_coherent(embedded_data, president(2020), model)


def test_the_real_sources_give_coherent_forecasts(real_data):
    for model in models_of(president(2004)):
        check_coherent(real_data, president(2004 if model.needs_sources else 2020), model)
    assert widens(real_data, president(2020))


def check_coherent(data, election, model):
    before = {name: data.table(name).copy() for name in ("polls", "congress_polls")}
    forecast = run(data, election, model, options=QUICK)
    outcome = forecast.outcome
    assert list(forecast.races) == election.races
    assert outcome.dem_win + outcome.rep_win + outcome.tie == pytest.approx(1)
    if not election.rules.one_ticket:
        assert sum(outcome.dem_seat_odds) == pytest.approx(1)
    else:
        assert (len(forecast.races), sum(forecast.seats.values())) == (56, 538)
        assert sum(outcome.dem_seat_odds[270:]) == pytest.approx(outcome.dem_win)
        assert sum(outcome.tipping.values()) == pytest.approx(1, abs=1e-4)
    for race, entry in forecast.races.items():
        if race in UNOPPOSED:
            assert (entry.share, entry.win_prob) == (None, UNOPPOSED[race] == "dem")
            continue
        (low, high), (lowest, highest) = entry.interval, entry.wide_interval
        assert 0 <= lowest <= low <= entry.share <= high <= highest <= 100
        assert sum(entry.odds.values()) == pytest.approx(1)
        assert (entry.odds["dem"] - entry.odds["rep"]) * (entry.share - 50) >= 0
        assert entry.steps[-1].share == entry.share
    assert all(data.table(name).equals(table) for name, table in before.items())
    assert run(data, election, model, options=replace(QUICK, seed=2)).races != forecast.races


def widens(data, election):
    forecasts = [run(data, election, as_of=election.day - timedelta(days), options=QUICK) for days in (1, 30, 90, 600)]
    widths = [forecast.national.interval[1] - forecast.national.interval[0] for forecast in forecasts]
    return widths == sorted(set(widths))


def test_uncertainty_widens_with_the_days_left(embedded_data):
    assert widens(embedded_data, president(2020))


@pytest.mark.parametrize("year", range(2008, 2025, 4))
def test_uncertainty_widens_with_approval_and_the_economy_too(real_data, year):
    assert widens(real_data, president(year))
