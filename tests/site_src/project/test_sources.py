"""What happens when a source is lost, or is not as pinned."""

import re
from pathlib import Path

import pytest
from support import FORMAT_1, ROOT, SOURCES, TINY_RESULTS, needed_by, snapshot


def test_without_sources_the_shipped_content_builds_the_embedded_edition(site):
    for post in (ROOT / "content/posts").iterdir():
        site.write(f"posts/{post.name}", post.read_bytes())
    site.write("site.toml", re.sub("mirrors = .*", "", (ROOT / "content/site.toml").read_text()))
    said = site.ok().err
    assert said.count("embedded edition") == 1
    assert "president-2024" in said
    assert "`fetch`" in said
    assert "warning" not in said
    assert "Georgia" in site.text("posts/2020-right-winner-wrong-margin")
    assert "--strict needs the public sources" in site.fails("--strict")


@pytest.fixture(params=["made_up_site", "real_site"])
def site_with_sources(request):
    """The real readers must also cope without the files that are lost."""
    return request.getfixturevalue(request.param)


def stock(site, *elections, more="", lost=()):
    """Give the site a mirror of its own, with what `fetch` would bring for it but for the lost files."""
    whole, site.mirrors = site.mirrors, ["../absent", "../mirror"]
    site.settings(*elections, more=more)
    site.mirrors = whole
    for source in needed_by(site):
        copy = site.folder / "mirror" / source.path
        copy.parent.mkdir(parents=True, exist_ok=True)
        copy.unlink(missing_ok=True)
        if source.name not in lost:
            copy.symlink_to(next(path for folder in whole if (path := Path(folder, source.path)).is_file()))


@pytest.mark.parametrize("name", ["GDPC1", "leans-2026"])  # pinned by a checksum, and by a layout
@pytest.mark.parametrize("change", [lambda text: text[:-9], lambda text: "<html>Not found</html>\n"])
def test_a_truncated_or_altered_source_is_named(made_up_site, name, change):
    stock(made_up_site, "senate-2010", lost=[name])
    source = next(source for source in SOURCES if source.name == name)
    heading, rows = source.layout
    (made_up_site.folder / "mirror" / source.path).write_text(change(f"{heading}\n" * (1 + rows)))
    error = made_up_site.fails("build")
    assert f"{source.path} is truncated or altered" in error
    assert "`fetch`" in error
    assert not made_up_site.out.exists()


def test_a_lost_source_of_the_model_costs_its_forecasts_and_never_changes_one(site_with_sources):
    site = site_with_sources
    stock(site, "president-2020", "president-2028", lost=["WYUR"])
    site.write("forecasts/a.json", FORMAT_1.read_bytes())
    site.write("results/president-2028.csv", TINY_RESULTS)
    site.post("See [2020](/president/2020/).", front="")
    assert "WYUR.csv. Left out: president-2020" in site.ok().err
    assert not (site.out / "president/2020").exists()
    assert "See 2020" in site.text("posts/post")
    assert "Georgia" in site.text("president/2028/scorecard")
    for command in (["--strict"], ["forecast", "president-2020"], ["freeze", "president-2020"], ["backtest"]):
        assert "WYUR.csv" in site.fails(*command)


def test_lost_official_results_are_named_beside_a_score(real_site):
    stock(real_site, "president-2020", lost=["results-2000"])
    real_site.write("forecasts/president-2020.mine.csv", "race,dem_share\nPA,52\n")
    real_site.write("results/president-2020.csv", "race,dem,rep,winner\nPA,3458229,3377674,dem\n")
    assert "election_results_presidential.csv" in real_site.ok("score", "president-2020").err


def test_other_lost_sources_cost_only_their_own_pages_until_they_arrive(site_with_sources):
    scenario = "[[scenarios]]\nname = 'blind'\nelection = 'president-2004'\nwithout = ['polls']\n"
    site = site_with_sources
    stock(site, "president-2004", "senate-2010", more=scenario, lost=["scandals", "contributions"])
    said = site.ok().err
    assert "misconduct-instances.csv. Left out: senate-2010" in said
    assert "FEC_contributions_by_state_2008_2024.csv. Left out: the presidential regression models" in said
    assert "FEC_contributions" in site.fails("forecast", "president-2004", "--model", "forest")
    assert "the senate is left out" in site.ok("backtest").err
    assert not (site.out / "senate").exists()
    short = snapshot(site.out / "president")

    stock(site, "president-2004", more=scenario)
    site.ok("--strict")
    assert snapshot(site.out / "president") == short


def test_a_published_forecast_that_arrives_late_joins_the_record(made_up_site):
    mine = "forecast_of_record = {president-2020 = 'mine'}"
    made_up_site.write("forecasts/president-2020.mine.csv", "race,dem_share,dem_win_prob\nPA,52,0.8\nGA,49,0.4\n")
    stock(made_up_site, "president-2020", more=mine, lost=["economist-2020"])
    assert "Left out: the scores of The Economist’s 2020 forecast." in made_up_site.ok().err
    assert "2020 FiveThirtyEight" in made_up_site.text("record")
    assert "The Economist" not in made_up_site.text("record")
    stock(made_up_site, "president-2020", more=mine)
    made_up_site.ok("--strict")
    assert "The Economist" in made_up_site.text("record")


def test_what_the_site_does_not_list_says_how_to_get_it(made_up_site):
    stock(made_up_site, "president-2020")
    assert "under `elections`" in made_up_site.fails("forecast", "senate-2020")
    assert "under `compare`" in made_up_site.fails("forecast", "president-2020", "--model", "hindsight-markets")
