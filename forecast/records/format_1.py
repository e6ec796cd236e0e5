"""The `forecast` of a frozen file in format 1, written and read field by field.

These keys, their order, their defaults and whether a number is whole are in authors' files, and so never change.
The classes in memory may. A reader raises one of `MALFORMED` if what it is given has another shape.
"""

from collections.abc import Callable, Iterable, Mapping
from datetime import date
from typing import Any

from forecast.elections import Election
from forecast.records.forecast import (
    Details,
    DrawRecipe,
    Forecast,
    Moment,
    Outcome,
    RaceForecast,
    Step,
    TurnoutRecipe,
)

Stored = dict[str, Any]
MALFORMED = (KeyError, ValueError, TypeError, AttributeError, OverflowError)


def write_forecast(forecast: Forecast) -> Stored:
    return {
        "election": {"office": forecast.election.office, "year": whole(forecast.election.year)},
        "model": forecast.model,
        "as_of": optional(date.isoformat, forecast.as_of),
        "races": each(_write_race, forecast.races),
        "seats": each(whole, forecast.seats),
        "interval_level": optional(float, forecast.interval_level),
        "national": optional(_write_race, forecast.national),
        "outcome": optional(_write_outcome, forecast.outcome),
        "recipe": optional(_write_recipe, forecast.recipe),
        "newest_inputs": each(date.isoformat, forecast.newest_inputs),
        "details": _details(forecast.details),
        "timeline": list(map(_write_moment, forecast.timeline)),
    }


def read_forecast(stored: Stored) -> Forecast:
    order = (stored.get("recipe") or {}).get("races", [])
    return Forecast(
        election=Election(office=stored["election"]["office"], year=whole(stored["election"]["year"])),
        model=stored["model"],
        as_of=optional(date.fromisoformat, stored["as_of"]),
        races=each(_read_race, _in_order(order, stored["races"])),
        seats=each(whole, _in_order(order, stored["seats"])),
        interval_level=optional(float, stored.get("interval_level", 0.8)),
        national=optional(_read_race, stored.get("national")),
        outcome=optional(lambda outcome: _read_outcome(outcome, order), stored.get("outcome")),
        recipe=optional(_read_recipe, stored.get("recipe")),
        newest_inputs=each(date.fromisoformat, stored.get("newest_inputs", {})),
        details=_details(stored.get("details", {})),
        timeline=tuple(map(_read_moment, stored.get("timeline", []))),
    )


def _write_race(race: RaceForecast) -> Stored:
    return {
        "share": optional(float, race.share),
        "win_prob": optional(float, race.win_prob),
        "interval": optional(numbers, race.interval),
        "wide_interval": optional(numbers, race.wide_interval),
        "steps": [{"label": step.label, "share": float(step.share)} for step in race.steps],
        "poll_average": optional(float, race.poll_average),
        "poll_count": whole(race.poll_count),
        "other_prob": optional(float, race.other_prob),
        "candidates": each(list, race.candidates),
        "incumbent": race.incumbent,
        "party_shares": optional(numbers, race.party_shares),
    }


def _read_race(stored: Stored) -> RaceForecast:
    return RaceForecast(
        share=optional(float, stored["share"]),
        win_prob=optional(float, stored.get("win_prob")),
        interval=optional(pair, stored.get("interval")),
        wide_interval=optional(pair, stored.get("wide_interval")),
        steps=tuple(Step(label=step["label"], share=float(step["share"])) for step in stored.get("steps", [])),
        poll_average=optional(float, stored.get("poll_average")),
        poll_count=whole(stored.get("poll_count", 0)),
        other_prob=optional(float, stored.get("other_prob")),
        candidates=each(list, stored.get("candidates", {})),
        incumbent=stored.get("incumbent"),
        party_shares=optional(pair, stored.get("party_shares")),
    )


def _write_outcome(outcome: Outcome) -> Stored:
    return {
        "dem_win": float(outcome.dem_win),
        "rep_win": float(outcome.rep_win),
        "tie": float(outcome.tie),
        "dem_wins_vote_only": float(outcome.dem_wins_vote_only),
        "rep_wins_vote_only": float(outcome.rep_wins_vote_only),
        "dem_seat_odds": numbers(outcome.dem_seat_odds),
        "tipping": each(float, outcome.tipping),
        "correlation": each(numbers, outcome.correlation),
    }


def _read_outcome(stored: Stored, order: list[str]) -> Outcome:
    return Outcome(
        dem_win=float(stored["dem_win"]),
        rep_win=float(stored["rep_win"]),
        tie=float(stored["tie"]),
        dem_wins_vote_only=float(stored["dem_wins_vote_only"]),
        rep_wins_vote_only=float(stored["rep_wins_vote_only"]),
        dem_seat_odds=numbers(stored["dem_seat_odds"]),
        tipping=each(float, _in_order(order, stored["tipping"])),
        correlation=each(numbers, _in_order(order, stored["correlation"])),
    )


def _write_recipe(recipe: DrawRecipe) -> Stored:
    return {
        "seed": whole(recipe.seed),
        "count": whole(recipe.count),
        "degrees_of_freedom": float(recipe.degrees_of_freedom),
        "races": list(recipe.races),
        "mean": numbers(recipe.mean),
        "shared": each(numbers, recipe.shared),
        "own": numbers(recipe.own),
        "votes": numbers(recipe.votes),
        "turnout": optional(_write_turnout, recipe.turnout),
        "office": recipe.office,
    }


def _read_recipe(stored: Stored) -> DrawRecipe:
    return DrawRecipe(
        seed=whole(stored["seed"]),
        count=whole(stored["count"]),
        degrees_of_freedom=float(stored["degrees_of_freedom"]),
        races=list(stored["races"]),
        mean=numbers(stored["mean"]),
        shared=each(numbers, stored["shared"]),
        own=numbers(stored["own"]),
        votes=numbers(stored["votes"]),
        turnout=optional(_read_turnout, stored.get("turnout")),
        office=stored.get("office", "president"),
    )


def _write_turnout(turnout: TurnoutRecipe) -> Stored:
    return {
        "states": list(turnout.states),
        "eligible": numbers(turnout.eligible),
        "eligible_spread": numbers(turnout.eligible_spread),
        "chance": list(map(numbers, turnout.chance)),
        "chance_variance": list(map(numbers, turnout.chance_variance)),
        "party_shock": float(turnout.party_shock),
    }


def _read_turnout(stored: Stored) -> TurnoutRecipe:
    return TurnoutRecipe(
        states=list(stored["states"]),
        eligible=numbers(stored["eligible"]),
        eligible_spread=numbers(stored["eligible_spread"]),
        chance=list(map(pair, stored["chance"])),
        chance_variance=list(map(pair, stored["chance_variance"])),
        party_shock=float(stored.get("party_shock", 0)),
    )


def _write_moment(moment: Moment) -> Stored:
    assert moment.dem_win is not None and moment.mean_seats is not None and moment.seat_range
    return {
        "as_of": moment.as_of.isoformat(),
        "dem_win": float(moment.dem_win),
        "mean_seats": float(moment.mean_seats),
        "seat_range": list(map(whole, moment.seat_range)),
        "shares": each(numbers, moment.shares),
    }


def _read_moment(stored: Stored) -> Moment:
    fewest, most = stored["seat_range"]
    return Moment(
        as_of=date.fromisoformat(stored["as_of"]),
        dem_win=float(stored["dem_win"]),
        mean_seats=float(stored["mean_seats"]),
        seat_range=(whole(fewest), whole(most)),
        shares={race: (float(share), *pair(ends)) for race, (share, *ends) in stored["shares"].items()},
    )


def _in_order(races: list[str], by_race: Stored) -> Stored:
    """Draws and correlations follow the order of the races, which sorting the keys changes and a list keeps."""
    return {race: by_race[race] for race in races if race in by_race} | by_race


def _details(tables: Details) -> Details:
    return {name: {row: each(float, cells) for row, cells in rows.items()} for name, rows in tables.items()}


def optional[T](convert: Callable[[Any], T], value: Any) -> T | None:
    return None if value is None else convert(value)


def each[T](convert: Callable[[Any], T], values: Mapping[str, Any]) -> dict[str, T]:
    return {key: convert(value) for key, value in values.items()}


def numbers(values: Iterable[float]) -> list[float]:
    return list(map(float, values))


def pair(values: Iterable[float]) -> tuple[float, float]:
    first, second = values
    return float(first), float(second)


def whole(value: float) -> int:
    if value != int(value):
        raise ValueError(f"{value} is not a whole number")
    return int(value)
