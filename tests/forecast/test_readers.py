"""The pinned sources, against figures that are known independently."""

import pandas as pd
import pytest
from support import mirror_file

from forecast.data.published.results import counted_votes
from forecast.elections import president
from forecast.elections.apportionment import apportioned, apportioned_years
from forecast.tables.results.reader import read_results


def result(data, year, race):
    return data.final_results(president(year))[race]


@pytest.mark.parametrize(
    ("year", "dem", "rep"),
    [
        (2000, 267, 271),
        (2004, 252, 286),
        (2008, 365, 173),
        (2012, 332, 206),
        (2016, 232, 306),
        (2020, 306, 232),
        (2024, 226, 312),
    ],
)
def test_electoral_college_as_won(full_data, year, dem, rep):
    won = full_data.table("results").merge(full_data.table("electors"), on=["year", "race"]).query("year == @year")
    assert won.groupby("winner").electors.sum().to_dict() == {"dem": dem, "rep": rep}


def test_2024_votes_in_both_counts(full_data):
    states = [row for race, row in full_data.final_results(president(2024)).items() if len(race) == 2]
    official = read_results(mirror_file("2024presgeresults.xlsx"), president(2024))[0].values()
    assert (sum(row.dem for row in states), sum(row.rep for row in states)) == (75_017_648, 77_302_593)
    assert (sum(row.dem for row in official), sum(row.rep for row in official)) == (75_017_613, 77_302_580)


@pytest.mark.parametrize(
    ("year", "race", "share", "places"),
    [
        *[(2020, "NY", 61.717, 3), (2016, "NY", 61.772, 3), (2020, "GA", 50.119, 3), (2000, "FL", 49.995, 3)],
        *[(2024, "NE-2", 52.34, 2), (2024, "ME-2", 45.14, 2), (2008, "NE-2", 50.61, 2)],
    ],
)
def test_shares(full_data, year, race, share, places):
    assert round(result(full_data, year, race).share, places) == share


@pytest.mark.parametrize(("year", "race", "votes"), [(2000, "AL", (692_611, 941_173)), (2020, "DC", (317_323, 18_586))])
def test_doubled_and_misflagged_rows(full_data, embedded_data, year, race, votes):
    for data in (full_data, embedded_data):
        assert (result(data, year, race).dem, result(data, year, race).rep) == votes


def test_early_oddities(full_data):
    assert result(full_data, 1964, "AL").share is None
    assert result(full_data, 1968, "GA").winner == "other"
    assert result(full_data, 1992, "SC").dem == 479_514
    assert len(full_data.final_results(president(2004))) == 56


def test_two_result_files_agree_but_for_mississippi_2004(full_data):
    both = counted_votes(full_data.files["results-1976"], range(1976, 2024, 4)).merge(
        full_data.table("results"), on=["year", "race"]
    )
    apart = (100 * both.dem_x / (both.dem_x + both.rep_x) - both.share).abs() > 0.02
    assert both[apart][["year", "race"]].values.tolist() == [[2004, "MS"]]


def test_electors(full_data):
    electors = full_data.table("electors")
    expected = {year: 531 if year < 1960 else 537 if year == 1960 else 538 for year in range(1948, 2029, 4)}
    assert electors.groupby("year").electors.sum().to_dict() == expected
    for year in apportioned_years():
        assert electors.query("year == @year").set_index("race").electors.to_dict() == apportioned(year)


def test_harris_polls_and_final_average(full_data):
    polls = full_data.table("polls").query("candidate == 'Harris' and known >= '2024-08-01'")
    assert (len(polls), (polls.race == "US").sum(), (polls.race == "PA").sum()) == (1217, 245, 120)
    assert polls["sample"].max() > 1500
    final = full_data.table("averages").query("race == 'US' and date >= '2024-11-05'").iloc[0]
    assert (round(final.dem, 2), round(final.rep, 2)) == (48.04, 46.81)


def test_polls_are_dated_sanely_and_counted_once(full_data):
    polls = full_data.table("polls")
    assert (polls.known >= polls.date).all()
    assert polls.query("year == 2008").date.max() < pd.Timestamp(president(2008).day)
    assert polls.query("year == 2020").known.max() == pd.Timestamp(president(2020).eve)
    # 594 final polls, less the 74 that the season's file has too.
    assert len(polls.query("year == 2020 and candidate == ''")) == 594 - 74
    assert not polls.query("year < 2020").duplicated(["year", "race", "pollster", "date", "sample", "dem", "rep"]).any()


@pytest.mark.parametrize(("year", "growth"), [(1980, -7.99), (2020, -27.98), (2024, 3.59)])
def test_second_quarter_growth(full_data, year, growth):
    gdp = full_data.table("economy").query("series == 'gdp'").set_index("date")
    assert round(100 * ((gdp.value[f"{year}-04-01"] / gdp.value[f"{year}-01-01"]) ** 4 - 1), 2) == growth
    assert gdp.known[f"{year}-07-01"] == pd.Timestamp(year, 10, 30)


def test_state_series_cover_every_state(full_data):
    places = full_data.table("economy").query("place != 'US'").groupby("series").place.nunique()
    assert places.to_dict() == {"state_income": 51, "state_income_per_head": 51, "state_unemployment": 51}


def test_a_census_holds_nothing_of_the_next(full_data):
    georgia = full_data.table("census").query("state == 'GA'").set_index("year")
    assert round(georgia.black[2010], 1) == 30.5
    assert georgia.known[2020] > pd.Timestamp(president(2020).day)


def test_turnout_has_every_state_in_every_year(full_data):
    turnout = full_data.table("turnout")
    assert turnout.groupby("year").size().to_dict() == dict.fromkeys(range(1980, 2025, 4), 51)
    assert turnout.turnout.between(30, 80).all()


def test_the_partial_2020_count(full_data):
    rows = read_results(mirror_file("popvote_bystate_1948-2020.csv"), president(2020))[0]
    assert (sum(row.dem for row in rows.values()), sum(row.rep for row in rows.values())) == (78_488_148, 72_905_383)
    assert round(rows["NY"].share, 3) == 56.473


@pytest.mark.parametrize("name", ["1976-2020-president.csv", "election_results_presidential.csv"])
@pytest.mark.parametrize("year", [2012, 2016, 2020])
def test_published_files_work_as_an_authors_results(full_data, name, year):
    rows, final = read_results(mirror_file(name), president(year))[0], full_data.final_results(president(year))
    assert len(rows) >= 51
    assert {race: row.share for race, row in rows.items()} == pytest.approx(
        {race: final[race].share for race in rows}, abs=0.02
    )
