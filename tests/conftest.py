import gc
import io
import os
import shutil
import socket
import subprocess
import sys
from contextlib import redirect_stderr

os.environ["OPENBLAS_NUM_THREADS"] = "1"
os.environ["HINDSIGHT_CORES"] = "1"  # other tests are running on the other cores
os.environ["SOURCE_DATE_EPOCH"] = "3786912000"  # 2090, so that posts about coming elections are due

import made_up_country
import pytest
from support import DOWNLOADS, HAS_SOURCES, NO_SOURCES, ROOT, SOURCE_FOLDERS, Site

from forecast.data import Data
from forecast.sources.store import locate
from site_src.cli import run

gc.set_threshold(100_000, 10, 10)  # as the command line does; the usual pace slows every build

MADE_UP_SETTINGS = """
title = "A made-up country"
elections = ["president-2020", "senate-2020", "house-2020", "senate-2026", "governor-2018", "governor-2027"]
draws = 2000
"""
# Each slow fixture's group of tests. A real site finds most of its work in the cache that the shipped one filled.
GROUPS = {name: name for name in ("shipped", "made_up_pages", "made_up_data")} | {"real_site": "shipped"}


@pytest.fixture(scope="session", autouse=True)
def _no_downloads(tmp_path_factory):
    """What the person running the tests has fetched must not change them."""
    os.environ["HINDSIGHT_DOWNLOADS"] = str(tmp_path_factory.mktemp("downloads"))


@pytest.fixture(autouse=True)
def _short_garbage_searches():
    """A build collects garbage, and would search all that earlier tests have kept."""
    gc.collect()
    gc.freeze()


@pytest.fixture(autouse=True)
def _loopback_only(monkeypatch):
    resolve = socket.getaddrinfo

    def guarded(host, *arguments, **options):
        assert host in ("127.0.0.1", "localhost"), f"tried to reach {host}"
        return resolve(host, *arguments, **options)

    monkeypatch.setattr(socket, "getaddrinfo", guarded)


@pytest.fixture(scope="session")
def caches(tmp_path_factory, worker_id):
    """Where all workers keep their caches."""
    base = tmp_path_factory.getbasetemp()
    return base if worker_id == "master" else base.parent


@pytest.fixture(scope="session")
def shared_cache(caches):
    (caches / "cache").mkdir(exist_ok=True)
    return caches / "cache"


@pytest.fixture(scope="session")
def made_up_cache(caches):
    """Apart, because made-up results are kept under the same keys as real ones."""
    (caches / "made-up-cache").mkdir(exist_ok=True)
    return caches / "made-up-cache"


@pytest.fixture(scope="session")
def made_up_mirror(tmp_path_factory):
    return made_up_country.lay_out_mirror(tmp_path_factory.mktemp("made-up-mirror"))


@pytest.fixture
def new_site(tmp_path, monkeypatch, capsys):
    def make(cache, mirrors=()):
        monkeypatch.chdir(tmp_path)
        (tmp_path / ".hindsight-cache").symlink_to(cache)
        return Site(tmp_path, capsys, mirrors).settings()

    return make


@pytest.fixture
def site(new_site, shared_cache):
    """Without sources, which is the embedded edition."""
    return new_site(shared_cache)


@pytest.fixture
def made_up_site(new_site, made_up_cache, made_up_mirror, monkeypatch):
    made_up_country.stand_in(monkeypatch, made_up_mirror)
    return new_site(made_up_cache, [made_up_mirror])


@pytest.fixture
def real_site(new_site, shared_cache):
    if not HAS_SOURCES:
        pytest.skip(NO_SOURCES)
    return new_site(shared_cache, SOURCE_FOLDERS)


@pytest.fixture
def as_shipped(real_site, shipped):
    """A site with the shipped one's settings, whose forecasts are therefore cached."""
    real_site.write("site.toml", f"title = 'Test'\nmirrors = {real_site.mirrors}")
    return real_site


@pytest.fixture(scope="session")
def embedded_data():
    return Data({})


@pytest.fixture(scope="session")
def _made_up_data():
    return made_up_country.data()


@pytest.fixture
def made_up_data(_made_up_data, monkeypatch):
    made_up_country.shrink_forests(monkeypatch)
    return _made_up_data


@pytest.fixture(scope="session")
def real_data():
    if not HAS_SOURCES:
        pytest.skip(NO_SOURCES)
    return Data(
        locate("president", SOURCE_FOLDERS) | locate("congress", SOURCE_FOLDERS) | locate("governor", SOURCE_FOLDERS)
    )


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """What is slow to make is made by one worker, which runs all the tests that use it."""
    for item in items:
        for name in item.fixturenames:
            if name in GROUPS:
                item.add_marker(pytest.mark.xdist_group(GROUPS[name]))


@pytest.fixture(scope="session")
def shipped(tmp_path_factory, shared_cache):
    """The site that we publish, built as the README says: strictly with the sources, else as the embedded edition."""
    folder = tmp_path_factory.mktemp("shipped")
    (folder / ".hindsight-cache").symlink_to(shared_cache)
    command = [sys.executable, ROOT / "build.py", "--content", ROOT / "content", *["--strict"] * HAS_SOURCES]
    environment = (
        os.environ | {"HINDSIGHT_CORES": "2"} | ({"HINDSIGHT_DOWNLOADS": str(DOWNLOADS)} if HAS_SOURCES else {})
    )
    build = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    assert build.returncode == 0, build.stderr
    assert "warning" not in build.stderr
    return folder / "_site"


@pytest.fixture(scope="session")
def made_up_pages(tmp_path_factory, made_up_cache, made_up_mirror):
    """The made-up country's site, with every office and model, and with the hypotheses that we publish."""
    folder = tmp_path_factory.mktemp("made-up-pages")
    (folder / ".hindsight-cache").symlink_to(made_up_cache)
    (folder / "content/posts").mkdir(parents=True)
    (folder / "content/site.toml").write_text(f"{MADE_UP_SETTINGS}mirrors = ['{made_up_mirror}']")
    for post in (ROOT / "content/posts").glob("*.md"):
        if "kind: hypothesis" in post.read_text(encoding="utf-8"):
            shutil.copy(post, folder / "content/posts")
    with pytest.MonkeyPatch.context() as monkeypatch, redirect_stderr(io.StringIO()) as said:
        made_up_country.stand_in(monkeypatch, made_up_mirror)
        monkeypatch.chdir(folder)
        assert run(["new", "reflection", "senate-2020"]) == run(["build"]) == 0, said.getvalue()
    # The posts were written about the real country, so some of their claims break here.
    warnings = [line for line in said.getvalue().splitlines() if line.startswith("warning")]
    assert [line for line in warnings if not line.endswith(("Rewrite it.", "reword the post."))] == []
    return folder / "_site"
