"""From a frozen forecast, through a moving count, to a reflection."""

import json
import re
import shutil
from dataclasses import replace
from datetime import UTC, date, datetime

import pytest
from support import FIXTURES, ROOT, TINY_RESULTS, mirror_file, needs_mirror

from forecast.elections import Election
from forecast.records.frozen import of_record, read_frozen, read_history, write_frozen
from forecast.simulation import draw, summarise
from site_src.commands import freeze

FORMAT_1 = FIXTURES / "frozen-format-1.json"


def frozen_files(site):
    return {path.name: path.read_bytes() for path in (site.content / "forecasts").iterdir()}


@needs_mirror
def test_the_count_moves_and_the_forecast_does_not(site):
    site.settings("president-2020", mirror=True).ok("freeze", "president-2020")
    frozen = frozen_files(site)
    site.post('New York is at {{ race("NY").actual }}.', front="election: president-2020\n")
    site.ok("new", "reflection", "president-2020")

    site.write("results/president-2020.csv", mirror_file("popvote_bystate_1948-2020.csv").read_bytes())
    site.ok("--strict")
    pages = ("posts/post", "posts/president-2020-reflection", "president/2020/scorecard", "president/2020/ny")
    partial = [site.text(page) for page in pages]
    assert "New York is at 56.5." in partial[0]
    assert "The count is not over" in partial[1]
    assert "finished counts only" in partial[2]
    assert "About 77% of the vote is counted" in partial[3]
    assert all("Provisional result" in text for text in partial)

    site.write("results/president-2020.csv", mirror_file("1976-2020-president.csv").read_bytes())
    said = site.ok("--strict").err
    assert "count provisional -> final" in said
    assert "favourite" not in said
    assert "New York is at 61.7." in site.text(pages[0])
    assert "The count is not over" not in site.text(pages[1])
    assert not any("Provisional" in site.text(page) for page in pages)
    assert frozen_files(site) == frozen


def test_a_freeze_outlasts_new_data_and_is_never_overwritten(site):
    assert "shown as a backtest" in site.ok("freeze", "president-2020").err
    first, score = frozen_files(site), site.ok("score", "president-2020", "--json").out
    assert "already frozen" in site.ok("freeze", "president-2020").err

    site.write("polls/president-2020.csv", "race,pollster,end_date,dem,rep\nWY,Acme,2020-11-01,60,35\n")
    assert "remains the forecast of record" in site.ok("freeze", "president-2020").err
    assert len(frozen_files(site)) == 2
    assert first.items() <= frozen_files(site).items()
    assert site.ok("score", "president-2020", "--json").out == score
    assert (
        json.loads(site.ok("score", "president-2020", "--model", "hindsight", "--json").out)["rmse"]
        != json.loads(score)["rmse"]
    )
    assert "content:polls/president-2020.csv" in read_history(site.content / "forecasts")[1].inputs


def test_the_first_format_opens_whole_and_regenerates_its_draws():
    forecast = read_frozen(FORMAT_1).forecast
    assert (str(forecast.election), forecast.model, len(forecast.races), forecast.frozen_in_time) == (
        "president-2028",
        "hindsight",
        56,
        True,
    )
    assert [step.label for step in forecast.races["PA"].steps][:1] == ["Result in 2024"]
    again = summarise(forecast, draw(forecast.recipe))
    assert (again.dem_win, again.dem_seat_odds) == (forecast.outcome.dem_win, forecast.outcome.dem_seat_odds)


def test_a_frozen_forecast_shows_and_is_scored_without_sources(site):
    site.settings("president-2028").write("forecasts/a.json", FORMAT_1.read_bytes().replace(b"\n", b"\r\n"))
    site.write("results/president-2028.csv", TINY_RESULTS)
    site.ok("new", "reflection", "president-2028")
    site.ok()
    assert "Frozen on 2 January 2027" in site.text("president/2028")
    assert "backtest" not in site.text("president/2028/scorecard")
    assert "The largest step" in site.text("president/2028/pa")
    assert "were further from the prediction" in site.text("posts/president-2028-reflection")


def as_javascript(text):
    whole = json.loads(text, parse_float=lambda number: int(float(number)) if float(number) % 1 == 0 else float(number))
    return json.dumps(whole, separators=(",", ":"))


@pytest.mark.parametrize("original", [FORMAT_1, *sorted((ROOT / "content/forecasts").glob("*.json"))])
@pytest.mark.parametrize(
    "rewrite",
    [
        as_javascript,
        lambda text: re.sub(r"(?<=\d)\.0(?=[,\]\n])", "", text),  # as jq, which keeps -0
        lambda text: json.dumps(json.loads(text, parse_int=float), sort_keys=True),
        lambda text: json.dumps(json.loads(as_javascript(text), object_pairs_hook=lambda pairs: dict(pairs[::-1]))),
        lambda text: "\ufeff" + json.dumps(json.loads(text), indent="\t").replace("\n", "\r\n"),
    ],
)
def test_a_freeze_that_another_tool_rewrote_is_the_same_forecast(site, original, rewrite):
    before = read_frozen(original).forecast
    after = read_frozen(site.write("a.json", rewrite(original.read_text(encoding="utf-8")))).forecast
    assert after == before
    assert list(after.races) == before.recipe.races
    assert list(after.outcome.correlation) == list(
        json.loads(original.read_bytes())["forecast"]["outcome"]["correlation"]
    )
    assert draw(replace(after.recipe, count=20)) == pytest.approx(draw(replace(before.recipe, count=20)), abs=1e-9)


def test_a_new_freeze_has_no_zero_whose_sign_could_be_lost(tmp_path):
    forecast = read_frozen(FORMAT_1).forecast
    forecast = replace(forecast, recipe=replace(forecast.recipe, own=[-0.0, 0.0] * 28))
    path = write_frozen(tmp_path, forecast, datetime.now(UTC), {}, {})
    path.write_text(as_javascript(path.read_text(encoding="utf-8")))
    assert read_frozen(path).forecast.recipe == forecast.recipe


@pytest.mark.parametrize("name", ["A.JSON", "archive/a.json", "old/2028/a.Json"])
def test_a_freeze_is_found_at_any_depth_and_leftovers_are_not(site, name):
    site.write(f"forecasts/{name}", FORMAT_1.read_bytes())
    site.write("forecasts/copies/a/b/c.json", FORMAT_1.read_bytes())
    for leftover in ("._a.json", "~a.json", "archive/a.json~", "__MACOSX/a.json", ".ipynb_checkpoints/a.json"):
        site.write(f"forecasts/{leftover}", "junk")
    site.write("results/president-2028.csv", TINY_RESULTS)
    assert json.loads(site.ok("score", "president-2028", "--json").out)["races"] == 3
    assert [entry.path for entry in read_history(site.content / "forecasts")] == [site.content / "forecasts" / name]


def set_clock(monkeypatch, moment):
    class Clock(datetime):
        @classmethod
        def now(cls, zone):
            return datetime.fromisoformat(moment).astimezone(zone)

    monkeypatch.setattr(freeze, "datetime", Clock)


@pytest.mark.parametrize("day", [["--as-of", "2020-11-02"], []])
def test_a_day_that_has_not_come_is_not_frozen(site, monkeypatch, day):
    set_clock(monkeypatch, "2020-11-02T04:59Z")
    error = site.fails("freeze", "president-2020", *day)
    assert "2020-11-02, has not come" in error
    assert "--as-of 2020-11-01" in error
    assert not (site.content / "forecasts").exists()
    set_clock(monkeypatch, "2020-11-02T05:00Z")
    site.ok("freeze", "president-2020", *day)
    assert read_history(site.content / "forecasts")[0].forecast.as_of == date(2020, 11, 2)


@pytest.mark.parametrize(
    ("year", "time", "in_time"),
    [
        (2010, "11-02T03:59", True),
        (2010, "11-02T04:00", False),
        (2020, "11-03T04:59", True),
        (2020, "11-03T05:00", False),
    ],
)
def test_election_day_begins_at_midnight_in_summer_time_too(year, time, in_time):
    made_at = datetime.fromisoformat(f"{year}-{time}Z")
    forecast = replace(read_frozen(FORMAT_1).forecast, election=Election("senate", year), made_at=made_at)
    assert forecast.frozen_in_time == in_time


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


@pytest.mark.parametrize(
    ("times", "chosen"),
    [
        (["2028-10-01T12", "2028-11-07T03", "2028-11-07T15"], 1),  # 03:00 UTC is still election eve in Washington
        (["2028-11-09T12", "2028-11-20T12"], 0),
    ],
)
def test_which_freeze_is_of_record(tmp_path, times, chosen):
    forecast = read_frozen(FORMAT_1).forecast
    paths = [
        write_frozen(tmp_path, forecast, datetime.fromisoformat(time).replace(tzinfo=UTC), {}, {}) for time in times
    ]
    assert of_record(read_history(tmp_path)).path == paths[chosen]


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
