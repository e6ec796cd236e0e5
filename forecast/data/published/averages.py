"""Published poll averages since 1968. They teach a model about years that left no raw polls."""

import pandas as pd

from forecast.data.shapes import races, read, tidy
from forecast.elections.places import NATION
from forecast.sources.store import Files

RECENT_NOMINEES = {"Joseph R. Biden Jr.": "dem", "Biden": "dem", "Harris": "dem", "Donald Trump": "rep", "Trump": "rep"}


def read_averages(files: Files) -> pd.DataFrame:
    states = read(files["averages-states"]).rename(columns={"poll_date": "date", "avg_poll": "percent"})
    nation = read(files["averages-nation"]).rename(columns={"poll_date": "date", "poll_support": "percent"})
    nation = nation[nation.year < 2020].assign(state=NATION)  # the recent file runs to election day
    recent = read(files["averages-2020"])
    recent = recent.assign(
        year=recent.cycle,
        party=recent.candidate.map(RECENT_NOMINEES),
        percent=recent.pct_trend_adjusted.fillna(recent.pct_estimate),
    )
    rows = pd.concat([states, nation, recent], ignore_index=True).dropna(subset=["date", "party"])
    rows = rows.assign(race=races(rows.state), date=pd.to_datetime(rows.date), party=rows.party.str[:3].str.lower())
    table = rows.pivot_table("percent", ["year", "race", "date"], "party").dropna(subset=["dem", "rep"]).reset_index()
    return tidy("averages", table.assign(known=table.date))
