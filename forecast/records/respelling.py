"""Undo what another JSON writer does to a frozen file while leaving its numbers the same."""

from collections.abc import Iterator
from itertools import product
from typing import Any

from forecast.records.format_1 import MALFORMED, Stored
from forecast.records.formats import FORMATS

MOST_SIGNS_TRIED = 6


def whole_number(text: str) -> int | float:
    """jq writes -0.0 as -0, whose sign an integer would lose."""
    return -0.0 if text == "-0" else int(text)


def original_spellings(document: Stored) -> Iterator[Stored]:
    """What `freeze` may have written. The checksum tells 27 from 27.0 and other tools do not."""
    try:
        read, write = FORMATS[version := int(document["version"])]
        forecast = write(read(document["forecast"]))
        counts = {key: int(value) for key, value in document["settings"].items() if key in ("seed", "draws")}
    except MALFORMED:
        return
    respelled = _spelled_like(document, {"version": version, "settings": counts, "forecast": forecast})
    yield respelled
    # JavaScript writes -0.0 as 0, so stray zeros are tried with each sign.
    zeros = _stray_zeros(respelled["forecast"])
    if len(zeros) <= MOST_SIGNS_TRIED:
        for signs in product((0.0, -0.0), repeat=len(zeros)):
            for (row, index), zero in zip(zeros, signs, strict=True):
                row[index] = zero
            yield respelled


def _spelled_like(given: Any, model: Any) -> Any:
    """`given`, with 27 or 27.0 wherever `model` has that very number, as `model` writes it."""
    if isinstance(given, dict) and isinstance(model, dict):
        return {key: _spelled_like(value, model.get(key)) for key, value in given.items()}
    if isinstance(given, list) and isinstance(model, list) and len(given) == len(model):
        return list(map(_spelled_like, given, model, strict=True))
    return model if type(given) in (int, float) and given == model else given


def _stray_zeros(stored: Stored) -> list[tuple[list[float], int]]:
    """The row and place of each zero that a small negative number may have been rounded to."""
    tables = (stored.get("recipe") or {}).get("shared", {}), (stored.get("outcome") or {}).get("correlation", {})
    rows = [row for table in tables for row in table.values() if 0 < row.count(0) <= 2 and min(row) < 0]
    return [(row, index) for row in rows for index, value in enumerate(row) if value == 0]
