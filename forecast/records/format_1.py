"""The `forecast` of a frozen file in format 1, written and read field by field.

These keys, their order, their defaults and whether a number is whole are in authors' files, and so never change.
The classes in memory may. A reader raises one of `MALFORMED` if what it is given has another shape.
"""

from collections.abc import Callable, Iterable, Mapping
from datetime import date
from typing import Any, TypeVar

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

T = TypeVar("T")
Stored = dict[str, Any]
MALFORMED = (KeyError, ValueError, TypeError, AttributeError, OverflowError)


def write_forecast(forecast: Forecast) -> Stored:
    return {
        "election": {"office": forecast.election.office, "year": _whole(forecast.election.year)},
        "model": forecast.model,
        "as_of": _optional(date.isoformat, forecast.as_of),
        "races": _each(_write_race, forecast.races),
        "seats": _each(_whole, forecast.seats),
        "interval_level": _optional(float, forecast.interval_level),
        "national": _optional(_write_race, forecast.national),
        "outcome": _optional(_write_outcome, forecast.outcome),
        "recipe": _optional(_write_recipe, forecast.recipe),
        "newest_inputs": _each(date.isoformat, forecast.newest_inputs),
        "details": _details(forecast.details),
        "timeline": list(map(_write_moment, forecast.timeline)),
    }


def read_forecast(stored: Stored) -> Forecast:
    order = (stored.get("recipe") or {}).get("races", [])
    return Forecast(
        election=Election(office=stored["election"]["office"], year=_whole(stored["election"]["year"])),
        model=stored["model"],
        as_of=_optional(date.fromisoformat, stored["as_of"]),
        races=_each(_read_race, _in_order(order, stored["races"])),
        seats=_each(_whole, _in_order(order, stored["seats"])),
        interval_level=_optional(float, stored.get("interval_level", 0.8)),
        national=_optional(_read_race, stored.get("national")),
        outcome=_optional(lambda outcome: _read_outcome(outcome, order), stored.get("outcome")),
        recipe=_optional(_read_recipe, stored.get("recipe")),
        newest_inputs=_each(date.fromisoformat, stored.get("newest_inputs", {})),
        details=_details(stored.get("details", {})),
        timeline=tuple(map(_read_moment, stored.get("timeline", []))),
    )


def _write_race(race: RaceForecast) -> Stored:
    return {
        "share": _optional(float, race.share),
        "win_prob": _optional(float, race.win_prob),
        "interval": _optional(_numbers, race.interval),
        "wide_interval": _optional(_numbers, race.wide_interval),
        "steps": [{"label": step.label, "share": float(step.share)} for step in race.steps],
        "poll_average": _optional(float, race.poll_average),
        "poll_count": _whole(race.poll_count),
        "other_prob": _optional(float, race.other_prob),
        "candidates": _each(list, race.candidates),
        "incumbent": race.incumbent,
        "party_shares": _optional(_numbers, race.party_shares),
    }


def _read_race(stored: Stored) -> RaceForecast:
    return RaceForecast(
        share=_optional(float, stored["share"]),
        win_prob=_optional(float, stored.get("win_prob")),
        interval=_optional(_pair, stored.get("interval")),
        wide_interval=_optional(_pair, stored.get("wide_interval")),
        steps=tuple(Step(label=step["label"], share=float(step["share"])) for step in stored.get("steps", [])),
        poll_average=_optional(float, stored.get("poll_average")),
        poll_count=_whole(stored.get("poll_count", 0)),
        other_prob=_optional(float, stored.get("other_prob")),
        candidates=_each(list, stored.get("candidates", {})),
        incumbent=stored.get("incumbent"),
        party_shares=_optional(_pair, stored.get("party_shares")),
    )


def _write_outcome(outcome: Outcome) -> Stored:
    return {
        "dem_win": float(outcome.dem_win),
        "rep_win": float(outcome.rep_win),
        "tie": float(outcome.tie),
        "dem_wins_vote_only": float(outcome.dem_wins_vote_only),
        "rep_wins_vote_only": float(outcome.rep_wins_vote_only),
        "dem_seat_odds": _numbers(outcome.dem_seat_odds),
        "tipping": _each(float, outcome.tipping),
        "correlation": _each(_numbers, outcome.correlation),
    }


def _read_outcome(stored: Stored, order: list[str]) -> Outcome:
    return Outcome(
        dem_win=float(stored["dem_win"]),
        rep_win=float(stored["rep_win"]),
        tie=float(stored["tie"]),
        dem_wins_vote_only=float(stored["dem_wins_vote_only"]),
        rep_wins_vote_only=float(stored["rep_wins_vote_only"]),
        dem_seat_odds=_numbers(stored["dem_seat_odds"]),
        tipping=_each(float, _in_order(order, stored["tipping"])),
        correlation=_each(_numbers, _in_order(order, stored["correlation"])),
    )


def _write_recipe(recipe: DrawRecipe) -> Stored:
    return {
        "seed": _whole(recipe.seed),
        "count": _whole(recipe.count),
        "degrees_of_freedom": float(recipe.degrees_of_freedom),
        "races": list(recipe.races),
        "mean": _numbers(recipe.mean),
        "shared": _each(_numbers, recipe.shared),
        "own": _numbers(recipe.own),
        "votes": _numbers(recipe.votes),
        "turnout": _optional(_write_turnout, recipe.turnout),
        "office": recipe.office,
    }


def _read_recipe(stored: Stored) -> DrawRecipe:
    return DrawRecipe(
        seed=_whole(stored["seed"]),
        count=_whole(stored["count"]),
        degrees_of_freedom=float(stored["degrees_of_freedom"]),
        races=list(stored["races"]),
        mean=_numbers(stored["mean"]),
        shared=_each(_numbers, stored["shared"]),
        own=_numbers(stored["own"]),
        votes=_numbers(stored["votes"]),
        turnout=_optional(_read_turnout, stored.get("turnout")),
        office=stored.get("office", "president"),
    )


def _write_turnout(turnout: TurnoutRecipe) -> Stored:
    return {
        "states": list(turnout.states),
        "eligible": _numbers(turnout.eligible),
        "eligible_spread": _numbers(turnout.eligible_spread),
        "chance": list(map(_numbers, turnout.chance)),
        "chance_variance": list(map(_numbers, turnout.chance_variance)),
        "party_shock": float(turnout.party_shock),
    }


def _read_turnout(stored: Stored) -> TurnoutRecipe:
    return TurnoutRecipe(
        states=list(stored["states"]),
        eligible=_numbers(stored["eligible"]),
        eligible_spread=_numbers(stored["eligible_spread"]),
        chance=list(map(_pair, stored["chance"])),
        chance_variance=list(map(_pair, stored["chance_variance"])),
        party_shock=float(stored.get("party_shock", 0)),
    )


def _write_moment(moment: Moment) -> Stored:
    return {
        "as_of": moment.as_of.isoformat(),
        "dem_win": float(moment.dem_win),
        "mean_seats": float(moment.mean_seats),
        "seat_range": list(map(_whole, moment.seat_range)),
        "shares": _each(_numbers, moment.shares),
    }


def _read_moment(stored: Stored) -> Moment:
    fewest, most = stored["seat_range"]
    return Moment(
        as_of=date.fromisoformat(stored["as_of"]),
        dem_win=float(stored["dem_win"]),
        mean_seats=float(stored["mean_seats"]),
        seat_range=(_whole(fewest), _whole(most)),
        shares={race: (float(share), *_pair(ends)) for race, (share, *ends) in stored["shares"].items()},
    )


def _in_order(races: list[str], by_race: Stored) -> Stored:
    """Draws and correlations follow the order of the races, which sorting the keys changes and a list keeps."""
    return {race: by_race[race] for race in races if race in by_race} | by_race


def _details(tables: Details) -> Details:
    return {name: {row: _each(float, cells) for row, cells in rows.items()} for name, rows in tables.items()}


def _optional(convert: Callable[[Any], T], value: Any) -> T | None:
    return None if value is None else convert(value)


def _each(convert: Callable[[Any], T], values: Mapping[str, Any]) -> dict[str, T]:
    return {key: convert(value) for key, value in values.items()}


def _numbers(values: Iterable[float]) -> list[float]:
    return list(map(float, values))


def _pair(values: Iterable[float]) -> tuple[float, float]:
    first, second = values
    return float(first), float(second)


def _whole(value: float) -> int:
    if value != int(value):
        raise ValueError(f"{value} is not a whole number")
    return int(value)
