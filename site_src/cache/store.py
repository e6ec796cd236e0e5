"""Results kept under the hash of all that they were made from, code and libraries included."""

import os
import pickle
import time
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, TypeVar

from site_src.project.validation import adapter

T = TypeVar("T")
FOLDER = Path(".hindsight-cache")
SPARE_BYTES = 128 << 20  # of entries that the latest build did not use
BLOCK_BYTES = 4096  # the least that a file takes on disk


class Cache:
    def __init__(self, folder: Path = FOLDER) -> None:
        self.folder = folder
        self.used: set[str] = set()

    def read(self, key: str) -> bytes | None:
        """A damaged entry fails zlib's checksum and counts as absent."""
        self.used.add(key)
        try:
            return zlib.decompress((self.folder / key).read_bytes())
        except (OSError, zlib.error):
            return None

    def write(self, key: str, content: bytes, compress: bool = True) -> None:
        self.used.add(key)
        if not self.folder.is_dir():
            self.folder.mkdir(exist_ok=True)
            (self.folder / ".gitignore").write_text("*\n")
        partial = self.folder / f"{key}.{os.getpid()}"
        partial.write_bytes(zlib.compress(content, int(compress)))
        partial.replace(self.folder / key)

    def keep(self, key: str, compute: Callable[[], bytes]) -> bytes:
        if (content := self.read(key)) is None:
            self.write(key, content := compute())
        return content

    def keep_object(self, key: str, compute: Callable[[], T]) -> T:
        """Its key must cover the code of every class in it."""
        return pickle.loads(self.keep(key, lambda: pickle.dumps(compute())))

    def keep_numbers(self, key: str, kind: Any, compute: Callable[[], T]) -> T:
        """Through JSON, so that they come back as plain Python and load without NumPy."""
        return adapter(kind).validate_json(self.keep(key, lambda: adapter(kind).dump_json(compute())))

    def prune(self) -> None:
        """Drop the oldest unused entries beyond `SPARE_BYTES`, and what a killed build left half written."""
        spare, hour_ago = 0, time.time() - 3600
        for name, status in sorted(self._unused(), key=lambda entry: -entry[1].st_mtime):
            spare += max(status.st_size, BLOCK_BYTES)
            if spare > SPARE_BYTES or ("." in name and status.st_mtime < hour_ago):
                (self.folder / name).unlink(missing_ok=True)

    def _unused(self) -> Iterator[tuple[str, os.stat_result]]:
        with os.scandir(self.folder) as entries:
            for entry in entries:
                if entry.name not in self.used and not entry.name.startswith("."):
                    try:
                        yield entry.name, entry.stat()
                    except FileNotFoundError:  # another build renamed or pruned it
                        continue
