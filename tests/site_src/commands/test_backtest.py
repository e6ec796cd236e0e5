"""An outside scorer accepts the backtests and agrees with our scores."""

import json
import subprocess
import sys

import pytest
from support import MIRROR, needs_mirror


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
