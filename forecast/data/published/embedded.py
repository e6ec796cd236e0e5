"""The small, openly licensed data set that ships with Hindsight. `scripts/cut_embedded.py` makes it."""

from pathlib import Path

import pandas as pd

from forecast.data.published.results import electors_table, finish_results
from forecast.data.shapes import read, tidy, two_party
from forecast.elections import president
from forecast.elections.apportionment import apportioned, apportioned_years
from forecast.elections.places import is_district, state_of

FOLDER = Path(__file__).parent.parent / "embedded"
# The embedded results have no districts. In these years all voted with their state, except as listed.
DISTRICTS_AGAINST_STATE = {2016: {"ME-2": "rep"}, 2020: {"ME-2": "rep", "NE-2": "dem"}}


def embedded_results() -> pd.DataFrame:
    votes = read(FOLDER / "results.csv")
    states = finish_results(votes.assign(share=two_party(votes.dem, votes.rep)))
    winners = states.set_index(["year", "race"]).winner
    districts = (
        {
            "year": year,
            "race": race,
            "winner": exceptions.get(race, winners[year, state_of(race)]),
            "known": president(year).certified,
        }
        for year, exceptions in DISTRICTS_AGAINST_STATE.items()
        for race in filter(is_district, president(year).races)
    )
    return tidy("results", pd.concat([states, tidy("results", districts)], ignore_index=True))


def embedded_electors() -> pd.DataFrame:
    return electors_table({year: apportioned(year) for year in apportioned_years()})


def embedded_polls() -> pd.DataFrame:
    polls = read(FOLDER / "polls.csv", parse_dates=["date", "known"])
    return tidy(
        "polls", polls.fillna({"population": "", "sponsor": ""}).assign(candidate="", poll_id="", sample_assumed=False)
    )
