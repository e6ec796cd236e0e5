"""What the site that we publish says."""

import re
import shutil

from support import ROOT, backtest_errors, needs_sources, page_text, root_mean_square, text_at


@needs_sources
def test_the_record_shows_published_scores_and_our_losses(shipped):
    text = page_text((shipped / "record/index.html").read_text(encoding="utf-8"))
    assert "ours are backtests designed with hindsight; theirs were live" in text
    assert "Where we lose" in text
    assert "FiveThirtyEight had an RMSE of 2.84" in text
    for row in (
        "2024 FiveThirtyEight main model, 51 races 1.68",
        "2020 FiveThirtyEight main model, 51 races 2.77",
        "2016 FiveThirtyEight polls-plus model, 51 races 3.70",
        "2020 FiveThirtyEight Deluxe model, 32 races 3.96",
        "The Economist 51 races 2.53",
        "Rieke 51 races 2.23",
        "24cast 51 races 3.68",
    ):
        assert row in text


def test_the_frozen_outlook_says_that_it_has_no_polls(shipped):
    text = page_text((shipped / "president/2028/index.html").read_text(encoding="utf-8"))
    assert "frozen before the vote" in text and "There are no polls in this outlook" in text


@needs_sources
def test_what_the_congressional_pages_say(shipped):
    assert "unofficial results" in text_at(shipped, "house/2026").lower()
    assert "awaits its results" in text_at(shipped, "governor/2026")
    assert "too old to be used" in text_at(shipped, "house/2026")
    assert "run past election day" in text_at(shipped, "models/district-forest")
    assert "by 50 seats to 50 and the Vice President’s vote" in text_at(shipped, "senate/2020")
    assert "The result was voided" in text_at(shipped, "house/2018/nc-9")
    assert "2024 FiveThirtyEight main model, 34 races (31 for the error) 2.54" in text_at(shipped, "record")
    assert sum(path.stat().st_size for path in shipped.rglob("*")) < 150e6


def test_the_parts_and_the_horizons_are_scored(as_shipped, real_data, shipped):
    rmse = root_mean_square(backtest_errors(as_shipped, real_data, "house", "hindsight", 2018))
    method, record = (page_text((shipped / name / "index.html").read_text("utf-8")) for name in ("method", "record"))
    assert re.search(rf"Nothing: the RMSE [\d.]+ {rmse:.2f} .{{0,40}}The forest \+", method)
    assert "the Brier score fell as the polls closed" in re.sub("Brier score.*?fell", "Brier score fell", method)
    rows = re.findall(r"(?:Election eve|\d+ days out) [\d.]+ [\d.]+ ([\d.]+) (\d+)%", record)
    assert len(rows) == 16
    for office in (rows[start : start + 4] for start in range(0, 16, 4)):
        widths = [float(width) for width, _ in office]
        assert widths == sorted(widths) and all(int(covered) >= 75 for _, covered in office)


def test_the_embedded_edition_marks_what_needs_the_sources_and_breaks_no_claim(site):
    shutil.copytree(ROOT / "content", site.content, dirs_exist_ok=True)
    settings = site.content / "site.toml"
    settings.write_text(re.sub("mirrors = .*", "", settings.read_text(encoding="utf-8")), encoding="utf-8")
    said = site.ok().err
    assert "undersold.md: parts of it need the sources" in said
    assert "warning" not in said
    assert "built without some of its sources" in site.text("posts/2026-the-wave-we-undersold")
