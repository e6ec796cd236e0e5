"""Forecast a scenario."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date
from functools import partial

import numpy as np
import pandas as pd

from forecast.data import Data, LessonKeeper
from forecast.data.additions import Additions
from forecast.data.shapes import poll_tables, rows_of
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
    election, swapped = view.election, scenario.swapped or Additions()
    tables, polls = data.tables_for(election.rules), poll_tables(election.rules)
    if swapped.polls or "polls" in scenario.without:
        tables |= {name: tables[name].drop(rows_of(tables[name], election).index) for name in (*polls, "averages")}
    if swapped.approval:
        tables["approval"] = tables["approval"][tables["approval"].date <= pd.Timestamp(election.previous.certified)]
    for name in set(scenario.without) - {"polls"}:
        tables[name] = tables[name].iloc[:0]
    merged = Data(data.files, swapped, tables)
    tables = {name: merged.table(name) for name in tables}
    if scenario.without_pollsters:
        _require_pollsters(merged.of_election("polls", election), election, scenario.without_pollsters)
        for name in polls:
            ours = rows_of(tables[name], election)
            tables[name] = tables[name].drop(
                ours.index[pollster_keys(ours.pollster).isin(map(plain, scenario.without_pollsters))]
            )
        # A published average cannot give a pollster back.
        tables["averages"] = tables["averages"][tables["averages"].year != election.year]
    changed = Data(
        data.files, tables=tables | {name: _shifted(tables[name], view, scenario) for name in (*polls, "averages")}
    )
    if data.keep_lesson and not (swapped.series or swapped.approval or set(scenario.without) - {"polls"}):
        changed.keep_lesson = partial(_earlier_lessons, data.keep_lesson, view)
    return changed


def _earlier_lessons[T](
    keep: LessonKeeper, view: View, election: Election, as_of: date, what: object, compute: Callable[[], T]
) -> T:
    """A change to this campaign's polls leaves what was learned before it as it was."""
    is_earlier = as_of <= view.history.as_of < view.as_of
    return keep(election, as_of, what, compute) if is_earlier else compute()


def _require_pollsters(polls: pd.DataFrame, election: Election, names: tuple[str, ...]) -> None:
    for name in names:
        if plain(name) not in set(pollster_keys(polls.pollster)):
            raise HindsightError(f"'{name}' did not poll {election}. {suggest(name, polls.pollster.unique())}")


def _shifted(polls: pd.DataFrame, view: View, scenario: Scenario) -> pd.DataFrame:
    """An independent in a party's place moves as its candidate would."""
    if scenario.shift_polls == "last-error":
        misses = _last_misses(view)
        shift = polls.race.map(misses).fillna(misses.mean())
    else:
        shift = pd.Series(scenario.shift_polls, polls.index)
    chosen = polls.index.isin(rows_of(polls, view.election).index) & (
        polls.race.isin(scenario.races) if scenario.races else True
    )
    dem, rep = (polls[party].fillna(polls.get("ind", 0)) for party in ("dem", "rep"))
    moved = (shift * (dem + rep) / 100).where(chosen, 0).clip(-dem, rep)
    ind = polls.get("ind", 0) + moved * (polls.dem.isna().astype(int) - polls.rep.isna())
    return polls.assign(dem=polls.dem + moved, rep=polls.rep - moved, ind=ind)[polls.columns]


def _last_misses(view: View) -> pd.Series:
    """Result minus final poll average in the election before."""
    last = view.election.previous
    if not view.election.rules.one_ticket:
        raise HindsightError("'last-error' is for the presidency. For another office, give shift_polls in points.")
    misses = (past_shares(view).loc[last.year] - final_averages(view.eve_of(last)).share).dropna()
    if misses.empty:
        raise UnavailableError(f"there are no polls of {last} here to take an error from")
    return misses.astype(float)


def _swings(view: View, swing: dict[str, float]) -> np.ndarray:
    """A state's swing reaches its districts, and a district's reaches its state in proportion to its votes."""
    if not view.election.rules.one_ticket:
        return np.array([swing.get(NATION, 0) + swing.get(race, 0) for race in view.races])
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
