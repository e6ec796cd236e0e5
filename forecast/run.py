"""Run a model on an as-of view and simulate its estimate."""

from dataclasses import replace
from datetime import date
from importlib import import_module
from math import isnan
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from forecast.data import Data
from forecast.data.readiness import require_ready
from forecast.data.tickets import known_ticket, ticket_in
from forecast.data.view import View, per_view
from forecast.elections import Election
from forecast.elections.nominees import PARTIES
from forecast.elections.places import NATION
from forecast.errors import HindsightError, UnavailableError
from forecast.models import DEFAULT_MODEL, Model, model_named
from forecast.models.fields import fields
from forecast.predictors.estimate import Estimate, national_weights
from forecast.predictors.stakes import stakes
from forecast.records.forecast import INTERVAL_LEVEL, WIDE_LEVEL, DrawRecipe, Forecast, RaceForecast, Stakes, Step
from forecast.records.options import Options
from forecast.simulation import Tally, by_race, controls, race_winners, summarise
from forecast.simulation.ballots import standing_in, with_ballot
from forecast.simulation.error_model import DEGREES_OF_FREEDOM, draw_recipe, final_shares, race_votes
from forecast.sources.store import MissingSourceError

QUANTILES = [(1 + side * level) / 2 for level in (INTERVAL_LEVEL, WIDE_LEVEL) for side in (-1, 1)]
INPUT_LABELS = {"funds": "money"}  # where a forecast does not call an input by its table's name


class Slate(NamedTuple):
    """All of a forecast but its figures: who is standing, and what is at stake."""

    election: Election
    races: dict[str, RaceForecast]
    seats: dict[str, int]
    stakes: Stakes
    national: RaceForecast | None = None
    rules: DrawRecipe | None = None  # for its `votes`, and for its `fields` with the seed that they are drawn by


def slate_in(view: View, seed: int) -> Slate:
    election = view.election
    rules = DrawRecipe(seed, 0, DEGREES_OF_FREEDOM, [], [], {}, [], race_votes(view), office=election.office)
    if election.rules.one_ticket:
        races, national = dict.fromkeys(view.races, RaceForecast(None)), RaceForecast(None, **_tickets(view))
        return Slate(election, races, _seats(view), stakes(view), national, rules)
    return Slate(election, standing_in(view), _seats(view), stakes(view), None, replace(rules, fields=fields(view)))


def view_for(data: Data, election: Election, as_of: date | None = None) -> View:
    """It is an error if the election lacks something that every model needs."""
    require_ready(view := _view(data, election, as_of))
    return view


def at_stake(data: Data, election: Election) -> Stakes:
    """For a forecast that was made elsewhere. It needs no sources, though they tell it more."""
    try:
        return stakes(_view(data, election, election.eve))
    except MissingSourceError:
        return stakes(_view(Data({}, data.additions), election, election.eve))


def _view(data: Data, election: Election, as_of: date | None) -> View:
    """By default election eve or, for an election still to come, the day of the newest input."""
    first = election.previous.certified
    as_of = as_of or (election.eve if election.is_held else min(election.eve, data.newest_input(election)))
    if not first <= as_of <= election.day:
        raise HindsightError(f"{election} can be forecast as of any day from {first} to {election.day}, not {as_of}.")
    return View.of(data, election, as_of)


def run(
    data: Data,
    election: Election,
    model: Model | str = DEFAULT_MODEL,
    as_of: date | None = None,
    options: Options | None = None,
    brief: bool = False,
) -> Forecast:
    """A `brief` forecast has no tipping points or correlations."""
    view = view_for(data, election, as_of)
    model = model_named(model) if isinstance(model, str) else model
    return simulate(view, model.name, estimate(view, model), options or Options(), brief)


def estimate(view: View, model: Model) -> Estimate:
    module, options = model.for_election(view.election)
    code = {"code": model.code} if model.code else {}
    return import_module(f"forecast.models.{module}").estimate(view, **options, **code)


def left_out(data: Data, election: Election, model: Model) -> Forecast:
    """The eve's shares from a model trained on every other election, later ones included. Not a forecast."""
    view = View.of(data, election, election.eve, sees_later=True)
    shares = final_shares(view, estimate(view, model)).tolist()
    return Forecast(election, model.name, None, dict(zip(election.races, map(RaceForecast, shares), strict=True)), {})


def simulate(view: View, model: str, estimated: Estimate, options: Options, brief: bool = False) -> Forecast:
    election = view.election
    recipe = draw_recipe(view, estimated, options.seed, options.draws)
    steps = np.array([*list(estimated.steps.values())[:-1], recipe.mean])
    entries, tally = _entries(recipe.races, estimated, steps), Tally(recipe, _seats(view))
    ballots = {} if election.rules.one_ticket else standing_in(view)
    for race, shares in zip(recipe.races, by_race(recipe), strict=True):
        won = race_winners(recipe, race, shares)
        tally.add(race, shares, won)
        entry = entries[race] if ballots and ballots[race].unopposed else with_odds(entries[race], shares)
        entries[race] = with_ballot(entry, ballots[race], recipe.fields.get(race), won) if ballots else entry
    national: RaceForecast | None
    if (vote := tally.national_vote) is not None:
        in_total = _entries([NATION], estimated, (steps @ national_weights(view))[:, None])[NATION]
        national = replace(with_odds(in_total, vote), **_tickets(view))
    else:
        national = _national_polls(estimated)
    forecast = Forecast(
        election=election,
        model=model,
        as_of=view.as_of,
        races=entries,
        seats=_seats(view),
        national=national,
        recipe=recipe,
        details={name: _by_row(table) for name, table in estimated.details.items()},
        newest_inputs=_newest_inputs(view),
        stakes=stakes(view),
    )
    tie_breakers = _winners(view.beside(election.tie_breaker), options) if election.tie_breaker else None
    return replace(forecast, outcome=summarise(forecast, tally, tie_breakers, brief))


def _tickets(view: View) -> dict[str, Any]:
    """Each party's nominee, if it has one, and the party whose president is running."""
    year = view.election.year
    tickets = {party: ticket_in(view, year, party) for party in PARTIES}
    return {
        "candidates": {party: [one.nominee] if one and one.nominee else [] for party, one in tickets.items()},
        "incumbent": next((party for party, one in tickets.items() if one and one.sitting_president), None),
        "presumed": tuple(party for party, one in tickets.items() if one and not known_ticket(view, year, party)),
    }


def _seats(view: View) -> dict[str, int]:
    if view.election.rules.has_electors:
        return view.of_election("electors").set_index("race").electors.to_dict()
    return dict.fromkeys(view.races, 1)


def _national_polls(estimated: Estimate) -> RaceForecast | None:
    """What stands for the nation where there is no popular vote to forecast."""
    if estimated.averages is None or NATION not in estimated.averages.index:
        return None
    average = estimated.averages.loc[NATION]
    return RaceForecast(None, poll_average=round(average.share, 4), poll_count=int(average["count"]))


def _by_row(table: pd.DataFrame) -> dict[str, dict[str, float]]:
    columns, rows = table.columns.tolist(), table.to_numpy(float).round(4).tolist()
    return {
        str(label): {column: value for column, value in zip(columns, row, strict=True) if not isnan(value)}
        for label, row in zip(table.index, rows, strict=True)
    }


def _entries(places: list[str], estimated: Estimate, steps: np.ndarray) -> dict[str, RaceForecast]:
    steps = steps.clip(0, 100).round(4)
    averages = {} if estimated.averages is None else estimated.averages.round(4).to_dict("index")
    parties = {} if estimated.party_shares is None else estimated.party_shares.round(4).to_dict("index")
    return {
        place: RaceForecast(
            share=steps[-1, row].item(),
            steps=tuple(map(Step, estimated.steps, steps[:, row].tolist(), strict=True)),
            poll_average=averages[place]["share"] if place in averages else None,
            poll_count=int(averages[place]["count"]) if place in averages else 0,
            party_shares=(parties[place]["dem"], parties[place]["rep"]) if place in parties else None,
        )
        for row, place in enumerate(places)
    }


def with_odds(entry: RaceForecast, shares: np.ndarray) -> RaceForecast:
    usual, wide = _intervals(shares)
    return replace(entry, win_prob=int(np.count_nonzero(shares > 50)) / len(shares), interval=usual, wide_interval=wide)


def _intervals(draws: np.ndarray) -> tuple[tuple[float, float], tuple[float, float]]:
    """The usual one and the wide one. Each end is picked from the part that the last left, which beats one sort."""
    low, high, lowest, highest = ranks = [round(quantile * (len(draws) - 1)) for quantile in QUANTILES]
    ordered = draws.copy()
    for start, rank, end in ((0, low, None), (low + 1, high, None), (0, lowest, low), (high + 1, highest, None)):
        if start <= rank != end:  # with very few draws, two ranks are one
            ordered[start:end].partition(rank - start)
    ends = ordered[ranks].round(4).tolist()
    return (ends[0], ends[1]), (ends[2], ends[3])


@per_view
def _winners(same_day: View, options: Options) -> np.ndarray | None:
    """By the default model on the same day, draw for draw. None if that election cannot be forecast yet."""
    try:
        require_ready(same_day)
    except UnavailableError:
        return None
    forecast = simulate(same_day, DEFAULT_MODEL, estimate(same_day, model_named(DEFAULT_MODEL)), options, brief=True)
    return controls(forecast)[1]


@per_view
def _newest_inputs(view: View) -> dict[str, date]:
    rules, polls = view.election.rules, view.of_election("polls")
    tables = {"polls": polls}
    if not rules.one_ticket:
        tables = {"polls": polls[polls.race != NATION], "generic ballot": polls[polls.race == NATION]}
    tables |= {INPUT_LABELS.get(name, name): view.of_election(name) for name in rules.dated_tables}
    return {name: table.known.max().date() for name, table in tables.items() if len(table)}
