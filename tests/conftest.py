import os
import socket
import subprocess
import sys

os.environ["OPENBLAS_NUM_THREADS"] = "1"
os.environ["HINDSIGHT_CORES"] = "1"  # other tests are running on the other cores
os.environ["SOURCE_DATE_EPOCH"] = "3786912000"  # 2090, so that posts about coming elections are due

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
def shared_cache(tmp_path_factory, worker_id):
    base = tmp_path_factory.getbasetemp()
    folder = (base if worker_id == "master" else base.parent) / "cache"
    folder.mkdir(exist_ok=True)
    return folder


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


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """One worker builds the shipped site and runs all its tests."""
    for item in items:
        if "shipped" in item.fixturenames:
            item.add_marker(pytest.mark.xdist_group("shipped"))


@pytest.fixture(scope="session")
def shipped(tmp_path_factory, shared_cache):
    """As the README says: strictly with the mirror, else as the embedded edition."""
    folder = tmp_path_factory.mktemp("shipped")
    (folder / ".hindsight-cache").symlink_to(shared_cache)
    command = [sys.executable, ROOT / "build.py", "--content", ROOT / "content", *["--strict"] * MIRROR.is_dir()]
    environment = os.environ | {"HINDSIGHT_CORES": "2"}
    build = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    assert build.returncode == 0, build.stderr
    assert "warning" not in build.stderr
    return folder / "_site"
