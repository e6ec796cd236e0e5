import os
import socket
import subprocess
import sys

os.environ["OPENBLAS_NUM_THREADS"] = "1"
os.environ["HINDSIGHT_CORES"] = "1"  # the shipped site is building on the other core

import pytest
from support import MIRROR, ROOT, Site

from forecast.data import Data
from forecast.sources.store import locate


@pytest.fixture(scope="session", autouse=True)
def _no_downloads(tmp_path_factory):
    """What the person running the tests has fetched must not change them."""
    os.environ["HINDSIGHT_DOWNLOADS"] = str(tmp_path_factory.mktemp("downloads"))


@pytest.fixture(autouse=True)
def _loopback_only(monkeypatch):
    resolve = socket.getaddrinfo

    def guarded(host, *arguments, **options):
        assert host in ("127.0.0.1", "localhost"), f"tried to reach {host}"
        return resolve(host, *arguments, **options)

    monkeypatch.setattr(socket, "getaddrinfo", guarded)


@pytest.fixture(scope="session")
def shared_cache(tmp_path_factory):
    return tmp_path_factory.mktemp("cache")


@pytest.fixture
def site(tmp_path, monkeypatch, capsys, shared_cache):
    monkeypatch.chdir(tmp_path)
    (tmp_path / ".hindsight-cache").symlink_to(shared_cache)
    return Site(tmp_path, capsys).settings()


@pytest.fixture(scope="session")
def full_data():
    if not MIRROR.is_dir():
        pytest.skip("needs the mirror that content/site.toml names")
    return Data(locate("president", [MIRROR]) | locate("congress", [MIRROR]))


@pytest.fixture(scope="session")
def embedded_data():
    return Data({})


def pytest_collection_modifyitems(items):
    """The shipped site takes minutes, so it builds beside the other tests and its own come last."""
    items.sort(key=lambda item: "shipped" in item.fixturenames)


@pytest.fixture(scope="session", autouse=True)
def _shipped_build(request, tmp_path_factory, shared_cache, _no_downloads):
    """As the README says: strictly with the mirror, else as the embedded edition."""
    if not any("shipped" in item.fixturenames for item in request.session.items):
        yield None
        return
    folder = tmp_path_factory.mktemp("shipped")
    (folder / ".hindsight-cache").symlink_to(shared_cache)
    command = [sys.executable, ROOT / "build.py", "--content", ROOT / "content", *["--strict"] * MIRROR.is_dir()]
    with (
        (folder / "log").open("w") as log,
        subprocess.Popen(command, cwd=folder, stderr=log, env=os.environ | {"HINDSIGHT_CORES": "2"}) as build,
    ):
        yield folder, build
        build.kill()


@pytest.fixture(scope="session")
def shipped(_shipped_build):
    folder, build = _shipped_build
    status, said = build.wait(), (folder / "log").read_text()
    assert status == 0, said
    assert "warning" not in said
    return folder / "_site"
