"""Results kept under the hash of all that they were made from, code and libraries included."""

import hashlib
import os
import time
import zlib
from collections.abc import Callable, Iterable
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any, TypeVar

from pydantic import TypeAdapter

T = TypeVar("T")
FOLDER = Path(".hindsight-cache")
SPARE_BYTES = 64 << 20  # of entries that the latest build did not use


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()


@cache
def code_digest(package: Path, *libraries: str) -> str:
    files = sorted(path for path in package.rglob("*") if path.suffix in (".py", ".toml", ".csv", ".json"))
    contents = (hashlib.sha256(path.read_bytes()).hexdigest() for path in files)
    return digest(*contents, *map(version, libraries))


@cache
def _adapter(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


class Cache:
    def __init__(self, folder: Path = FOLDER) -> None:
        self.folder = folder
        self._used: set[str] = set()

    def read(self, key: str) -> bytes | None:
        """A damaged entry fails zlib's checksum and counts as absent."""
        self._used.add(key)
        try:
            return zlib.decompress((self.folder / key).read_bytes())
        except (OSError, zlib.error):
            return None

    def write(self, key: str, content: bytes) -> None:
        if not self.folder.is_dir():
            self.folder.mkdir(exist_ok=True)
            (self.folder / ".gitignore").write_text("*\n")
        partial = self.folder / f"{key}.{os.getpid()}"
        partial.write_bytes(zlib.compress(content, 1))
        partial.replace(self.folder / key)

    def remember(self, key: str, kind: Any, compute: Callable[[], T]) -> T:
        """A fresh value also passes through JSON, so that a cached build cannot differ from a cold one."""
        content = self.read(key)
        if content is None:
            content = _adapter(kind).dump_json(compute())
            self.write(key, content)
        return _adapter(kind).validate_json(content)

    def prune(self) -> None:
        """Drop the oldest unused entries beyond `SPARE_BYTES`."""
        spare, hour_ago = 0, time.time() - 3600
        for path, status in sorted(self._unused(), key=lambda entry: -entry[1].st_mtime):
            spare += status.st_size
            if spare > SPARE_BYTES or (path.suffix and status.st_mtime < hour_ago):
                path.unlink(missing_ok=True)

    def _unused(self) -> Iterable[tuple[Path, os.stat_result]]:
        for path in self.folder.glob("[!.]*"):
            if path.name not in self._used:
                try:
                    yield path, path.stat()
                except FileNotFoundError:  # another build renamed or pruned it
                    continue
