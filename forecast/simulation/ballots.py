"""Fit each race's simulated odds to who is on its ballot."""

from dataclasses import replace

from forecast.data.published.ballots import NAME_SEPARATOR
from forecast.data.view import View
from forecast.predictors.seat_table import seats
from forecast.records.forecast import RaceForecast
from forecast.tables.known import UNNAMED


def with_ballots(view: View, entries: dict[str, RaceForecast]) -> dict[str, RaceForecast]:
    """Name the candidates. A race that lacks either party has odds but no two-party share."""
    named = {}
    for row in seats(view).loc[list(entries)].itertuples():
        entry = entries[row.Index]
        if row.polarity:
            entry = RaceForecast(None, float(row.polarity > 0))
        elif row.independent:
            entry = RaceForecast(None, 0.0, poll_count=entry.poll_count, other_prob=entry.win_prob)
        sides = {"dem": row.dems, "rep": row.reps, "other": row.independent}
        candidates = {
            party: [name for name in names.split(NAME_SEPARATOR) if name != UNNAMED]
            for party, names in sides.items()
            if names
        }
        named[row.Index] = replace(entry, candidates=candidates, incumbent={1: "dem", -1: "rep"}.get(row.incumbent))
    return named
