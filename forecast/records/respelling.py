"""Undo what another JSON writer does to a frozen file while leaving its numbers the same."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from typing import Any, TypeVar

from forecast.records.forecast import Forecast

T = TypeVar("T")
MOST_SIGNS_TRIED = 6


def whole_number(text: str) -> int | float:
    """jq writes -0.0 as -0, whose sign an integer would lose."""
    return -0.0 if text == "-0" else int(text)


def spelled_like(given: Any, model: Any) -> Any:
    """`given`, with 27 or 27.0 wherever `model` has that very number, as `model` writes it."""
    if isinstance(given, dict) and isinstance(model, dict):
        return {key: spelled_like(value, model.get(key)) for key, value in given.items()}
    if isinstance(given, list) and isinstance(model, list) and len(given) == len(model):
        return list(map(spelled_like, given, model))
    return model if type(given) in (int, float) and given == model else given


def with_zeros_signed(stored: dict[str, Any]) -> Iterator[None]:
    """Changes `stored` in place at each step. JavaScript writes -0.0 as 0, so stray zeros are tried with each sign."""
    tables = (stored.get("recipe") or {}).get("shared", {}), (stored.get("outcome") or {}).get("correlation", {})
    rows = [row for table in tables for row in table.values() if 0 < row.count(0) <= 2 and min(row) < 0]
    zeros = [(row, index) for row in rows for index, value in enumerate(row) if value == 0]
    for signs in product((0.0, -0.0), repeat=len(zeros)) if len(zeros) <= MOST_SIGNS_TRIED else ():
        for (row, index), zero in zip(zeros, signs, strict=True):
            row[index] = zero
        yield


def in_recipe_order(forecast: Forecast) -> Forecast:
    """Draws and correlations follow the order of the races, which sorting the keys changes and a list keeps."""
    if not forecast.recipe:
        return forecast
    place = {race: index for index, race in enumerate(forecast.recipe.races)}

    def ordered(by_race: dict[str, T]) -> dict[str, T]:
        return {race: by_race[race] for race in sorted(by_race, key=lambda race: place.get(race, len(place)))}

    outcome = forecast.outcome
    return replace(
        forecast,
        races=ordered(forecast.races),
        seats=ordered(forecast.seats),
        outcome=outcome
        and replace(outcome, tipping=ordered(outcome.tipping), correlation=ordered(outcome.correlation)),
    )
