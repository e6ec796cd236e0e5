"""`backtest`. An outside scorer accepts the real ones and agrees with our scores."""

import csv
import json
import subprocess
import sys

import made_up_country
import pytest
from support import MIRROR

from forecast.elections import all_elections


@pytest.fixture
def referee():
    if not (MIRROR.parent / "score.py").is_file():
        pytest.skip("needs the outside scorer beside the mirror")
    return MIRROR.parent / "score.py"


@pytest.mark.parametrize("office", ["house", "senate"])
def test_the_referee_accepts_the_backtest(as_shipped, referee, office):
    path = as_shipped.write("backtest.csv", as_shipped.ok("backtest", "--office", office).out)
    report = json.loads(
        subprocess.run([sys.executable, referee, path, "--json"], capture_output=True, check=True).stdout
    )
    assert not [cell for cell in report["not_forecast"] if cell.startswith(office)]
    *years, pooled = report["scores"]
    assert pooled["fivethirtyeight"]["ours"]["rmse"] < 1.1 * pooled["fivethirtyeight"]["peer"]["rmse"]
    assert 0.72 <= pooled["ours"]["coverage"]["0.8"] <= 0.88
    for entry in (entry for entry in years if entry["year"] >= 2018):
        ours = as_shipped.score(f"{office}-{entry['year']}")
        assert (ours["rmse"], ours["brier"]) == pytest.approx((entry["ours"]["rmse"], entry["ours"]["brier"]), abs=1e-3)


def test_the_referee_accepts_the_backtest_and_agrees_with_our_scores(as_shipped, referee):
    path = as_shipped.write("backtest.csv", as_shipped.ok("backtest", "--office", "president").out)

    def refereed(*years):
        scored = subprocess.run([sys.executable, referee, path, "--json", *years], capture_output=True, check=True)
        return {entry["year"]: entry for entry in json.loads(scored.stdout)["scores"] if entry["office"] == "president"}

    theirs = refereed()
    for year in range(2004, 2025, 4):
        ours = as_shipped.score(f"president-{year}")
        assert (ours["rmse"], ours["brier"]) == pytest.approx(
            (theirs[year]["ours"]["rmse"], theirs[year]["ours"]["brier"]), abs=1e-4
        )
        assert len(ours["missed"]) == theirs[year]["ours"]["wrong"]
    pooled = refereed("--years", "2016", "2024")["pooled"]["fivethirtyeight"]
    assert pooled["ours"]["rmse"] < pooled["peer"]["rmse"]
    assert pooled["ours"]["brier"] < pooled["peer"]["brier"]


@pytest.mark.usefixtures("made_up_pages")  # which has cached these forecasts
def test_the_backtest_has_every_counted_race_of_every_office(made_up_site):
    rows = list(csv.DictReader(made_up_site.ok("backtest").out.splitlines()))
    counted = [election for election in all_elections() if election.year <= made_up_country.LAST_COUNT]
    assert sorted((row["office"], int(row["year"]), row["race"]) for row in rows) == sorted(
        (election.office, election.year, race) for election in counted for race in election.races
    )
