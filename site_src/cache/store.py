"""Results kept under the hash of all that they were made from, code and libraries included."""

import os
import pickle
import time
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from forecast.errors import UnavailableError

FOLDER = Path(".hindsight-cache")
SPARE_BYTES = 128 << 20  # of entries that the latest build did not use
BLOCK_BYTES = 4096  # the least that a file takes on disk


class Cache:
    """A key is a `digest`. It must cover the code that makes the value, and the code of every class in it."""

    def __init__(self, folder: Path = FOLDER) -> None:
        self.folder = folder
        self.used: set[str] = set()

    def get(self, key: str) -> Any:
        """None if it is absent. A damaged entry fails zlib's checksum, and counts as absent."""
        self.used.add(key)
        try:
            return pickle.loads(zlib.decompress((self.folder / key).read_bytes()))
        except OSError, zlib.error:
            return None

    def put(self, key: str, value: object, compress: bool = True) -> None:
        self.used.add(key)
        if not self.folder.is_dir():
            self.folder.mkdir(exist_ok=True)
            (self.folder / ".gitignore").write_text("*\n")
        partial = self.folder / f"{key}.{os.getpid()}"
        partial.write_bytes(zlib.compress(pickle.dumps(value), int(compress)))
        partial.replace(self.folder / key)

    def keep[T](self, key: str, compute: Callable[[], T]) -> T:
        """That an input is lacking is kept too, since it can take as long to find out as the value would."""
        if (kept := self.get(key)) is None:
            try:
                kept = [compute()]  # in a list, since the value may be None
            except UnavailableError as lack:
                self.put(key, lack)
                raise
            self.put(key, kept)
        if isinstance(kept, UnavailableError):
            raise kept
        return kept[0]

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
