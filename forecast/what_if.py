"""Forecast a scenario."""

from dataclasses import replace
from datetime import date

import numpy as np
import pandas as pd

from forecast.data import Data
from forecast.data.additions import Additions
from forecast.data.shapes import rows_of
from forecast.data.view import View
from forecast.elections import Election
from forecast.elections.places import NATION, is_district, plain, state_of
from forecast.errors import HindsightError, UnavailableError, suggest
from forecast.models import Model
from forecast.predictors.history import expected_votes, past_shares
from forecast.predictors.poll_errors import final_averages
from forecast.predictors.pollster_ratings import pollster_keys
from forecast.records.forecast import Forecast
from forecast.records.options import Options
from forecast.run import estimate, simulate, view_for
from forecast.scenario import Scenario


def run_scenario(
    data: Data, election: Election, model: Model, as_of: date | None, scenario: Scenario, options: Options
) -> Forecast:
    original = view_for(data, election, as_of)
    view = view_for(_changed_data(data, original, scenario), election, original.as_of)
    estimated = estimate(view, model)
    if scenario.swing:
        swung = list(estimated.steps.values())[-1] + _swings(view, scenario.swing)
        if estimated.errors:  # a seat with one side standing stays where it is
            swung = np.where(estimated.errors[1] > 0, swung, list(estimated.steps.values())[-1])
        estimated = replace(estimated, steps=estimated.steps | {"Scenario swing": swung})
    return simulate(view, model.name, estimated, options)


def _changed_data(data: Data, view: View, scenario: Scenario) -> Data:
    tables, polls = data.tables_for(view.election.rules), view.election.rules.polls_table
    swapped, year = scenario.swapped or Additions(), view.election.year
    if swapped.polls or "polls" in scenario.without:
        tables[polls] = tables[polls].drop(rows_of(tables[polls], view.election).index)
        tables["averages"] = tables["averages"][tables["averages"].year != year]
    if swapped.approval:
        tables["approval"] = tables["approval"][
            tables["approval"].date <= pd.Timestamp(view.election.previous.certified)
        ]
    for name in set(scenario.without) - {"polls"}:
        tables[name] = tables[name].iloc[:0]
    merged = Data(data.files, swapped, tables)
    tables = {name: merged.table(name) for name in tables}
    tables[polls] = _without_pollsters(tables[polls], view, scenario.without_pollsters)
    if scenario.without_pollsters:  # a published average cannot give a pollster back
        tables["averages"] = tables["averages"][tables["averages"].year != year]
    return Data(
        data.files, tables=tables | {name: _shifted(tables[name], view, scenario) for name in (polls, "averages")}
    )


def _without_pollsters(polls: pd.DataFrame, view: View, names: tuple[str, ...]) -> pd.DataFrame:
    ours, keys = polls.year == view.election.year, pollster_keys(polls.pollster)
    for name in names:
        if plain(name) not in set(keys[ours]):
            raise HindsightError(
                f"'{name}' did not poll {view.election}. {suggest(name, polls.pollster[ours].unique())}"
            )
    return polls[~(ours & keys.isin(map(plain, names)))]


def _shifted(polls: pd.DataFrame, view: View, scenario: Scenario) -> pd.DataFrame:
    if scenario.shift_polls == "last-error":
        misses = _last_misses(view)
        shift = polls.race.map(misses).fillna(misses.mean())
    else:
        shift = pd.Series(scenario.shift_polls, polls.index)
    chosen = (polls.year == view.election.year) & (polls.race.isin(scenario.races) if scenario.races else True)
    moved = (shift * (polls.dem + polls.rep) / 100).where(chosen, 0).clip(-polls.dem, polls.rep)
    return polls.assign(dem=polls.dem + moved, rep=polls.rep - moved)


def _last_misses(view: View) -> pd.Series:
    """Result minus final poll average in the election before."""
    last = view.election.previous
    if not view.election.rules.one_ticket:
        raise HindsightError("'last-error' is for the presidency. For Congress, give shift_polls in points.")
    misses = (past_shares(view).loc[last.year] - final_averages(view.eve_of(last)).share).dropna()
    if misses.empty:
        raise UnavailableError(f"there are no polls of {last} here to take an error from")
    return misses.astype(float)


def _swings(view: View, swing: dict[str, float]) -> np.ndarray:
    """A state's swing reaches its districts, and a district's reaches its state in proportion to its votes."""
    if not view.election.rules.one_ticket:
        return np.array([swing.get(NATION, 0) + swing.get(race, 0) for race in view.election.races])
    votes = expected_votes(view)
    moves = pd.Series(swing.get(NATION, 0.0), votes.index, dtype=float)
    for race, points in swing.items():
        family = [other for other in votes.index if state_of(other) == state_of(race)]
        if is_district(race):
            moves[race] += points
            moves[state_of(race)] += points * votes[race] / votes[list(filter(is_district, family))].sum()
        else:
            moves[family] += points
    return moves.to_numpy()
