"""The congressional sources, rules and models."""

from datetime import date

import numpy as np
import pytest
from support import mirror_file, scrambled_after

from forecast.data import Data, rows_of
from forecast.elections import Election, all_elections, president
from forecast.errors import InputError
from forecast.models import MODELS
from forecast.records.forecast import Forecast
from forecast.records.options import Options
from forecast.run import run
from forecast.simulation import controls, draw
from forecast.simulation.joint import joint_control
from forecast.tables.results.reader import read_results

QUICK = Options(draws=2000)
CHAMBERS = [election for election in all_elections() if election.rules.is_chamber]


@pytest.mark.parametrize(
    ("year", "house", "senate"),
    [
        (2018, (235, 199), (24, 11)),
        (2020, (222, 213), (15, 20)),
        (2022, (213, 222), (15, 20)),
        (2024, (215, 220), (19, 15)),
    ],
)
def test_seats_won(full_data, year, house, senate):
    """The Senate's figures count Sanders and King with the Democrats."""
    for office, expected in (("house", house), ("senate", senate)):
        winners = [row.winner for row in full_data.final_results(Election(office, year)).values()]
        assert (winners.count("dem"), winners.count("rep")) == expected


def test_runoffs_ranked_choice_and_one_sided_races(full_data):
    def result(office, year, race):
        return full_data.final_results(Election(office, year))[race]

    for case in (("senate", 2020, "GA"), ("house", 2018, "ME-2")):
        assert (result(*case).share < 50, result(*case).winner) == (True, "dem")
    assert (result("senate", 2024, "NE").share, result("senate", 2018, "CA").share) == (None, None)
    assert result("house", 2018, "NC-9").winner == "void"


def test_the_rules_agree_with_the_sources(full_data):
    for election in CHAMBERS:
        assert sorted(rows_of(full_data.table("ballots"), election).race) == sorted(election.races), election
    leans = full_data.table("leans").set_index(["year", "race"]).share
    assert leans[2016, "WI-3"] == pytest.approx(leans[2014, "WI-3"], abs=0.5)  # Obama's vote, not Clinton's
    assert leans[2026, "MO-5"] == pytest.approx(61.7, abs=0.1)
    assert leans[2026, "AL-2"] == 42.8


@pytest.mark.parametrize("election", CHAMBERS, ids=str)
def test_every_chamber_is_full(election):
    seats = Forecast(election, "", None, {}, dict.fromkeys(election.races, 1)).total_seats
    assert seats == {"house": 435, "senate": 100}[election.office]


@pytest.mark.parametrize(
    ("election", "as_of"), [(Election("senate", 2012), None), (Election("house", 2014), date(2014, 10, 20))]
)
def test_no_model_sees_its_result_or_anything_after_its_day(full_data, election, as_of):
    changed = scrambled_after(full_data, as_of or election.eve)
    for model in (model for model in MODELS.values() if model.covers(election)):
        assert run(changed, election, model, as_of, QUICK) == run(full_data, election, model, as_of, QUICK), model.name


def test_only_the_forest_with_money_uses_it(full_data):
    election = Election("senate", 2012)
    tables = {name: full_data.table(name) for name in full_data.table_names}
    penniless = Data(full_data.files, tables=tables | {"funds": tables["funds"].assign(raised=1.0, from_people=1.0)})
    for name in ("hindsight", "district-forest-no-money", "district-forest"):
        same = (
            run(penniless, election, name, options=QUICK).races == run(full_data, election, name, options=QUICK).races
        )
        assert same == (name != "district-forest")


def test_ratings_count_only_on_election_eve(full_data):
    steps = [
        run(full_data, Election("senate", 2012), as_of=date(2012, 11, day), options=QUICK).races["MT"].steps
        for day in (4, 5)
    ]
    assert [found[-1].label for found in steps] == ["Polls", "Expert ratings"]


def test_a_tied_senate_and_an_independent(full_data):
    forecast = run(full_data, Election("senate", 2026), options=QUICK)
    shares = draw(forecast.recipe)
    dem, winner = controls(forecast, shares)
    osborn = shares[forecast.recipe.races.index("NE")] > 50
    assert (dem + osborn + 31 + (shares <= 50).sum(axis=0) == 100).all()
    assert (winner == np.select([dem >= 51, dem + osborn <= 50], [1, -1], 0)).all()
    assert (forecast.races["NE"].win_prob, forecast.races["NE"].other_prob) == (0, osborn.mean())


def test_offices_on_one_ballot_err_together(full_data):
    ballot = [run(full_data, election, options=QUICK) for election in (president(2012), Election("senate", 2012))]
    outcomes = joint_control(ballot)
    both = sum(odds for sides, odds in outcomes if set(sides.values()) == {"rep"})
    assert both > 1.5 * ballot[0].outcome.rep_win * ballot[1].outcome.rep_win
    assert sum(odds for sides, odds in outcomes if sides["senate"] == "dem") == pytest.approx(ballot[1].outcome.dem_win)


def read(tmp_path, text, office):
    (tmp_path / "results.csv").write_text(text)
    return read_results(tmp_path / "results.csv", Election(office, 2026))[0]


def test_spellings_of_seats(tmp_path):
    seats = ["PA-07", "PA 8", "Pennsylvania 9", "AK-AL", "Wyoming", "VT-0", "MD-03", "Delaware at-large"]
    house = read(tmp_path, "race,dem,rep\n" + "".join(f"{seat},400,600\n" for seat in seats), "house")
    assert list(house) == ["AK-1", "DE-1", "MD-3", "PA-7", "PA-8", "PA-9", "VT-1", "WY-1"]
    assert list(read(tmp_path, "state,dem,rep\nOhio,400,600\nFL special,400,600\nGA,400,600\n", "senate")) == [
        "FL-S",
        "GA",
        "OH-S",
    ]
    with pytest.raises(InputError, match=r"line 2: 'PA-18' is not a race in house-2026\. That state has PA-1 to PA-17"):
        read(tmp_path, "race,dem,rep\nPA-18,400,600\n", "house")


def test_one_sided_races_and_independents_have_a_leader_and_no_share(tmp_path):
    text = "state,candidate,party,votes\nNE,Dan Osborn,DEM,520\nNE,B,REP,480\nGA,C,DEM,900\n"
    assert {race: (row.share, row.leader) for race, row in read(tmp_path, text, "senate").items()} == {
        "GA": (None, "dem"),
        "NE": (None, "other"),
    }


def test_mits_house_file_works_as_published(full_data):
    election = Election("house", 2024)
    rows, final = read_results(mirror_file("1976-2024-house-fixed.csv"), election)[0], full_data.final_results(election)
    assert {race: row.winner or row.leader for race, row in rows.items()} == {race: final[race].winner for race in rows}
    assert len(rows) >= 433
