"""Why a forecast missed: what all races shared, which kinds of race were worst, and whether polls were at fault."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from math import sqrt

lazy import numpy as np

from forecast.elections.places import REGIONS, STATES, state_of
from forecast.records.forecast import Forecast, RaceForecast
from forecast.records.results import Results
from forecast.scoring import Scorecard, ScoredRace, Scores, scores_of
lazy from forecast.simulation import by_race

BATTLEGROUND_MARGIN = 8  # points between the parties in the forecast
LEAN_BANDS = (("Solidly Republican", 42.5), ("Narrowly Republican", 50), ("Narrowly Democratic", 57.5))
LAST_BAND = "Solidly Democratic"


@dataclass(frozen=True)
class Group:
    name: str
    rows: list[ScoredRace]
    scores: Scores


@dataclass(frozen=True)
class Split:
    """Mean squared error is exactly the shared miss squared plus the mean square of each race's own."""

    shared: float
    own_rmse: float
    shared_fraction: float
    own: dict[str, float]  # largest first


@dataclass(frozen=True)
class Blame:
    """The poll averages and the forecast, scored on the races that had polls."""

    polls: Scores
    forecast: Scores
    helped: list[str]  # races in which the forecast was nearer than its polls


@dataclass(frozen=True)
class Surprise:
    worse_draws: float  # the fraction of the forecast's own draws that are further from it than the result is
    shared_miss_draws: float  # the fraction with a larger shared miss, in either direction
    seat_percentile: float | None  # the fraction with fewer Democratic seats, counting equal ones half


def measured(card: Scorecard) -> list[ScoredRace]:
    return [row for row in card.main if row.error is not None]


def split_miss(card: Scorecard) -> Split | None:
    shared, rmse = card.scores.bias, card.scores.rmse
    if shared is None or rmse is None:
        return None
    own = {row.race: row.error - shared for row in card.main if row.error is not None}
    return Split(
        shared=shared,
        own_rmse=sqrt(max(rmse**2 - shared**2, 0)),
        shared_fraction=(shared / rmse) ** 2 if rmse else 0,
        own=dict(sorted(own.items(), key=lambda item: -abs(item[1]))),
    )


def party_errors(card: Scorecard, party: str) -> dict[str, float]:
    """In that party's percent of all votes, for a model that predicts it."""
    side = ("dem", "rep").index(party)
    return {
        row.race: row.predicted.party_shares[side] - 100 * getattr(row.actual, party) / row.actual.total
        for row in card.main
        if row.predicted.party_shares and row.actual.total
    }


def _groups(card: Scorecard, names: tuple[str, ...], name_of: Callable[[ScoredRace], str | None]) -> list[Group]:
    members = {name: [row for row in measured(card) if name_of(row) == name] for name in names}
    return [Group(name, rows, scores_of(rows)) for name, rows in members.items() if rows]


def by_region(card: Scorecard) -> list[Group]:
    return _groups(card, REGIONS, lambda row: STATES[state_of(row.race)].region)


def by_lean(card: Scorecard, previous: Results) -> list[Group]:
    """By the share in the election before. Grouping by this election's result would build in a false trend."""
    same_races = card.forecast.election.rules.one_ticket  # elsewhere the last result was another seat's or candidate's

    def band(row: ScoredRace) -> str:
        earlier = previous[row.race].share if same_races and row.race in previous else None
        share = earlier or (row.predicted.steps[0].share if row.predicted.steps else row.predicted.share) or 0
        return next((name for name, limit in LEAN_BANDS if share < limit), LAST_BAND)

    return _groups(card, (*dict(LEAN_BANDS), LAST_BAND), band)


def by_favourite(card: Scorecard) -> list[Group]:
    names: dict[str | None, str] = {"rep": "Republican favoured", "dem": "Democrat favoured"}
    return _groups(card, tuple(names.values()), lambda row: names.get(row.predicted.favourite))


def by_battleground(card: Scorecard) -> list[Group]:
    close = set(battlegrounds(card.forecast))
    names = ("Battlegrounds", "Safer races")
    return _groups(card, names, lambda row: names[row.race not in close])


def battlegrounds(forecast: Forecast) -> list[str]:
    """Closest first."""
    margins = {race: abs(2 * entry.share - 100) for race, entry in forecast.races.items() if entry.share is not None}
    return sorted((race for race in margins if margins[race] < BATTLEGROUND_MARGIN), key=margins.__getitem__)


def blame(card: Scorecard, averages: dict[str, float]) -> Blame | None:
    rows = [row for row in measured(card) if row.race in averages]
    if not rows:
        return None
    polled = [replace(row, predicted=RaceForecast(averages[row.race])) for row in rows]
    helped = [a.race for a, b in zip(rows, polled, strict=True) if abs(a.error or 0) < abs(b.error or 0)]
    return Blame(scores_of(polled), scores_of(rows), helped)


def surprise(card: Scorecard) -> Surprise | None:
    """Set the result among the forecast's own draws, which a frozen forecast can make again."""
    recipe, outcome, scores = card.forecast.recipe, card.forecast.outcome, card.scores
    if not recipe or not outcome or scores.rmse is None or scores.bias is None:
        return None
    rows = measured(card)
    total, squares = np.zeros(1), np.zeros(1)
    for row, shares in zip(rows, by_race(recipe, [row.race for row in rows]), strict=True):
        errors = shares - row.predicted.share
        total, squares = total + errors, squares + errors**2
    seats, odds = card.seats_won("dem"), outcome.dem_seat_odds
    return Surprise(
        worse_draws=float(np.mean(squares / len(rows) > scores.rmse**2)),
        shared_miss_draws=float(np.mean(abs(total / len(rows)) > abs(scores.bias))),
        seat_percentile=sum(odds[:seats]) + odds[seats] / 2 if card.all_called else None,
    )
