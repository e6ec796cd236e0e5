"""Draws made elsewhere, from their file to their pages and their freeze."""

import csv
import gzip
import shutil

import numpy as np
import pandas as pd
import pytest
from support import FIXTURES, FORMAT_1, TINY_FORECAST, TINY_RESULTS

import hindsight
from forecast.elections import Election, president
from forecast.records.frozen import read_history
from forecast.simulation import summarise

RACES = president(2028).races
NAME = "forecasts/president-2028.mine.draws.csv"


def made_up(count=200, shift=0.0, races=RACES):
    random = np.random.default_rng(1)
    errors = random.normal(shift, 3, (count, 1)) + random.normal(0, 2, (count, len(races)))
    return pd.DataFrame(np.linspace(40, 60, len(races)) + errors, columns=races).round(2)


def on_days(**shifts):
    days = [made_up(shift=shift).assign(as_of=f"2026-{day[1:]}-01") for day, shift in shifts.items()]
    return pd.concat(days).to_csv(index=False)


def same_numbers(ours, again):
    for name in ("odds", "seats", "tipping_points"):
        pd.testing.assert_series_equal(getattr(ours, name), getattr(again, name))
    pd.testing.assert_frame_equal(ours.correlations, again.correlations)
    pd.testing.assert_frame_equal(
        ours.races.drop(columns="ind_share"), again.races.drop(columns="ind_share"), atol=2e-4
    )


def test_our_own_draws_come_back_with_the_same_odds_tipping_points_and_scores(site):
    opened = hindsight.Site(site.settings("president-2020").content)
    ours = opened.forecast("president-2020", model="hindsight")
    site.write("forecasts/president-2020.again.draws.csv", ours.draws().to_csv())
    same_numbers(ours, opened.forecast("president-2020", forecast="again"))
    file = site.write("anything.csv", ours.draws().melt(var_name="race", ignore_index=False).to_csv())
    scores = [site.score("president-2020", *which) for which in (["--model", "hindsight"], ["--forecast", file])]
    assert [key for key in scores[0] if scores[0][key] != scores[1][key]] == ["model", "origin", "as_of"]


@pytest.mark.parametrize("winners", [False, True])
def test_races_of_three_sides_come_back_too(site, winners):
    site.settings("governor-2027").write("forecasts/a.json", (FIXTURES / "frozen-format-2.json").read_bytes())
    opened = hindsight.Site(site.content)
    ours = opened.forecast("governor-2027")
    draws = ours.draws(winners)
    site.write("forecasts/governor-2027.again.draws.csv", (draws.sample(frac=1) if winners else draws).to_csv())
    again = opened.forecast("governor-2027", forecast="again")
    assert ours.races.ind_win_prob.MS > 0
    pd.testing.assert_series_equal(ours.seats, again.seats)
    pd.testing.assert_frame_equal(ours.races.filter(like="prob"), again.races.filter(like="prob"))


def test_a_tied_senate_goes_by_the_authors_own_president(made_up_site):
    opened, races = hindsight.Site(made_up_site.settings().content), Election("senate", 2012).races
    ours = opened.forecast("senate-2012", model="last-result")
    same_numbers(ours, opened.forecast("senate-2012", forecast=made_up_site.write("a.csv", ours.draws().to_csv())))
    draws = made_up(1000, races=races)
    odds = {}
    for party in ("dem", "rep"):
        read = opened.forecast(
            "senate-2012", forecast=made_up_site.write("a.csv", draws.assign(president=party).to_csv())
        )
        odds[party] = read.odds.dem
    assert odds["dem"] - odds["rep"] == pytest.approx(read.seats[50])
    assert read.seats[50] > 0
    made_up_site.write("forecasts/senate-2012.mine.draws.csv", draws.to_csv())
    last = opened.results("president-2008").dem_share.dropna()
    made_up_site.write(
        "forecasts/president-2012.mine.draws.csv", (made_up(1000, races=last.index) / 50 + last + 9).to_csv()
    )
    assert opened.forecast("president-2012", forecast="mine").odds.dem == 1
    assert opened.forecast("senate-2012", forecast="mine").odds.dem == odds["dem"]


def test_draws_get_the_pages_that_ours_get(site):
    site.settings("governor-2027", more='forecast_of_record = {governor-2027 = "mine"}\n')
    races = Election("governor", 2027).races
    days = [
        made_up(shift=shift, races=races).assign(as_of=day) for day, shift in (("2027-09-01", -2), ("2027-11-01", 1))
    ]
    site.write("forecasts/governor-2027.mine.draws.csv.gz", gzip.compress(pd.concat(days).to_csv().encode()))
    site.ok()
    assert "200 simulated elections" in site.text("governor/2027")
    assert (site.out / "governor/2027/what-if/draws.bin").is_file()
    over_time = hindsight.Site(site.content).forecast("governor-2027").over_time
    early, late = ((day[races] > 50).sum(axis=1).mean() for day in days)
    assert over_time.mean_seats.diff().iloc[-1] == pytest.approx(late - early, abs=0.1)


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda draws: draws.drop(columns=["PA", "OH"]), "no draws of OH, PA"),
        (lambda draws: draws.rename(columns={"PA": "PA-S"}), "no race for the column PA-S"),
        (lambda draws: draws.head(20), "only 20 draws, which is too few"),
        (lambda draws: 2 * draws - 100, "look like margins"),
        (lambda draws: draws / 50 - 1, "look like margins"),
        (lambda draws: 1 / (1 + np.exp(50 - draws)), "look like probabilities"),
        (lambda draws: (draws > 50).astype(int), "look like winners"),
        (lambda draws: 0 * draws + draws.mean(), "every draw is the same"),
        (lambda draws: draws.assign(PA=draws.PA / 100), "PA's shares are fractions"),
        (lambda draws: draws.assign(PA=draws.PA.mask(draws.index == 7)), "line 9: PA has no share in 1 of the 200"),
        (lambda draws: draws.assign(PA=draws.PA.mask(draws.index == 7, 520)), "line 9: PA's value of 520"),
        (lambda draws: draws.assign(PA=draws.PA.astype(str).mask(draws.index == 7, "x")), "line 9: 'x' in column 'PA'"),
        (lambda draws: draws.assign(weight=draws.PA), "different weights"),
        (lambda draws: draws.assign(Pennsylvania=50), "both give the Democrat's share in PA"),
        (lambda draws: draws.set_axis(range(1, 57), axis=1), "a column named for each race"),
        (lambda draws: draws.melt(var_name="race", value_name="dem_margin"), "'dem_margin' holds margins"),
        (lambda draws: draws.melt(var_name="race").reset_index(names="draw"), "do not line up"),
        (lambda draws: draws.melt(var_name="race").assign(draw=1), "line 3: AK is given twice"),
    ],
)
def test_bad_draws_get_a_clear_error(site, spoil, message):
    file = site.write(NAME, spoil(made_up()).to_csv(index=False))
    error = site.fails("score", "president-2028", "--forecast", file)
    assert message in error
    assert file.name in error


def test_the_republicans_shares_are_refused(site):
    last = hindsight.Site(site.content).results("president-2016").dem_share.dropna()
    file = site.write("a.csv", (100 - last + made_up(races=last.index) / 50).to_csv())
    assert "the other party's shares" in site.fails("score", "president-2020", "--forecast", file)


def test_a_broken_or_huge_file_is_refused(site, monkeypatch):
    packed = gzip.compress(made_up().to_csv().encode())
    assert "unfinished gzip" in site.fails("inspect", site.write(f"{NAME}.gz", packed[:-500]))
    monkeypatch.setattr("forecast.tables.forecasts.draw_text.MAX_DRAW_BYTES", 2 * len(packed))
    assert "when unpacked" in site.fails("inspect", site.write(f"{NAME}.gz", packed))


def test_inspect_explains_each_column(site):
    said = site.ok("inspect", site.write("president-2028.csv", made_up().assign(lp__=-7).to_csv())).out
    assert "the Democrat's share in ME-2" in said
    assert "rows used: 200" in said


def test_a_lost_or_damaged_store_of_draws_is_made_again(site):
    (site.folder / ".hindsight-cache").unlink()
    site.write(NAME, made_up().to_csv())
    recipe = hindsight.Site(site.content).forecast("president-2028", forecast="mine")._record.recipe
    (site.folder / ".hindsight-cache" / recipe.given.checksum).write_text("damaged")
    again = hindsight.Site(site.content).forecast("president-2028", forecast="mine").draws()
    assert (again.to_numpy() == made_up().to_numpy()).all()


def test_a_frozen_import_outlasts_its_file_and_leaves_the_record_alone(site):
    site.settings("president-2028").write("forecasts/ours.json", FORMAT_1.read_bytes())
    opened, file = hindsight.Site(site.content), site.write(NAME, made_up().to_csv())
    assert "commit the two together" in site.ok("freeze", "president-2028", "--forecast", "mine").err
    assert "already frozen" in site.ok("freeze", "president-2028", "--forecast", "mine").err
    assert opened.forecast("president-2028").origin == "frozen"
    for change in (lambda: file.write_text(made_up(shift=5).to_csv()), file.unlink):
        change()
        assert (opened.forecast("president-2028", forecast="mine").draws().to_numpy() == made_up().to_numpy()).all()

    [draws] = file.parent.glob("*.npy.gz")
    (file.parent / "old").mkdir()
    moved = shutil.move(draws, file.parent / "old")
    assert opened.forecast("president-2028", forecast="mine").odds.sum() == pytest.approx(1)
    shutil.move(moved, site.folder)
    assert "its draws are missing" in site.fails("score", "president-2028")


def test_a_later_day_is_shown_until_there_are_results(site):
    opened = hindsight.Site(site.settings("president-2028").content)
    site.write(NAME, on_days(m08=0, m09=1))
    site.ok("freeze", "president-2028", "--forecast", "mine", "--as-of", "2026-08-15")
    assert str(opened.forecast("president-2028", forecast="mine").as_of) == "2026-09-01"
    site.write("results/president-2028.csv", TINY_RESULTS)
    assert str(opened.forecast("president-2028", forecast="mine").as_of) == "2026-08-01"


def test_a_table_of_point_forecasts_freezes_too(site):
    before = site.tiny().score("president-2028")
    site.ok("freeze", "president-2028", "--forecast", "mine")
    site.write("forecasts/president-2028.mine.csv", TINY_FORECAST.replace("52,0.8,49,55", "48,0.3,45,51"))
    assert site.score("president-2028")["rmse"] == before["rmse"]
    assert "which differs from this file" in site.ok().err


def test_another_models_freeze_is_of_record_only_if_it_is_named(site, monkeypatch):
    monkeypatch.setattr("forecast.records.forecast.Forecast.frozen_in_time", True)
    site.ok("freeze", "president-2016", "--model", "last-result")
    assert 'president-2016 = "poll-average"' in site.ok("freeze", "president-2016", "--model", "poll-average").err
    assert site.score("president-2016")["model"] == "last-result"
    site.settings(more='forecast_of_record = {president-2016 = "poll-average"}')
    assert [site.score("president-2016")[key] for key in ("model", "origin")] == ["poll-average", "frozen"]


def test_the_third_format_still_gives_its_draws():
    [frozen] = read_history(FIXTURES / "frozen-format-3")
    forecast = frozen.forecast
    assert (forecast.origin, forecast.recipe.given.decided) == ("imported", ("MS",))
    assert summarise(forecast) == forecast.outcome


def test_a_point_forecast_with_several_days_gets_charts_over_time(site):
    days = {"2026-08-01": 0.4, "2026-09-01": 0.7}
    rows = [f"{day},{race},{48 + 5 * odds},{odds}" for day, odds in days.items() for race in ("KY", "LA", "MS")]
    site.settings("governor-2027").write(
        "forecasts/governor-2027.mine.csv", "\n".join(["as_of,race,dem_share,dem_win_prob", *rows])
    )
    assert "6 rows used" in site.ok("freeze", "governor-2027", "--forecast", "mine").err
    site.ok()
    assert "went from 40% on 1 Aug to 70%" in site.text("governor/2027/ky")
    assert "expected wins went from 1.2 on 1 Aug to 2.1" in site.text("governor/2027")


def test_the_night_uses_all_imported_draws_since_they_may_be_sorted(site):
    site.settings("governor-2027", more='forecast_of_record = {governor-2027 = "mine"}\n')
    rows = (f"{40 + number / 1000},{45 + number % 7},{45 + number % 11}\n" for number in range(20_000))
    site.write("forecasts/governor-2027.mine.draws.csv", "KY,LA,MS\n" + "".join(rows))
    site.write("results/governor-2027.csv", "race,dem,rep,reporting\nLA,48,52,2\n")
    given = csv.DictReader(site.ok("forecast", "governor-2027", "--given-results").out.splitlines())
    assert float(next(given)["dem_win_prob"]) == pytest.approx(0.5, abs=0.03)
