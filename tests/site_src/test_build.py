"""What a build writes, and what it refuses to."""

import os
import posixpath
import re
import shutil
import time
from pathlib import Path
from urllib.parse import unquote

import pytest
from support import ROOT, TINY_RESULTS, needs_mirror, page_text, snapshot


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


def test_a_cold_build_gives_the_same_bytes_as_a_cached_one(site):
    site.tiny().post('{{ figure("error-map") }}')
    site.ok()
    site.ok()
    cached = site.snapshot()
    (site.folder / ".hindsight-cache").unlink()
    site.ok("--out", "cold")
    assert snapshot(site.folder / "cold") == cached
    for entry in (site.folder / ".hindsight-cache").glob("[!.]*"):
        entry.write_bytes(entry.read_bytes()[:-3])
    site.ok()
    assert site.snapshot() == cached


def test_a_changed_poll_with_the_same_timestamp_changes_the_forecast(site):
    poll = "race,pollster,end_date,sample_size,dem,rep\nWY,Acme,2020-11-01,900,{},50\n"
    path = site.write("polls/president-2020.csv", poll.format(30))
    before, status = site.ok("forecast", "president-2020").out, path.stat()
    path.write_text(poll.format(45))
    os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))
    assert site.ok("forecast", "president-2020").out != before


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("results/president-2028.csv", TINY_RESULTS + "Narnia,100,200,\n"),
        ("results/president-2028.xlsx", "a second file"),
        ("results/president-2027.csv", TINY_RESULTS),
        ("posts/bad.md", "[gone](/no/such/page/)"),
        ("posts/bad.md", "![](absent.png)"),
        ("posts/bad.md", "[here](/method/#absent)"),
        ("static/index.html", "mine"),
    ],
)
def test_a_failed_build_names_the_file_and_leaves_the_last_site(site, name, text):
    site.tiny().ok()
    before = site.snapshot()
    site.write(name, text)
    assert name in site.fails()
    assert site.snapshot() == before


@pytest.mark.parametrize("step", ["write_bytes", "rename"])
def test_a_failure_while_writing_leaves_the_last_site(site, monkeypatch, step):
    site.ok()
    before, real = site.snapshot(), getattr(Path, step)
    site.post("New.", front="")

    def failing(path, argument):
        if "hindsight-new" in str(path):
            raise OSError(28, "No space left on device", str(path))
        return real(path, argument)

    monkeypatch.setattr(Path, step, failing)
    assert "No space left" in site.fails()
    assert site.snapshot() == before


def lock(monkeypatch, owner, name, tries):
    """As on Windows while another program has a file open. Each folder refuses this many tries."""
    real, left = getattr(owner, name), {}

    def locked(path, *arguments):
        left[path] = left.get(path, tries) - 1
        if left[path] >= 0:
            raise PermissionError(13, "Access is denied", str(path))
        return real(path, *arguments)

    monkeypatch.setattr(owner, name, locked)
    monkeypatch.setattr(time, "sleep", lambda seconds: None)


@pytest.mark.parametrize(
    ("owner", "name", "tries", "status"),
    [(Path, "rename", 4, 0), (shutil, "rmtree", 4, 0), (shutil, "rmtree", 99, 0), (Path, "rename", 99, 1)],
)
def test_a_locked_file_is_waited_for_and_never_costs_the_site(site, monkeypatch, owner, name, tries, status):
    site.ok()
    (site.out / ".git").write_text("gitdir: elsewhere")
    site.post("New.", front="")
    with monkeypatch.context() as patch:
        lock(patch, owner, name, tries)
        assert site.run().status == status
    assert (site.out / "index.html").is_file()
    assert (site.out / "posts/post").is_dir() == (status == 0)
    site.ok()
    assert (site.out / ".git").is_file()
    assert not list(site.folder.glob("._site*"))


@pytest.mark.parametrize("out", ["", ".", "..", "content", "content/out", "mine", "mine/notes.txt"])
def test_a_folder_that_we_did_not_make_is_refused(site, out):
    (site.folder / "mine").mkdir()
    (site.folder / "mine/notes.txt").write_text("mine")
    before = snapshot(site.content) | snapshot(site.folder / "mine")
    assert "--out" in site.fails("--out", out)
    assert snapshot(site.content) | snapshot(site.folder / "mine") == before


def test_old_pages_go_and_a_repository_stays(site):
    post = site.post("Text.", "old", front="")
    site.ok()
    (site.out / ".git").mkdir()
    (site.out / ".git/HEAD").write_text("main")
    post.rename(post.with_name("new.md"))
    site.ok()
    site.ok("--out", "fresh")
    assert site.snapshot() == snapshot(site.folder / "fresh") | {".git/HEAD": b"main"}


def test_a_sub_path(site):
    site.write("static/img/map.png", b"png")
    site.post("![map](/img/map.png)", front="")
    site.ok("--base-url", "https://example.org/forecast")
    assert 'src="../../img/map.png"' in site.html("posts/post")
    assert '<link rel="canonical" href="https://example.org/forecast/posts/post/">' in site.html("posts/post")
    assert 'href="/forecast/static/site.css"' in (site.out / "404.html").read_text(encoding="utf-8")


def test_a_dangling_link_is_named(site):
    (site.content / "static").mkdir()
    (site.content / "static/logo.png").symlink_to("moved.png")
    assert "logo.png" in site.fails()


def test_names_stay_text_in_pages_charts_and_downloads(site):
    names = ["<script>alert(1)</script>", "=1+1", "{{ 7 * 7 }}"]
    site.write("site.toml", "title = '<script>x'\nelections = ['president-2020']\ndraws = 2000\ncompare = []")
    site.write(
        "polls/president-2020.csv",
        "race,pollster,end_date,dem,rep\n" + "".join(f"WY,{name},2020-11-01,30,65\n" for name in names),
    )
    site.write(
        "results/president-2020.csv", f"race,candidate,votes\nWY,Biden,73491\nWY,Trump,193559\nWY,{names[0]},9\n"
    )
    site.post(
        '{{ figure("race-polls", race="WY") }} {{ figure("map", title="<script>y") }}',
        front="election: president-2020\n",
    )
    site.ok()
    assert not [name for name, data in site.snapshot().items() if name.endswith(".html") and b"<script>" in data]
    for page in ("president/2020/wy", "posts/post"):
        assert all(name in site.text(page) for name in names)
    assert ",'=1+1," in (site.out / "president/2020/poll-weights.csv").read_text(encoding="utf-8")


def test_the_frozen_outlook_says_that_it_has_no_polls(shipped):
    text = page_text((shipped / "president/2028/index.html").read_text(encoding="utf-8"))
    assert "frozen before the vote" in text and "There are no polls in this outlook" in text
