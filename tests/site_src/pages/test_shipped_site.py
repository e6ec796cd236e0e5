"""What the site that we publish says."""

import posixpath
import re
from urllib.parse import unquote

import pytest
from support import MIRROR, needs_mirror, page_text

from forecast.models import MODELS
from forecast.scoring import scores_of
from site_src.forecasts.catalogue import Catalogue
from site_src.forecasts.desk import Desk
from site_src.project.report import Report


def test_no_link_or_anchor_in_the_shipped_site_is_broken_or_rooted(shipped):
    pages = {
        path.relative_to(shipped).as_posix(): path.read_text(encoding="utf-8") for path in shipped.rglob("index.html")
    }
    for name, html in pages.items():
        ids = re.findall(r' id="([^"]+)"', html)
        assert len(ids) == len(set(ids)), name
        for address in set(re.findall(r' (?:href|src)="(?!https://)([^"]*)"', html)):
            path, _, anchor = unquote(address).partition("#")
            target = posixpath.normpath(
                posixpath.join(posixpath.dirname(name), path, "index.html" * (path[-1:] in "/"))
            )
            assert not target.startswith(("/", "..")), (name, address)
            assert target in pages or (shipped / target).is_file(), (name, address)
            assert not anchor or f'id="{anchor}"' in pages[target], (name, address)


def test_a_backtest_is_labelled_wherever_it_shows(shipped):
    for page in (shipped / "president/2020").rglob("index.html"):
        html = page.read_text(encoding="utf-8")
        assert "backtest" in re.search("<title>.*?</title>", html)[0]
        assert all("backtest" in caption for caption in re.findall(r"(?s)<figcaption>.*?</figcaption>", html))
    for download in (shipped / "president/2020").glob("*.csv"):
        assert download.read_text(encoding="utf-8").endswith(",backtest\n")


def test_race_pages_are_light(shipped):
    assert (
        max(
            page.stat().st_size
            for page in (*shipped.glob("*/20??/??/index.html"), *shipped.glob("*/20??/??-*/index.html"))
        )
        < 30_000
    )


@needs_mirror
def test_the_record_shows_published_scores_and_our_losses(shipped):
    text = page_text((shipped / "record/index.html").read_text(encoding="utf-8"))
    assert "Ours are backtests designed with hindsight; theirs were live" in text
    assert "Where we lose" in text
    assert "FiveThirtyEight had an RMSE of 2.84" in text
    for row in (
        "2024 FiveThirtyEight 1.68",
        "2020 FiveThirtyEight 2.77",
        "The Economist 2.53",
        "Rieke 2.23",
        "24cast 3.68",
    ):
        assert row in text


def test_the_frozen_outlook_says_that_it_has_no_polls(shipped):
    text = page_text((shipped / "president/2028/index.html").read_text(encoding="utf-8"))
    assert "frozen before the vote" in text and "There are no polls in this outlook" in text


@pytest.fixture
def full_site(site, shipped):
    """At the shipped site's settings, whose forecasts are already cached."""
    site.write("site.toml", f"title = 'Test'\nmirrors = ['{MIRROR}']")
    return site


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


@needs_mirror
def test_the_parts_and_the_horizons_are_scored(full_site, shipped):
    rmse = scores_of(
        row
        for year, card in Catalogue(Desk(full_site.content, Report()))
        .comparisons["house"]
        .entry("hindsight")
        .cards.items()
        for row in card.main
        if year >= 2018
    ).rmse
    method, record = (page_text((shipped / name / "index.html").read_text("utf-8")) for name in ("method", "record"))
    assert re.search(rf"Nothing: the RMSE [\d.]+ {rmse:.2f} The forest \+", method)
    rows = re.findall(r"(?:Election eve|\d0 days out) [\d.]+ [\d.]+ ([\d.]+) (\d+)%", record)
    widths = [float(width) for width, _ in rows]
    assert len(widths) == 3 and widths == sorted(widths)
    assert all(int(covered) >= 75 for _, covered in rows[1:])


@needs_mirror
def test_every_model_has_a_page_and_every_hypothesis_a_verdict(shipped):
    for name in MODELS:
        assert "without polls." in page_text((shipped / "models" / name / "index.html").read_text(encoding="utf-8"))
    index = page_text((shipped / "hypotheses/index.html").read_text(encoding="utf-8"))
    assert {
        int(number) for number in re.findall(r"H(\d+)[a-z]? (?:supported|contradicted|inconclusive|untestable)", index)
    } == set(range(1, 18))
