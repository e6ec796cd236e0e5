"""Poll columns, in the windows that the published methods use."""

import pandas as pd

from forecast.data.shapes import two_party
from forecast.data.view import View, per_view
from forecast.elections.places import NATION, STATES
from forecast.predictors.history import last_lean, past_shares
from forecast.predictors.poll_average import poll_averages, simple_averages

RECENT_DAYS, EARLY_DAYS = 14, 70
USUAL_DECIDED = 92  # percent for the two parties, where there is no poll at all


def _window(view: View, newest: int, oldest: int) -> pd.DataFrame:
    """Each party's mean in the published averages or, for a state that they lack, in its raw polls."""
    published, raw = view.table("averages"), poll_averages(view).polls
    published = published[published.year == view.election.year]
    published = published.assign(age=(pd.Timestamp(view.as_of) - published.date).dt.days)
    means = [rows[rows.age.between(newest, oldest)].groupby("race")[["dem", "rep"]].mean() for rows in (published, raw)]
    return means[0].combine_first(means[1]).reindex([*STATES, NATION]).astype(float)


@per_view
def poll_columns(view: View) -> pd.DataFrame:
    """A state with no poll in either window gets the national polls plus its last lean, and `polled` is 0."""
    recent, early = _window(view, 0, RECENT_DAYS), _window(view, RECENT_DAYS + 1, EARLY_DAYS)
    recent, early = recent.fillna(early), early.fillna(recent)
    nation = recent.loc[NATION]
    decided = USUAL_DECIDED if nation.isna().any() else nation.sum()
    last_national = past_shares(view)[NATION][view.election.previous.year]
    national_share = last_national if nation.isna().any() else 100 * nation.dem / decided
    guess = (national_share + last_lean(view)).clip(2, 98) * decided / 100
    guesses = pd.DataFrame({"dem": guess, "rep": decided - guess})

    columns = pd.DataFrame({"polled": recent.dem.notna().astype(float)}, list(STATES))
    for prefix, window in (("", recent.fillna(guesses)), ("early_", early.fillna(guesses))):
        columns[f"{prefix}dem_poll"], columns[f"{prefix}rep_poll"] = window.dem, window.rep
        columns[f"{prefix}poll_share"] = two_party(window.dem, window.rep)
    ours = {"adjusted": poll_averages(view).races.share, "simple": simple_averages(view)}
    for name, shares in ours.items():
        columns[f"{name}_poll_share"] = shares.reindex(columns.index).astype(float).fillna(columns.poll_share)
    return columns.assign(national_poll_share=national_share)
