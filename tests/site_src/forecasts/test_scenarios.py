"""How far a scenario moves each race from the main forecast."""

import re

import pytest

from forecast.elections import president

RACES = president(2020).races


def declare(site, *declarations):
    scenarios = (
        f"[[scenarios]]\nname = 's{n}'\nelection = 'president-2020'\n{keys}\n" for n, keys in enumerate(declarations)
    )
    return site.settings("president-2020", more="".join(scenarios))


def moves(site, *declarations):
    """For each scenario, by race, as a post reads them."""
    lines = (
        f'{race} moves {{{{ "%.6f" | format(scenario("s{n}").race("{race}").predicted - race("{race}").predicted) }}}}'
        for n in range(len(declarations))
        for race in RACES
    )
    declare(site, *declarations).post("\n".join(lines), front="election: president-2020\n")
    site.ok()
    found = iter(re.findall(r"moves (-?\d+\.\d{6})", site.text("posts/post")))
    return [{race: float(next(found)) for race in RACES} for _ in declarations]


def test_a_scenario_that_changes_nothing_is_the_main_forecast(site):
    [moved] = moves(site, "")
    assert set(moved.values()) == {0}


def test_swings(site):
    [moved] = moves(site, "swing = {Pennsylvania = -3, US = 1, NE-2 = 3}")
    assert [moved[race] for race in ("PA", "OH", "NE-2", "NE-1", "NE")] == pytest.approx([-2, 1, 4, 1, 2], abs=1e-3)


def test_shifted_polls(site):
    everywhere, in_one_state, by_last_error = moves(
        site, "shift_polls = -2", "shift_polls = -2\nraces = ['WI']", "shift_polls = 'last-error'"
    )
    assert all(-2.3 < move < -1.2 for move in everywhere.values())
    assert in_one_state["WI"] < -0.8 < in_one_state["CA"]
    assert by_last_error["WI"] < by_last_error["CA"] - 2


def test_swapped_and_dropped_inputs(site):
    site.write("other.csv", "race,pollster,end_date,dem,rep\nUS,Acme,2020-11-01,35,60\n")
    swapped, unpolled, without_one = moves(
        site, "swap = {polls = 'other.csv'}", "without = ['polls']", "without_pollsters = ['surveymonkey']"
    )
    assert max(swapped.values()) < -3
    assert unpolled["PA"] < -2
    assert without_one["WY"] != 0


def test_a_mistyped_pollster_is_an_error(site):
    error = declare(site, "without_pollsters = ['SurveyMonky']").fails()
    assert re.search(r"site\.toml: scenario 's0'.*Did you mean 'SurveyMonkey'", error)
