"""What a build writes, and what it refuses to."""

import shutil
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest
from support import ROOT, TINY_RESULTS, snapshot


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


def test_strict_fails_on_a_warning_and_writes_nothing(site):
    site.post("Hello <script>alert(1)</script>", front="")
    assert "post.md, line 5: <script> is not published" in site.fails("--strict")
    assert not site.out.exists()


@pytest.mark.parametrize("fraction", [0.5, 0.7, 0.85, 0.95])
def test_a_killed_build_leaves_a_whole_site(site, fraction):
    command = [sys.executable, ROOT / "build.py"]
    for number in range(60):
        site.post("Old.", f"p{number}", "")
    started = time.monotonic()
    subprocess.run(command, check=True)
    taken, old = time.monotonic() - started, site.snapshot()
    site.post("New.", "p0", "")
    with subprocess.Popen(command) as build:
        with suppress(subprocess.TimeoutExpired):
            build.wait(taken * fraction)
        build.send_signal(signal.SIGKILL)
    left = site.snapshot() or snapshot(site.folder / "._site.hindsight-old")
    site.ok()
    assert left in (old, site.snapshot())
