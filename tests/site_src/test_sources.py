"""What happens when a source is lost, or is not as pinned."""

import pytest
from site_src.project.sources import needed_sources
from support import FIXTURES, MIRROR, TINY_RESULTS, needs_mirror, snapshot

from forecast.sources.registry import registry
from site_src.project.settings import read_settings

MIRRORS = "mirrors = ['../absent', '../mirror']\n"


def stock(site, *lost):
    """A mirror that holds what `fetch` would bring for this site, but for the lost files."""
    for source in needed_sources(read_settings(site.content)):
        copy = site.folder / "mirror" / source.path
        copy.parent.mkdir(parents=True, exist_ok=True)
        copy.unlink(missing_ok=True)
        if source.name not in lost:
            copy.symlink_to(MIRROR / source.path)


@needs_mirror
@pytest.mark.parametrize("name", ["GDPC1", "leans-2026"])
@pytest.mark.parametrize("change", [lambda data: data[:-9], lambda data: b"<html>Not found</html>\n"])
def test_a_truncated_or_altered_source_is_named(site, name, change):
    stock(site.settings("senate-2010", more=MIRRORS), name)
    path = registry()[name].path
    (site.folder / "mirror" / path).write_bytes(change((MIRROR / path).read_bytes()))
    error = site.fails("build")
    assert path in error
    assert "`fetch`" in error
    assert not site.out.exists()


@needs_mirror
def test_a_lost_source_of_the_model_costs_its_forecasts_and_never_changes_one(site):
    stock(site.settings("president-2020", "president-2028", more=MIRRORS), "WYUR")
    site.write("forecasts/a.json", (FIXTURES / "frozen-format-1.json").read_bytes())
    site.write("results/president-2028.csv", TINY_RESULTS)
    site.post("See [2020](/president/2020/).", front="")
    assert "WYUR.csv. Left out: president-2020" in site.ok().err
    assert not (site.out / "president/2020").exists()
    assert "See 2020" in site.text("posts/post")
    assert "Georgia" in site.text("president/2028/scorecard")
    for command in (["--strict"], ["forecast", "president-2020"], ["freeze", "president-2020"], ["backtest"]):
        assert "WYUR.csv" in site.fails(*command)


@needs_mirror
def test_lost_official_results_are_named_beside_a_score(site):
    stock(site.settings("president-2020", more=MIRRORS), "results-2000")
    site.write("forecasts/president-2020.mine.csv", "race,dem_share\nPA,52\n")
    site.write("results/president-2020.csv", "race,dem,rep,winner\nPA,3458229,3377674,dem\n")
    assert "election_results_presidential.csv" in site.ok("score", "president-2020").err


@needs_mirror
def test_other_lost_sources_cost_only_their_own_pages_until_they_arrive(site):
    scenario = "[[scenarios]]\nname = 'blind'\nelection = 'president-2004'\nwithout = ['polls']\n"
    site.settings("president-2004", "senate-2010", more=MIRRORS + scenario)
    stock(site, "scandals", "contributions")
    said = site.ok().err
    assert "misconduct-instances.csv. Left out: senate-2010" in said
    assert "FEC_contributions_by_state_2008_2024.csv. Left out: the presidential regression models" in said
    assert "FEC_contributions" in site.fails("forecast", "president-2004", "--model", "forest")
    assert "the senate is left out" in site.ok("backtest").err
    assert not (site.out / "senate").exists()
    short = snapshot(site.out / "president")

    stock(site.settings("president-2004", more=MIRRORS + scenario))
    site.ok("--strict")
    assert snapshot(site.out / "president") == short


@needs_mirror
def test_a_published_forecast_that_arrives_late_joins_the_record(site):
    site.settings("president-2020", more=MIRRORS + "forecast_of_record = {president-2020 = 'mine'}")
    site.write("forecasts/president-2020.mine.csv", "race,dem_share,dem_win_prob\nPA,52,0.8\nGA,49,0.4\n")
    stock(site, "economist-2020")
    assert "Left out: the scores of The Economist’s 2020 forecast." in site.ok().err
    assert "2020 FiveThirtyEight" in site.text("record")
    assert "The Economist" not in site.text("record")
    stock(site)
    site.ok("--strict")
    assert "The Economist" in site.text("record")


@needs_mirror
def test_what_the_site_does_not_list_says_how_to_get_it(site):
    stock(site.settings("president-2020", more=MIRRORS))
    assert "under `elections`" in site.fails("forecast", "senate-2020")
    assert "under `compare`" in site.fails("forecast", "president-2020", "--model", "hindsight-markets")


def test_every_source_is_pinned():
    for source in registry().values():
        assert len(source.commit) == 40
        assert len(source.sha256) == 64 or all(source.layout)
