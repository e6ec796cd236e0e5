"""The House and the Senate through the commands and on pages."""

import json
import re
import subprocess
import sys

import pytest
from site_src.forecasts.desk import Desk
from support import MIRROR, needs_mirror, page_text

from forecast.elections import Election
from forecast.scoring import scores_of
from site_src.figures.layouts import house_tiles, senate_tiles
from site_src.forecasts.catalogue import Catalogue
from site_src.project.report import Report


@pytest.fixture
def full_site(site, shipped):
    """At the shipped site's settings, whose forecasts are already cached."""
    site.write("site.toml", f"title = 'Test'\nmirrors = ['{MIRROR}']")
    return site


@needs_mirror
@pytest.mark.parametrize("office", ["house", "senate"])
def test_the_referee_accepts_the_backtest(full_site, office):
    referee = MIRROR.parent / "score.py"
    if not referee.is_file():
        pytest.skip("needs the outside scorer beside the mirror")
    path = full_site.write("backtest.csv", full_site.ok("backtest", "--office", office).out)
    report = json.loads(
        subprocess.run([sys.executable, referee, path, "--json"], capture_output=True, check=True).stdout
    )
    assert not [cell for cell in report["not_forecast"] if cell.startswith(office)]
    *years, pooled = report["scores"]
    assert pooled["fivethirtyeight"]["ours"]["rmse"] < 1.1 * pooled["fivethirtyeight"]["peer"]["rmse"]
    assert 0.72 <= pooled["ours"]["coverage"]["0.8"] <= 0.88
    for entry in (entry for entry in years if entry["year"] >= 2018):
        ours = json.loads(full_site.ok("score", f"{office}-{entry['year']}", "--json").out)
        assert (ours["rmse"], ours["brier"]) == pytest.approx((entry["ours"]["rmse"], entry["ours"]["brier"]), abs=1e-3)


@needs_mirror
def test_the_district_forest_meets_its_published_marks(full_site):
    cards = Catalogue(Desk(full_site.content, Report())).leagues["house"].entry("district-forest").cards
    assert scores_of(row for year in (2018, 2020, 2022, 2024) for row in cards[year].main).mae < 3
    assert len(cards[2018].scores.missed) <= 0.03 * cards[2018].scores.called


@needs_mirror
def test_the_shipped_pages(shipped):
    def text(url):
        return page_text((shipped / url / "index.html").read_text(encoding="utf-8"))

    assert "awaits its results" in text("house/2026")
    assert "too old to be used" in text("house/2026")
    assert "run past election day" in text("models/district-forest")
    assert "by 50 seats to 50 and the Vice President’s vote" in text("senate/2020")
    assert "The result was voided" in text("house/2018/nc-9")
    assert "2024 FiveThirtyEight 2.54" in text("record")
    assert sum(path.stat().st_size for path in shipped.rglob("*")) < 150e6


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


@pytest.mark.parametrize("year", [2018, 2020, 2026])
def test_every_seat_has_a_tile_of_its_own(year):
    house, senate = (Election(office, year).races for office in ("house", "senate"))
    for races, cells in ((house, house_tiles(tuple(house))[0]), (senate, senate_tiles(senate))):
        assert (set(cells), len(set(cells.values()))) == (set(races), len(races))


@needs_mirror
def test_the_parts_and_the_horizons_are_scored(full_site, shipped):
    rmse = scores_of(
        row
        for year, card in Catalogue(Desk(full_site.content, Report())).leagues["house"].entry("hindsight").cards.items()
        for row in card.main
        if year >= 2018
    ).rmse
    method, record = (page_text((shipped / name / "index.html").read_text("utf-8")) for name in ("method", "record"))
    assert re.search(rf"Nothing: the RMSE [\d.]+ {rmse:.2f} The forest \+", method)
    rows = re.findall(r"(?:Election eve|\d0 days out) [\d.]+ [\d.]+ ([\d.]+) (\d+)%", record)
    widths = [float(width) for width, _ in rows]
    assert len(widths) == 3 and widths == sorted(widths)
    assert all(int(covered) >= 75 for _, covered in rows[1:])
