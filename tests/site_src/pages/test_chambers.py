"""The House and the Senate through the commands and on pages."""

import json
import re

import made_up_country
import pytest
from support import text_at

from forecast.elections import Election


def test_a_partial_house_count_keeps_calls_leads_and_silence_apart(site):
    site.settings("house-2026").write(
        "forecasts/house-2026.mine.csv", "race,share\nPA-7,52\nPA-8,48\nPA-9,30\nAK-1,45\nOH-1,51\n"
    )
    site.write(
        "results/house-2026.csv",
        "race,dem,rep,reporting,winner\nPA-07,530,470,100,dem\nPA 8,520,480,60,\nPennsylvania 9,300,700,100,rep\nAK-AL,440,560,50,\n",
    )
    score = site.score("house-2026")
    assert (score["provisional"], score["called"], score["counting"], len(score["unreported"])) == (
        True,
        2,
        ["AK-1", "PA-8"],
        431,
    )
    assert score["seats"] == {
        "dem": {"favoured": 2, "won": 1, "leading": 1},
        "rep": {"favoured": 3, "won": 1, "leading": 1},
    }
    site.ok("new", "reflection", "house-2026")
    assert "left out:" not in site.ok().err
    tally = "1 Democratic and 1 Republican"
    assert f"Called: {tally}. Leading in the rest: {tally}." in site.text("house/2026/scorecard")
    assert "No result yet: 431 races" in site.text("posts/house-2026-reflection")


def test_a_frozen_senate_shows_without_sources_and_takes_polls_and_scenarios(made_up_site):
    made_up_site.settings("senate-2010")
    before = made_up_site.ok("forecast", "senate-2010").out
    made_up_site.write("polls/senate-2010.csv", "race,pollster,end_date,dem,rep\nWest Virginia,Acme,2010-10-30,30,65\n")
    assert made_up_site.ok("forecast", "senate-2010").out != before
    made_up_site.ok("freeze", "senate-2010")
    made_up_site.settings(
        "senate-2010",
        more="[[scenarios]]\nname = 'x'\nelection = 'senate-2010'\nshift_polls = -3\nswing = {CT = -9}",
    )
    made_up_site.ok("--strict")
    text = made_up_site.text("senate/2010/what-if/x")
    moves = {race: float(points) for race, points in re.findall(r"(\w+) [\d.]+ [\d.]+ [\d.]+ −([\d.]+)", text)}
    shifted, swung = moves["Illinois"], moves["Connecticut"]
    assert 2 < shifted <= 3  # the fundamentals keep some weight
    assert swung == pytest.approx(shifted + 9, abs=0.3)
    assert "does not forecast senate-2010" in made_up_site.fails("forecast", "senate-2010", "--model", "forest")
    made_up_site.mirrors = []
    made_up_site.settings("senate-2010").ok()
    assert "Democrats need 51" in made_up_site.html("senate/2010")


def test_a_chamber_without_a_count_has_no_scorecard(made_up_pages):
    assert "awaits its results" in text_at(made_up_pages, "senate/2026")
    assert not (made_up_pages / "senate/2026/scorecard").exists()


def test_the_senate_that_was_won_counts_those_who_were_not_up(made_up_pages):
    senate = Election("senate", 2020)
    sitting = [(Election("senate", year), race) for year in (2016, 2018) for race in Election("senate", year).races]
    # These four seats were up again in 2020.
    replaced = {(2016, "AZ"), (2016, "GA"), (2018, "MN-S"), (2018, "MS-S")}
    sitting = [(election, race) for election, race in sitting if (election.year, race) not in replaced]
    sitting += [(senate, race) for race in senate.races]
    democrats = sum(made_up_country.share(*each) > 50 for each in sitting)
    winners, (fewer, more) = "Democrats" if democrats > 50 else "Republicans", sorted([democrats, 100 - democrats])
    assert len(sitting) == 100 and fewer < more
    assert f"the {winners} won, by {more} seats to {fewer}" in text_at(made_up_pages, "senate/2020")
    assert f"The {winners} won the Senate in 2020" in text_at(made_up_pages, "posts/senate-2020-reflection")


def test_a_race_that_lacks_a_party_says_so(made_up_pages):
    assert "there is no share to forecast. Made-up Ralb won." in text_at(made_up_pages, "house/2020/al-1")
    assert "An independent counts for neither party" in text_at(made_up_pages, "senate/2026/ne")


def test_a_freeze_stores_the_options_of_its_own_office(made_up_site):
    made_up_site.settings("senate-2010").ok("freeze", "senate-2010", "--model", "poll-average")
    [frozen] = made_up_site.content.glob("forecasts/*.json")
    assert json.loads(frozen.read_text())["settings"]["model"] == {"start": "polls"}
