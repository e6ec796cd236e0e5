"""One office's forecast given the count so far, and past nights played again."""

from collections import Counter
from dataclasses import replace

import numpy as np

from forecast.elections.data_files import rows
from forecast.elections.places import state_of
from forecast.records.forecast import Forecast
from forecast.records.night import Night, Stage
from forecast.records.results import Results
from forecast.simulation.given_count import given_count

MIDTERM_TURNOUT, ODD_YEAR_TURNOUT = 0.7, 0.55  # as fractions of the last presidential vote
HOURS = (7, 8, 9, 10, 11)
NIGHT_DRAWS, REPLAYED_DRAWS = 10_000, 4000
Counted = tuple[Forecast, Results]


def night(own: Counted, tie_breaker: Counted | None, state_votes: dict[str, float]) -> Night:
    """`tie_breaker` is the election that breaks this one's ties, if its draws were made alongside."""
    # An author's draws may be sorted, so a part of them cannot stand for the whole.
    is_given = any(one[0].recipe and one[0].recipe.given for one in (own, tie_breaker) if one)

    def given(forecast: Forecast, results: Results, breakers: np.ndarray | None = None) -> tuple[Night, np.ndarray]:
        forecast = forecast if is_given else _thinned(forecast, NIGHT_DRAWS)
        return given_count(forecast, results, _usual_votes(forecast, state_votes), breakers)

    return given(*own, given(*tie_breaker)[1] if tie_breaker else None)[0]


def _thinned(forecast: Forecast, most: int) -> Forecast:
    assert forecast.recipe
    return replace(forecast, recipe=replace(forecast.recipe, count=min(forecast.recipe.count, most)))


def _usual_votes(forecast: Forecast, state_votes: dict[str, float]) -> dict[str, float]:
    year = forecast.election.year
    turnout = ODD_YEAR_TURNOUT if year % 2 else MIDTERM_TURNOUT if year % 4 else 1
    is_part = {race: race[3:].isdigit() for race in forecast.races}
    parts = Counter(state_of(race) for race in forecast.races if is_part[race])
    return {
        race: turnout * state_votes[state_of(race)] / (parts[state_of(race)] if is_part[race] else 1)
        for race in forecast.races
        if state_of(race) in state_votes
    }


def replay(forecast: Forecast, final: Results) -> list[Stage]:
    """Each state's races are counted in full at the hour when its last polls close."""
    forecast = _thinned(forecast, REPLAYED_DRAWS)
    closes = {state: float(row["hour"]) for row in rows("poll_closing") for state in row["states"].split()}
    decided = [race for race in forecast.races if race in final and final[race].winner not in (None, "void")]
    stages, eve = [], given_count(forecast, {}, {})[0].forecast.races
    for hour in (0, *HOURS):
        closed = {race: final[race] for race in decided if closes[state_of(race)] <= hour}
        now = given_count(forecast, closed, {})[0].forecast.races if closed else eve
        left = [race for race in decided if race not in closed]
        odds = [(eve[race].win_prob or 0, now[race].win_prob or 0, final[race].winner == "dem") for race in left]
        spans = ((now[race].interval, final[race].share) for race in left)
        covered = [bool(np.clip(share, *span) == share) for span, share in spans if span and share is not None]
        stages.append(Stage(hour, len(decided), odds, covered))
    return stages
