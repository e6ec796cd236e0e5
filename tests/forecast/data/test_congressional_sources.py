"""The congressional sources, against figures that are known independently."""

import pytest

from forecast.data import rows_of
from forecast.elections import Election, all_elections

CHAMBERS = [election for election in all_elections() if election.rules.is_chamber]


def test_seats_won(real_data):
    """The Senate's figures count Sanders and King with the Democrats."""

    def won(office, year):
        winners = [row.winner for row in real_data.final_results(Election(office, year)).values()]
        return winners.count("dem"), winners.count("rep")

    years = (2018, 2020, 2022, 2024)
    assert [won("house", year) for year in years] == [(235, 199), (222, 213), (213, 222), (215, 220)]
    assert [won("senate", year) for year in years] == [(24, 11), (15, 20), (15, 20), (19, 15)]


def test_runoffs_ranked_choice_and_one_sided_races(real_data):
    def result(office, year, race):
        return real_data.final_results(Election(office, year))[race]

    for case in (("senate", 2020, "GA"), ("house", 2018, "ME-2")):
        assert (result(*case).share < 50, result(*case).winner) == (True, "dem")
    assert (result("senate", 2024, "NE").share, result("senate", 2018, "CA").share) == (None, None)
    assert result("house", 2018, "NC-9").winner == "void"


def test_the_rules_agree_with_the_sources(real_data):
    for election in CHAMBERS:
        assert sorted(rows_of(real_data.table("ballots"), election).race) == sorted(election.races), election
    leans = real_data.table("leans").set_index(["year", "race"]).share
    assert leans[2016, "WI-3"] == pytest.approx(leans[2014, "WI-3"], abs=0.5)  # Obama's vote, not Clinton's
    assert leans[2026, "MO-5"] == pytest.approx(61.7, abs=0.1)
    assert leans[2026, "AL-2"] == 42.8
