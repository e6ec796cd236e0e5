"""The House and the Senate through the commands and on pages."""

import json
import re

import pytest
from support import needs_mirror


def test_a_partial_house_count_keeps_calls_leads_and_silence_apart(site):
    site.settings("house-2026").write(
        "forecasts/house-2026.mine.csv", "race,share\nPA-7,52\nPA-8,48\nPA-9,30\nAK-1,45\nOH-1,51\n"
    )
    site.write(
        "results/house-2026.csv",
        "race,dem,rep,reporting,winner\nPA-07,530,470,100,dem\nPA 8,520,480,60,\nPennsylvania 9,300,700,100,rep\nAK-AL,440,560,50,\n",
    )
    score = json.loads(site.ok("score", "house-2026", "--json").out)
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
    assert "Called: 1 Democratic and 1 Republican. Leading: 1 and 1." in site.text("house/2026/scorecard")
    assert "No result yet: 431 races" in site.text("posts/house-2026-reflection")


@needs_mirror
def test_a_frozen_senate_shows_without_sources_and_takes_polls_and_scenarios(site):
    site.settings("senate-2010", mirror=True)
    before = site.ok("forecast", "senate-2010").out
    site.write("polls/senate-2010.csv", "race,pollster,end_date,dem,rep\nWest Virginia,Acme,2010-10-30,30,65\n")
    assert site.ok("forecast", "senate-2010").out != before
    site.ok("freeze", "senate-2010")
    site.settings(
        "senate-2010",
        mirror=True,
        more="[[scenarios]]\nname = 'x'\nelection = 'senate-2010'\nshift_polls = -3\nswing = {NV = -9}",
    )
    site.ok("--strict")
    text = site.text("senate/2010/what-if/x")
    assert "Washington favourite changes" in text
    assert float(re.search(r"Nevada [\d.]+ [\d.]+ 53.0 −([\d.]+)", text)[1]) == pytest.approx(3 + 9, abs=0.3)
    site.settings("senate-2010").ok()
    assert "Democrats need 50" in site.html("senate/2010")
    assert "does not forecast senate-2010" in site.settings(mirror=True).fails(
        "forecast", "senate-2010", "--model", "forest"
    )
