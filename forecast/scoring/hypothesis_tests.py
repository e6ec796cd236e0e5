"""Run a hypothesis's test on every past election."""

import numpy as np
import pandas as pd

from forecast.data import Data
from forecast.data.view import View, per_view
from forecast.elections import all_elections, president
from forecast.elections.places import STATES
from forecast.predictors.poll_average import poll_averages
from forecast.predictors.poll_windows import RECENT_DAYS
from forecast.predictors.state_table import training
from forecast.predictors.variables import GROUPINGS
from forecast.records.hypothesis import Effect, Finding, Test
from forecast.run import view_for
from forecast.scoring import inference

FEWEST_POLLSTERS = 5
Shares = dict[int, dict[str, float]]  # a model's backtests, by year and race


def run_test(data: Data, test: Test, shares: Shares) -> Finding:
    latest = max(election for election in all_elections() if election.rules.one_ticket)
    rows = _past_elections(view_for(data, latest).history)
    predicted = [shares.get(year, {}).get(state, np.nan) for year, state in zip(rows.year, rows.state, strict=True)]
    rows = _with_errors(rows, "", predicted - rows.share)

    used = [*test.base, *test.add] if test.kind == "predictor" else [test.outcome, test.on]
    used = [name for name in (*used, test.where) if name]
    if missing := tuple(name for name in used if name not in rows or rows[name].isna().all()):
        return Finding(Effect(None), 0, missing)
    rows = rows.dropna(subset=used)
    rows = rows[rows[test.where] > 0] if test.where else rows
    if test.kind == "predictor":
        effect = inference.gain_from_predictors(rows, test.base, test.add)
    elif test.on in GROUPINGS:
        effect = inference.clustering(rows, test.outcome, test.on)
    elif test.on:
        rows = rows.assign(**{test.on: (rows[test.on] > 0).astype(float)}) if test.kind == "groups" else rows
        effect = inference.slope(rows, test.outcome, test.on, test.between_elections)
    else:
        effect = inference.mean(rows, test.outcome)
    return Finding(effect, int(rows.year.isin(effect.points).sum()))


def _with_errors(rows: pd.DataFrame, prefix: str, errors: pd.Series) -> pd.DataFrame:
    kinds = {"": errors, "abs_": errors.abs(), "incumbent_": errors * rows.party_in_power}
    return rows.assign(**{f"{kind}{prefix}error": values for kind, values in kinds.items()})


@per_view
def _past_elections(history: View) -> pd.DataFrame:
    rows = training(history)
    polled = rows.polled == 1
    spreads = {year: _excess_spread(history.eve_of(president(year))) for year in rows.year.unique()}
    return _with_errors(rows, "poll_", (rows.poll_share - rows.share).where(polled)).assign(
        # What the polls left unassigned, beyond what other candidates really got.
        undecided=(rows.dem_pct + rows.rep_pct - rows.dem_poll - rows.rep_poll).where(polled),
        excess_spread=[spreads[year].get(state, np.nan) for year, state in zip(rows.year, rows.state, strict=True)],
        **{name: [getattr(STATES[state], name) for state in rows.state] for name in GROUPINGS},
    )


def _excess_spread(eve: View) -> pd.Series:
    """By race, the percent by which pollsters' last polls vary more than pure random samples would."""
    polls = poll_averages(eve).polls
    last = polls[polls.age <= RECENT_DAYS].dropna(subset="sample").sort_values("age", kind="stable")
    last = last.drop_duplicates(["race", "key"])
    sampling = last.share * (100 - last.share) / (last["sample"] * (last.dem + last.rep) / 100)
    races = last.groupby("race").share
    return (100 * (races.var() / sampling.groupby(last.race).mean() - 1))[races.size() >= FEWEST_POLLSTERS]
