"""The named random shocks that draws are made of. Each is slow to make, and many forecasts use it, so it is kept."""

import threading
import weakref
import zlib
from collections.abc import Iterator
from functools import lru_cache
from tempfile import SpooledTemporaryFile

import numpy as np

from forecast.records.forecast import DrawRecipe

MOST_BYTES_IN_MEMORY = 8_000_000  # the rest go to a temporary file


def shocks_of(recipe: DrawRecipe, names: list[str], pairs: range | None = None) -> np.ndarray:
    """Names by pairs of draws, by default all of them. A name gives the same shocks in every office."""
    pairs = pairs or range(pair_count(recipe))
    return np.fromiter(each_shock(recipe, names, pairs), np.dtype((float, (len(pairs),))), len(names))


def each_shock(recipe: DrawRecipe, names: list[str], pairs: range) -> Iterator[np.ndarray]:
    """The rows of `shocks_of`, which the caller may change."""
    stock = _stock(recipe.seed, pair_count(recipe), float(recipe.degrees_of_freedom))
    return (stock.read(name, pairs) for name in names)


def pair_count(recipe: DrawRecipe) -> int:
    return (recipe.count + 1) // 2


class _Stock:
    """Student's t with unit variance. NumPy keeps RandomState's stream fixed for good, so frozen draws recur."""

    def __init__(self, seed: int, count: int, degrees_of_freedom: float) -> None:
        self.seed, self.count, self.degrees_of_freedom = seed, count, degrees_of_freedom
        self._rows: dict[str, int] = {}
        self._file, self._lock = SpooledTemporaryFile(MOST_BYTES_IN_MEMORY), threading.Lock()  # noqa: SIM115
        weakref.finalize(self, self._file.close)

    def read(self, name: str, pairs: range) -> np.ndarray:
        values = np.empty(len(pairs))
        with self._lock:
            if name not in self._rows:
                self._add(name)
            self._file.seek((self._rows[name] * self.count + pairs.start) * values.itemsize)
            self._file.readinto(values.data)
        return values

    def _add(self, name: str) -> None:
        random, freedom = np.random.RandomState([self.seed, zlib.crc32(name.encode())]), self.degrees_of_freedom
        values = random.standard_t(freedom, self.count) * np.sqrt((freedom - 2) / freedom)
        self._file.seek(len(self._rows) * values.nbytes)
        self._file.write(values.data)
        self._rows[name] = len(self._rows)


_stock = lru_cache(4)(_Stock)  # a forecast, its timeline and its replayed night differ in their number of draws
