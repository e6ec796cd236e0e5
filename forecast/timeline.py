"""The forecast through the campaign: the same call on each of a series of earlier days."""

from dataclasses import replace
from datetime import date, timedelta
from math import ceil

from forecast.data import Data
from forecast.data.tickets import known_ticket
from forecast.elections import Election
from forecast.elections.nominees import PARTIES
from forecast.models import Model
from forecast.predictors.poll_average import poll_averages
from forecast.records.forecast import Forecast, moment_of
from forecast.records.history import Day, day_of
from forecast.records.options import Options
from forecast.run import run, view_for

DAYS_BEFORE = (3, 7, 10, *range(14, 64, 7), *range(77, 148, 14))
FEWEST_RECENT_POLLS = 5
RECENT_DAYS = 30
MOST_RECONSTRUCTED, WEEK = 8, 7


def with_timeline(data: Data, forecast: Forecast, model: Model, options: Options) -> Forecast:
    """Go back for as long as the same two presidential nominees were being polled."""
    assert forecast.as_of is not None
    election = forecast.election
    if not election.rules.one_ticket:
        return forecast

    forecasts = [forecast]
    for gap in DAYS_BEFORE:
        day = forecast.as_of - timedelta(gap)
        if day < election.previous.certified or _nominees(data, election, day) != _nominees(
            data, election, forecast.as_of
        ):
            break
        polls = poll_averages(view_for(data, election, day)).polls
        if (polls.age <= RECENT_DAYS).sum() < FEWEST_RECENT_POLLS:
            break
        forecasts.append(run(data, election, model, day, options.quick, brief=True))
    return replace(forecast, timeline=tuple(map(moment_of, reversed(forecasts))) if len(forecasts) > 1 else ())


def reconstruct(data: Data, election: Election, model: Model, first: date, options: Options) -> list[Day]:
    """Evenly spaced days between the campaign's first poll and the `first` day of its history."""
    known = view_for(data, election, first).of_election("polls").known
    if known.empty:
        return []
    span = (first - max(known.min().date(), election.previous.certified)).days
    gaps = range(span, 0, -max(ceil(span / MOST_RECONSTRUCTED), WEEK))
    return [day_of(run(data, election, model, first - timedelta(gap), options.quick, brief=True)) for gap in gaps]


def _nominees(data: Data, election: Election, day: date) -> list[str]:
    tickets = (known_ticket(view_for(data, election, day), election.year, party) for party in PARTIES)
    return [one.nominee if one else "" for one in tickets]
