import pytest
from site_src.forecasts.desk import Desk

from forecast.elections import president
from site_src.forecasts.archive import Archive
from site_src.project.report import Report


def moves(site, declaration):
    """How far the scenario moves each race of 2020 from the main forecast."""
    site.settings(more=f"[[scenarios]]\nname = 'x'\nelection = 'president-2020'\n{declaration}")
    desk = Desk(site.content, Report())
    main = desk.computed(president(2020))
    scenario = Archive(desk).scenario(desk.settings.scenarios[0], main)
    return {race: scenario.races[race].share - main.races[race].share for race in main.races}


def test_a_scenario_that_changes_nothing_is_the_main_forecast(site):
    assert set(moves(site, "").values()) == {0}


def test_swings(site):
    moved = moves(site, "swing = {Pennsylvania = -3, US = 1, NE-2 = 3}")
    assert [moved[race] for race in ("PA", "OH", "NE-2", "NE-1", "NE")] == pytest.approx([-2, 1, 4, 1, 2], abs=1e-3)


def test_shifted_polls(site):
    assert all(-2.3 < move < -1.2 for move in moves(site, "shift_polls = -2").values())
    in_one_state = moves(site, "shift_polls = -2\nraces = ['WI']")
    assert in_one_state["WI"] < -0.8 < in_one_state["CA"]
    by_last_error = moves(site, "shift_polls = 'last-error'")
    assert by_last_error["WI"] < by_last_error["CA"] - 2


def test_swapped_and_dropped_inputs(site):
    site.write("other.csv", "race,pollster,end_date,dem,rep\nUS,Acme,2020-11-01,35,60\n")
    assert max(moves(site, "swap = {polls = 'other.csv'}").values()) < -3
    assert moves(site, "without = ['polls']")["PA"] < -2
    assert moves(site, "without_pollsters = ['surveymonkey']")["WY"] != 0


def test_a_mistyped_pollster_is_an_error(site):
    with pytest.raises(ValueError, match=r"site\.toml: scenario 'x'.*Did you mean 'SurveyMonkey'"):
        moves(site, "without_pollsters = ['SurveyMonky']")
