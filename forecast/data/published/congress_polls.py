"""Polls of Senate and House races and of the generic ballot, whose race is the nation."""

from collections.abc import Collection
from functools import cache

import pandas as pd

from forecast.data.poll_merge import merge_final_polls
from forecast.data.published.ballots import NAME_SEPARATOR, known_candidates, read_ballots
from forecast.data.published.congress_results import RACE
from forecast.data.published.polls import listed_polls, one_per_poll, published_by, questions_in
from forecast.data.shapes import calendar, days, read, tidy
from forecast.elections import Election
from forecast.elections.places import NATION
from forecast.sources.store import Files
from forecast.tables.known import Known

FINAL_POLLS_ONLY, FULL_SEASONS = range(1998, 2018, 2), range(2018, 2026, 2)
# A published average of the generic ballot enters as one large poll.
AVERAGE_SAMPLE, AVERAGE_DECIDED = 5000, 92


def read_congress_polls(files: Files) -> pd.DataFrame:
    ballots = read_ballots(files)

    @cache
    def known(election: Election) -> Known:
        return known_candidates(ballots[(ballots.office == election.office) & (ballots.year == election.year)])

    def listed(name: str, office: str, years: Collection[int]) -> pd.DataFrame:
        return listed_polls(files[name], office, years, known)

    senate_2024, early_2026 = (
        listed("senate-polls-2024", "senate", [2024]),
        listed("senate-polls-2026-early", "senate", [2026]),
    )
    listings = _senate_listings(files, ballots)
    final = {office: _final(files, office, ballots) for office in ("senate", "house")}
    polls = pd.concat(
        [
            merge_final_polls(listings[listings.year < FULL_SEASONS.start].reset_index(drop=True), final["senate"]),
            listed("senate-polls", "senate", FULL_SEASONS),
            senate_2024,
            listings[(listings.year == 2024) & (listings.end >= senate_2024.known.max())],  # that file stops early
            _senate_2026(files),
            early_2026[early_2026.race.isin(ballots.query("year == 2026 and independent != ''").race)],
            final["house"],
            listed("house-polls", "house", FULL_SEASONS),
            listed("house-polls-2026", "house", [2026]),
            listed("generic-polls", "house", FULL_SEASONS),
            _generic_averages(files),
        ],
        ignore_index=True,
    )
    return tidy("congress_polls", polls[polls.date <= calendar(polls.year, "day")].assign(candidate=""))


def _two_way(polls: pd.DataFrame, ballots: pd.DataFrame) -> pd.DataFrame:
    """For files without names: only races of one Democrat against one Republican, and the generic ballot."""
    plain = ballots[
        (ballots.dems != "") & (ballots.reps != "") & ~(ballots.dems + ballots.reps).str.contains(NAME_SEPARATOR)
    ]
    return polls[
        pd.MultiIndex.from_frame(polls[RACE]).isin(pd.MultiIndex.from_frame(plain[RACE])) | (polls.race == NATION)
    ]


def _final(files: Files, office: str, ballots: pd.DataFrame) -> pd.DataFrame:
    polls = questions_in(files["polls-final"], office, FINAL_POLLS_ONLY)
    return _two_way(polls[(polls.office == office) & (polls.date > calendar(polls.year, "day") - days(30))], ballots)


def _senate_listings(files: Files, ballots: pd.DataFrame) -> pd.DataFrame:
    polls = questions_in(files["senate-listings"], "senate", range(2006, 2026, 2))
    polls = polls.assign(known=published_by(polls.end, polls.year))
    return _two_way(polls[polls.end < calendar(polls.year, "day")], ballots)


def _senate_2026(files: Files) -> pd.DataFrame:
    polls = questions_in(files["senate-polls-2026"], "senate", [2026])
    return one_per_poll(polls.assign(known=published_by(polls.end, polls.year)), ["race", "pollster", "end"])


def _generic_averages(files: Files) -> pd.DataFrame:
    """Where single polls are missing: before the last three weeks up to 2016, and after May 2026."""
    old = read(files["generic-averages"]).query("subgroup == 'All polls'")
    old = old.assign(date=pd.to_datetime(old.modeldate, format="%m/%d/%Y"), dem=old.dem_estimate, rep=old.rep_estimate)
    old = old.assign(year=old.date.dt.year, known=old.date, pollster="FiveThirtyEight’s average")
    old = old[(old.year % 2 == 0) & (old.date.dt.day_of_week == 0) & (old.date < calendar(old.year, "day") - days(21))]
    new = read(files["generic-2026"], parse_dates=["as_of"])
    new = new.assign(
        year=2026, known=new.as_of, date=new.as_of - days(15), pollster="30-day mean of The New York Times’s listings"
    )
    new = new.assign(dem=(AVERAGE_DECIDED + new.gb_dem_margin) / 2, rep=(AVERAGE_DECIDED - new.gb_dem_margin) / 2)
    return pd.concat([old, new]).assign(
        office="house", race=NATION, sample=AVERAGE_SAMPLE, sample_assumed=True, population="", sponsor="", poll_id=""
    )
