from datetime import timedelta

import pytest

from forecast.data import Data
from forecast.data.shapes import tidy
from forecast.elections import president
from forecast.predictors.poll_average import poll_averages
from forecast.run import view_for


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
