"""Frozen and imported forecasts in the content folder."""

import shutil

import pytest
from support import FORMAT_1, TINY_RESULTS, as_javascript

import hindsight
from forecast.records.frozen import read_history


def test_a_frozen_forecast_shows_and_is_scored_without_sources(site):
    site.settings("president-2028").write("forecasts/a.json", FORMAT_1.read_bytes().replace(b"\n", b"\r\n"))
    site.write("results/president-2028.csv", TINY_RESULTS)
    site.ok("new", "reflection", "president-2028")
    site.ok()
    assert "Frozen on 2 January 2027" in site.text("president/2028")
    assert "backtest" not in site.text("president/2028/scorecard")
    assert "The largest step" in site.text("president/2028/pa")
    assert "were further from the prediction" in site.text("posts/president-2028-reflection")


@pytest.mark.parametrize("name", ["A.JSON", "archive/a.json", "old/2028/a.Json"])
def test_a_freeze_is_found_at_any_depth_and_leftovers_are_not(site, name):
    site.write(f"forecasts/{name}", FORMAT_1.read_bytes())
    site.write("forecasts/copies/a/b/c.json", FORMAT_1.read_bytes())
    for leftover in ("._a.json", "~a.json", "archive/a.json~", "__MACOSX/a.json", ".ipynb_checkpoints/a.json"):
        site.write(f"forecasts/{leftover}", "junk")
    site.write("results/president-2028.csv", TINY_RESULTS)
    assert site.score("president-2028")["races"] == 3
    assert [entry.path for entry in read_history(site.content / "forecasts")] == [site.content / "forecasts" / name]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda text: text.replace('"hindsight",', '"better",'), "edited after it was frozen"),
        (lambda text: as_javascript(text).replace('"count":2000', '"count":2001'), "edited after it was frozen"),
        (lambda text: as_javascript(text).replace('"PA":19', '"PA":19.5'), "edited after it was frozen"),
        (lambda text: text.replace('"seed": 1948', '"seed": 1948.5', 1), "edited after it was frozen"),
        (lambda text: text.replace('"seed": 1948', '"seed": "1948"'), "edited after it was frozen"),
        (lambda text: text[:5000], "damaged"),
        (lambda text: text.replace('"version": 1', '"version": 99'), "newer Hindsight"),
    ],
)
def test_a_changed_frozen_file_is_refused(site, change, message):
    site.write("forecasts/a.json", change(FORMAT_1.read_text(encoding="utf-8")))
    assert message in site.fails("score", "president-2028")


def test_an_imported_forecast_gets_the_same_pages_beside_ours(site):
    site.settings("president-2028")
    site.write("forecasts/president-2028.My Model.csv", "state,pred\nPennsylvania,52\nGeorgia,49\n")
    shutil.copy(FORMAT_1, site.content / "forecasts")
    site.write("results/president-2028.csv", TINY_RESULTS)
    site.ok("new", "reflection", "president-2028", "--forecast", "my-model")
    site.ok()
    assert "It missed Georgia and Pennsylvania" in site.text("president/2028/by/my-model/scorecard")
    assert "Predicted at 52.0%" in site.text("president/2028/by/my-model/pa")
    assert "simulated" not in site.text("president/2028/by/my-model")
    assert "It missed Georgia and Pennsylvania" in site.text("posts/president-2028-reflection-my-model")
    assert 'href="by/my-model/"' in site.html("president/2028")


def test_a_freeze_in_a_subfolder_is_read_again_when_it_changes(site):
    site.write("results/president-2028.csv", TINY_RESULTS)
    path = site.write("forecasts/old/2028/a.json", FORMAT_1.read_bytes())
    site.ok("score", "president-2028")
    path.write_bytes(path.read_bytes().replace(b'"hindsight",', b'"better",'))
    assert "edited after it was frozen" in site.fails("score", "president-2028")


def test_only_a_backtest_that_is_merely_compared_has_fewer_draws(site):
    def draws(model, more=""):
        site.write("site.toml", f'title = "Test"\nelections = ["president-2020"]\ndraws = 7000\n{more}')
        return len(hindsight.Site("content").forecast("president-2020", model=model).draws())

    assert (draws("hindsight"), draws("last-result")) == (7000, 6000)
    assert draws("last-result", 'forecast_of_record = {president-2020 = "last-result"}') == 7000
