"""`fetch`, against a loopback server, and what happens when a source is not as pinned."""

import hashlib
from urllib.parse import unquote

import pytest
from support import MIRROR, needs_mirror, served, snapshot

from forecast.sources import fetch
from forecast.sources.registry import Source, registry

BODY = b"year,value\n2020,1\n"


@pytest.fixture
def remote(tmp_path, monkeypatch):
    """Two made-up sources on a local server. Yields the server's folder and the downloads."""
    sha256 = hashlib.sha256(BODY).hexdigest()
    sources = {name: Source(name, name, "g", "", "", f"owner/repo/a folder/{name}.csv", "abc", sha256) for name in "ab"}
    folder = tmp_path / "remote/owner/repo/abc/a folder"
    folder.mkdir(parents=True)
    for name in sources:
        (folder / f"{name}.csv").write_bytes(BODY)
    monkeypatch.setattr(fetch, "registry", lambda: sources)
    monkeypatch.setenv("HINDSIGHT_DOWNLOADS", str(tmp_path / "downloads"))
    with served(lambda path: tmp_path / "remote" / unquote(path[1:])) as host:
        monkeypatch.setenv("HINDSIGHT_SOURCE_HOST", host)
        yield folder, tmp_path / "downloads"


def test_fetch_downloads_once_and_mends_a_damaged_copy(site, remote):
    _, downloads = remote
    assert "[2/2] owner/repo/a folder/b.csv" in site.ok("fetch").err
    assert "already here" in site.ok("fetch").err
    (downloads / "owner/repo/a folder/a.csv").write_bytes(BODY[:5])
    assert "downloaded 1 file" in site.ok("fetch").err
    assert list(snapshot(downloads).values()) == [BODY, BODY]


@pytest.mark.parametrize(("body", "message"), [(BODY[:5], "wrong checksum"), (None, "could not download")])
def test_a_failed_download_leaves_no_file(site, remote, body, message):
    folder, downloads = remote
    (folder / "b.csv").write_bytes(body) if body else (folder / "b.csv").unlink()
    error = site.fails("fetch")
    assert message in error
    assert "b.csv" in error
    assert list(snapshot(downloads)) == ["owner/repo/a folder/a.csv"]


@needs_mirror
@pytest.mark.parametrize("change", [None, lambda data: data[:-9], lambda data: data.replace(b"2020", b"2021")])
def test_a_missing_truncated_or_altered_source_is_named(site, change):
    for source in registry().values():
        copy = site.folder / "mirror" / source.path
        copy.parent.mkdir(parents=True, exist_ok=True)
        if source.name != "GDPC1":
            copy.symlink_to(MIRROR / source.path)
        elif change:
            copy.write_bytes(change((MIRROR / source.path).read_bytes()))
    site.settings("president-2020", more="mirrors = ['../absent', '../mirror']")
    error = site.fails("build")
    assert "GDPC1.csv" in error
    assert "`fetch`" in error
    assert not site.out.exists()


def test_every_source_is_pinned():
    assert all(len(source.commit) == 40 and len(source.sha256) in (0, 64) for source in registry().values())
    assert sum(not source.sha256 for source in registry().values()) == 4
