"""Hashes of values, files, code and libraries. A file's timestamp is never trusted."""

import hashlib
import os
import sys
from functools import cache
from pathlib import Path

from forecast.files.checksums import file_checksum
from forecast.files.limits import MAX_BYTES, MAX_DRAW_BYTES

PACKAGE = Path(__file__).parent.parent
FORECAST_PACKAGE = PACKAGE.parent / "forecast"
MAX_HASHED_BYTES = MAX_DRAW_BYTES  # of the files that may be larger than a table
CODE_SUFFIXES = (".py", ".toml", ".csv", ".json", ".css")


def checksum(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def digest(*parts: object) -> str:
    return checksum(repr(parts).encode())


def fingerprint(path: str | Path, limit: int = MAX_BYTES) -> str | None:
    """Of a file's content or a folder's names; None if it is neither. A file too large to hash counts as changed."""
    path = Path(path)
    try:
        if path.is_file():
            return os.urandom(16).hex() if path.stat().st_size > limit else file_checksum(path)
        return digest(sorted(entry.name for entry in path.iterdir()))
    except OSError, ValueError:
        return None


def folder_digest(folder: Path) -> str:
    """Of the files directly in it."""
    return digest(str(folder), [(path.name, fingerprint(path)) for path in sorted(folder.glob("*"))])


@cache
def code_digest(package: Path, *libraries: str) -> str:
    """With no `libraries` named, every installed one counts."""
    files = sorted(
        os.sep.join((folder, name))  # noqa: PTH118
        for folder, _, names in os.walk(package)
        for name in names
        if name.endswith(CODE_SUFFIXES)
    )
    releases = [name for name in _installed() if not libraries or name.lower().partition("-")[0] in libraries]
    return digest(*map(file_checksum, files), releases, sys.version)


@cache
def _installed() -> list[str]:
    """As `name-version.dist-info`. Asking `importlib.metadata` would take a tenth of a quick rebuild."""
    names = (name for folder in sys.path if Path(folder).is_dir() for name in os.listdir(folder or "."))  # noqa: PTH208
    return sorted(name for name in names if name.endswith((".dist-info", ".egg-info")))


@cache
def module_digest(name: str) -> str:
    return file_checksum(str(sys.modules[name].__file__))


def all_libraries() -> str:
    """An author's code may use any of them."""
    return digest(_installed())


def forecast_code() -> str:
    return code_digest(FORECAST_PACKAGE, "numpy", "pandas", "scipy", "scikit_learn", "statsmodels", "openpyxl")


def chart_code() -> str:
    return code_digest(PACKAGE / "charts", "altair", "vl_convert_python")


@cache
def all_code() -> str:
    return digest(forecast_code(), code_digest(PACKAGE))
