"""A forecast's draws, moved to agree with the count so far.

Draws are moved and never discarded, so a result that none of them foresaw still leaves all of them. This needs only
the draws, and so serves any model's.
"""

from collections.abc import Mapping
from dataclasses import replace
from math import ceil

import numpy as np
from scipy.linalg import block_diag

from forecast.elections.places import state_of
from forecast.records.forecast import INTERVAL_LEVEL, WIDE_LEVEL, Forecast, RaceForecast
from forecast.records.night import Night
from forecast.records.results import RaceResult, Results
from forecast.simulation import SIGNS, Tally, by_race, summarise, winners
from forecast.simulation.evidence import (
    LAST_POINTS,
    UNCOUNTED_POINTS,
    Readings,
    calls_as_readings,
    count_noise,
    tamed,
)

DRAWS_FOR_COVARIANCE = 10_000
# No model knows just which races will move together. This part of each race's variance is taken to be its own, and this
# part of what other races seem to say of it stays in doubt.
UNFORESEEN = 0.15
TAIL_WEIGHT = 5  # the count's surprises widen what is left as a Student's t with these degrees of freedom would
MOVED_AT_ONCE = 1_000_000  # shares
# Where a file does not say how much is counted.
UNKNOWN_FRACTION, LOW_TURNOUT, MOST_GUESSED = 0.5, 0.75, 0.9
QUANTILES = [(1 + side * level) / 2 for level in (INTERVAL_LEVEL, WIDE_LEVEL) for side in (-1, 1)]


def given_count(
    forecast: Forecast, results: Results, usual_votes: Mapping[str, float], tie_breakers: np.ndarray | None = None
) -> tuple[Night, np.ndarray]:
    """Also who wins the whole election in each draw."""
    recipe = forecast.recipe
    assert recipe
    results = {race: results[race] for race in recipe.races if race in results and results[race].winner != "void"}
    counted = {race: _fraction(result, usual_votes.get(race)) for race, result in results.items()}
    random = np.random.default_rng(abs(recipe.seed))
    shares = np.fromiter(by_race(recipe), np.dtype((np.float32, (recipe.count,))), len(recipe.races))
    before = shares.mean(axis=1, dtype=float)
    contested = np.array([not forecast.races[race].unopposed for race in recipe.races])
    _move(shares, before, *_evidence(forecast, results, counted, contested), random)
    won = winners(recipe, shares)
    for race, result in results.items():
        row, field = recipe.races.index(race), recipe.fields.get(race)
        if result.winner:
            won[row] = SIGNS.get(result.winner, 0)
        elif field and field.third and result.ind and not field.transfer:
            _follow_three_sides(won[row], result, counted[race], random)
    swings = np.zeros(1)
    if contested.any():
        swings = shares.sum(axis=0, where=contested[:, None]) / np.float32(contested.sum()) - before[contested].mean()
    low, high = np.quantile(swings, QUANTILES[:2]).round(2).tolist()
    ranks = [round(each * (recipe.count - 1)) for each in QUANTILES]
    races, tally = {}, Tally(recipe, forecast.seats)
    for race, draws, signs in zip(recipe.races, shares, won, strict=True):
        bounds = np.sort(draws)[ranks].tolist()
        races[race] = _entry(forecast.races[race], signs, float(draws.mean()), bounds, results.get(race))
        tally.add(race, draws, signs)
    outcome, winner = summarise(forecast, tally, tie_breakers, brief=True), tally.controls(forecast, tie_breakers)[1]
    given = replace(forecast, races=races, outcome=outcome, recipe=None, national=None, details={}, timeline=())
    return Night(given, round(float(swings.mean()), 2), (low, high)), winner


def _fraction(result: RaceResult, usual_votes: float | None) -> float:
    """How much of the vote is in. A race is often called with little of it counted."""
    if result.reporting is not None:
        return result.reporting / 100
    votes = (result.votes or 0) + (result.ind or 0) or result.total
    if not (votes and usual_votes):
        return 1 if result.winner else UNKNOWN_FRACTION
    return 1 if result.winner and votes > LOW_TURNOUT * usual_votes else min(votes / usual_votes, MOST_GUESSED)


def _drawn_share(result: RaceResult, sides: tuple[str, str]) -> float | None:
    """The count, between the two sides that the race's draws set against each other."""
    if "other" not in sides:
        return result.share
    above, below = ({"dem": result.dem, "rep": result.rep, "other": result.ind}[side] for side in sides)
    return 100 * above / (above + below) if above and below else None


def _evidence(
    forecast: Forecast, results: Results, counted: dict[str, float], contested: np.ndarray
) -> tuple[Readings, dict[int, int]]:
    """The counts, and by row the side of 50 on which each call puts its race."""
    assert forecast.recipe
    counts, calls = {}, {}
    for row, race in enumerate(forecast.recipe.races):
        if race not in results or not contested[row]:
            continue
        result, field = results[race], forecast.recipe.fields.get(race)
        sides = field.sides if field else ("dem", "rep")
        if (share := _drawn_share(result, sides)) is not None and counted[race] > 0:
            counts[row] = race, share
        is_told = row in counts and counted[race] == 1
        if result.winner in sides and not is_told and not (field and field.later_shift):
            calls[row] = 1 if result.winner == sides[0] else -1
    races = [race for race, _ in counts.values()]
    noise = count_noise(np.array([counted[race] for race in races]), np.array(list(map(state_of, races))))
    return Readings(np.array(list(counts), int), np.array([share for _, share in counts.values()]), noise), calls


def _move(
    shares: np.ndarray, mean: np.ndarray, counts: Readings, calls: dict[int, int], random: np.random.Generator
) -> None:
    """Each draw is corrected by its own distance from the readings, which keeps the draws' shape."""
    if not (len(counts.rows) or calls):
        return
    covariance = _covariance(shares, mean)
    own = np.diag(covariance) * UNFORESEEN
    own[counts.rows] += tamed(counts, mean, covariance + np.diag(own))
    covariance += np.diag(own)
    gain = _gain(covariance, counts)
    surprise = counts.shares - mean[counts.rows]
    misfit = surprise @ np.linalg.solve(covariance[np.ix_(counts.rows, counts.rows)] + counts.noise, surprise)
    counted = mean + gain @ surprise, covariance - gain @ covariance[counts.rows]
    called = calls_as_readings(np.array(list(calls), int), np.array(list(calls.values())), *counted)
    rows, values = np.concatenate([counts.rows, called.rows]), np.concatenate([counts.shares, called.shares])
    readings = Readings(rows, values, block_diag(counts.noise, called.noise))
    gain = _gain(covariance, readings)

    moves = np.subtract(shares, mean[:, None].astype(np.float32), out=shares)
    pull, blur = gain.astype(np.float32), (gain @ np.linalg.cholesky(readings.noise)).astype(np.float32)
    parts = 1 + shares.size // MOVED_AT_ONCE
    for some in np.array_split(moves, parts, 1):
        some -= pull @ some[rows]
        some += blur @ random.standard_normal((len(rows), some.shape[1]), np.float32)
    unread = np.setdiff1d(np.arange(len(shares)), rows)
    learned = (gain[unread] * covariance[np.ix_(unread, rows)]).sum(axis=1).clip(0)
    for row, spread in zip(unread, np.sqrt(UNFORESEEN * learned), strict=True):
        moves[row] += spread * random.standard_normal(shares.shape[1], np.float32)
    moves *= np.sqrt(max((TAIL_WEIGHT + misfit) / (TAIL_WEIGHT + len(counts.rows)), 1))
    moves += (mean + gain @ (values - mean[rows]))[:, None].astype(np.float32)
    moves.clip(0, 100, out=moves)


def _covariance(shares: np.ndarray, mean: np.ndarray) -> np.ndarray:
    """From draws that are evenly spaced, since an author's may be sorted."""
    moves = shares[:, :: ceil(shares.shape[1] / DRAWS_FOR_COVARIANCE)] - mean[:, None]
    return moves @ moves.T / moves.shape[1]


def _gain(covariance: np.ndarray, readings: Readings) -> np.ndarray:
    total = covariance[np.ix_(readings.rows, readings.rows)] + readings.noise
    return np.linalg.solve(total, covariance[readings.rows]).T


def _follow_three_sides(won: np.ndarray, result: RaceResult, counted: float, random: np.random.Generator) -> None:
    """The draws hold no third share to correct, so the count alone decides more of them as it nears its end."""
    votes = np.array([[result.dem or 0], [result.ind or 0], [result.rep or 0]])
    doubt = np.hypot(UNCOUNTED_POINTS * (1 - counted), LAST_POINTS)
    final = 100 * votes / votes.sum() + random.normal(0, doubt, (3, len(won)))
    np.copyto(won, 1 - final.argmax(axis=0), "unsafe", where=random.random(len(won)) < counted**4)


def _entry(
    entry: RaceForecast, won: np.ndarray, share: float, bounds: list[float], result: RaceResult | None
) -> RaceForecast:
    has_other = entry.other_prob is not None or bool(result and result.winner == "other")
    dem, other = (np.count_nonzero(won == sign) / len(won) for sign in (1, 0))
    entry = replace(entry, win_prob=dem, other_prob=other if has_other else None, steps=())
    low, high, lowest, highest = (round(bound, 4) for bound in bounds)
    if entry.share is not None:
        return replace(entry, share=round(share, 4), interval=(low, high), wide_interval=(lowest, highest))
    if entry.in_place_of and entry.other_share is not None:
        return replace(entry, other_share=round(share if entry.in_place_of == "dem" else 100 - share, 4))
    return entry
