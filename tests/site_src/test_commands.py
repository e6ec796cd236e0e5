"""`forecast`, `backtest`, `score` and `new`."""

import csv
import json
import subprocess
import sys

import pytest
from support import MIRROR, TINY_RESULTS, mirror_file, needs_mirror


def table(outcome):
    return {row["race"]: row for row in csv.DictReader(outcome.out.splitlines())}


def test_forecast_prints_csv_alone_on_stdout(site):
    outcome = site.ok("forecast", "President 2020", "--as-of", "2020-10-01")
    assert outcome.out.startswith("office,year,race,dem_share,dem_win_prob,lo,hi,interval_level\npresident,2020,AK,")
    assert len(table(outcome)) == 56
    assert "as of 2020-10-01 (a backtest)" in outcome.err


def test_the_embedded_edition_scores_well_on_2020(site):
    score = json.loads(site.ok("score", "president-2020", "--json").out)
    assert score["rmse"] <= 3.2
    assert (score["races"], score["provisional"], score["electoral_votes"]["dem"]["won"]) == (51, False, 306)


@needs_mirror
def test_the_referee_accepts_the_backtest_and_agrees_with_our_scores(site):
    referee = MIRROR.parent / "score.py"
    if not referee.is_file():
        pytest.skip("needs the outside scorer beside the mirror")
    site.write("site.toml", f"title = 'Test'\nmirrors = ['{MIRROR}']")
    path = site.write("backtest.csv", site.ok("backtest", "--office", "president").out)

    def refereed(*years):
        scored = subprocess.run([sys.executable, referee, path, "--json", *years], capture_output=True, check=True)
        return {entry["year"]: entry for entry in json.loads(scored.stdout)["scores"] if entry["office"] == "president"}

    theirs = refereed()
    for year in range(2004, 2025, 4):
        ours = json.loads(site.ok("score", f"president-{year}", "--json").out)
        assert (ours["rmse"], ours["brier"]) == pytest.approx(
            (theirs[year]["ours"]["rmse"], theirs[year]["ours"]["brier"]), abs=1e-4
        )
        assert len(ours["missed"]) == theirs[year]["ours"]["wrong"]
    pooled = refereed("--years", "2016", "2024")["pooled"]["fivethirtyeight"]
    assert pooled["ours"]["rmse"] < pooled["peer"]["rmse"]
    assert pooled["ours"]["brier"] < pooled["peer"]["brier"]


@needs_mirror
def test_a_published_forecast_is_scored_as_it_is(site):
    outcome = site.settings(mirror=True).ok("score", "president-2024", "--forecast", mirror_file("preds.csv"), "--json")
    assert json.loads(outcome.out)["rmse"] == pytest.approx(15.3, abs=0.05)
    assert "DC is absent" in outcome.err
    assert outcome.err.count("is over 100") == 1


@needs_mirror
def test_the_outlook_takes_new_polls_and_series_and_ignores_results(site):
    site.settings(mirror=True)
    shares = [table(site.ok("forecast", "president-2028"))["PA"]["dem_share"]]
    for name, text, day in (
        ("data/approval.csv", "end_date,approve,disapprove\n2028-06-01,30,65\n", "2028-06-01"),
        ("data/GDPC1.csv", "observation_date,GDPC1\n2027-04-01,25000\n2028-04-01,23000\n", "2028-07-30"),
        (
            "polls/president-2028.csv",
            "race,pollster,end_date,sample_size,dem,rep\nPA,Acme,2028-10-01,900,40,55\n",
            "2028-10-01",
        ),
    ):
        site.write(name, text)
        outcome = site.ok("forecast", "president-2028")
        assert f"as of {day}" in outcome.err
        shares.append(table(outcome)["PA"]["dem_share"])
    assert len(set(shares)) == 4
    assert float(shares[3]) < float(shares[2]) - 2
    site.write("results/president-2028.csv", TINY_RESULTS)
    assert site.ok("forecast", "president-2028").out == outcome.out


def test_score_with_a_partial_count(site):
    results = site.tiny().write(
        "night.csv", "race,dem,rep,reporting,winner,as_of\nPA,510,490,100,D,2028-11-08\nGA,560,440,40,,2028-11-08\n"
    )
    score = json.loads(site.ok("score", "president-2028", "--results", results, "--json").out)
    assert (score["provisional"], score["counting"], score["missed"], score["rmse"], score["settled"]["rmse"]) == (
        True,
        ["GA"],
        [],
        5,
        1,
    )
    assert "PROVISIONAL, counted to 2028-11-08" in site.ok("score", "president-2028", "--results", results).out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["forecast", "presdent-2020"], "Did you mean 'president-2020'"),
        (["forecast", "president-2020", "--model", "hindsite"], "Did you mean 'hindsight'"),
        (["forecast", "president-2020", "--as-of", "2020-12-01"], "from 2016-12-23 to 2020-11-03"),
        (["forecast", "president-2024"], "`fetch`"),
        (["backtest", "--office", "mayor"], "Choose from: president, senate, house"),
        (["score", "president-2020", "--results", "absent.csv"], "absent.csv: No such file"),
        (["--content", "absent", "build"], "site.toml: not found"),
        (["build", "--base-url", "example.org"], "not a base URL"),
    ],
)
def test_a_mistake_gets_a_message(site, arguments, message):
    assert message in site.fails(*arguments)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("title = 'T'\n\nmirors = []", "line 3: 'mirors' is not a setting. Did you mean 'mirrors'?"),
        ("title = 'T'\nelections = ['president-2021']", "line 2: 'president-2021' is not an election"),
        ("title = 'T'\ndraws = 5", "line 2: 'draws' cannot be 5"),
        ("\ntitle = My site", "line 2: this is not valid TOML"),
        ("seed = 3", "'title' is missing"),
        (
            "title = 'T'\n[[scenarios]]\nname = 'a'\nelection = 'president-2020'\nswing = {Ohoi = 1}",
            "line 2: 'Ohoi' is not a race",
        ),
    ],
)
def test_a_bad_setting_is_located(site, text, message):
    site.write("site.toml", text)
    assert message in site.fails("build")


def test_new_never_overwrites(site):
    site.ok("new", "post", 'Ohio: a "recap"')
    site.ok("build")
    assert 'Ohio: a "recap"' in site.text("posts/ohio-a-recap")
    assert "already exists" in site.fails("new", "post", "Ohio: a recap")
    assert "already exists" in site.fails("new", "site", ".")


@pytest.mark.parametrize("again", ["42003", "042003", "42003.0"])
def test_a_county_is_one_county_however_its_code_is_spelt(site, again):
    rows = "state,county_fips,dem,rep\nPA,42003,600,400\nPA,4200300100,100,900\n"
    assert json.loads(site.tiny(rows).ok("score", "president-2028", "--json").out)["bias"] == pytest.approx(52 - 35)
    assert "given twice" in site.tiny(f"{rows}PA,{again},600,400\n").fails("score", "president-2028")
