"""Draws that were made elsewhere, kept in a file since no recipe could make them again.

The file is one NumPy array of whole numbers: a row for each race, then one for each race whose winners are given,
then the tie-breakers if there are any. `docs/frozen-format.md` describes it.
"""

import gzip
import hashlib
import io
import zlib
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from forecast.errors import InputError
from forecast.memo import last_calls
from forecast.records.forecast import DrawRecipe, GivenDraws

PER_POINT = {2: 100, 4: 10_000_000}  # by the bytes in a number


def pack(shares: Sequence[np.ndarray], signs: Sequence[np.ndarray]) -> bytes:
    """In hundredths of a point if that loses nothing."""
    units = np.empty((len(shares) + len(signs), len(shares[0])), "<u4")
    for row, values in zip(units, shares, strict=False):
        row[:] = np.rint(values * PER_POINT[4])
    step = PER_POINT[4] // PER_POINT[2]
    if not any((row % step).any() for row in units[: len(shares)]):
        units = (units // step).astype("<u2")
    for row, values in zip(units[len(shares) :], signs, strict=True):
        row[:] = values + 1
    np.save(packed := io.BytesIO(), units)
    return packed.getvalue()


def given_shares(recipe: DrawRecipe, rows: list[int], columns: slice | np.ndarray) -> np.ndarray:
    assert recipe.given
    units = _stored(recipe.given)[:, columns][rows]
    return units / PER_POINT[units.itemsize]


def given_winners(recipe: DrawRecipe, race: str) -> np.ndarray | None:
    if not recipe.given or race not in recipe.given.decided:
        return None
    return _stored(recipe.given)[len(recipe.races) + recipe.given.decided.index(race)].astype(int) - 1


def given_tie_breakers(recipe: DrawRecipe) -> np.ndarray | None:
    return _stored(recipe.given)[-1].astype(int) - 1 if recipe.given and recipe.given.breaks_ties else None


@last_calls(1)
def _stored(given: GivenDraws) -> np.ndarray:
    path = Path(given.path)
    try:
        packed = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
    except gzip.BadGzipFile, EOFError, zlib.error:
        packed = b""
    if hashlib.sha256(packed).hexdigest() != given.checksum:
        raise InputError(path, None, "these are not the draws that were frozen. Restore them from version control.")
    return np.load(io.BytesIO(packed))
