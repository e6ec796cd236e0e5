"""Campaign contributions and betting prices."""

import pandas as pd

from forecast.data.shapes import calendar, read, tidy
from forecast.elections.places import STATES
from forecast.sources.store import Files


def read_money(files: Files) -> pd.DataFrame:
    rows = read(files["contributions"]).rename(columns={"election_year": "year", "contribution_state": "state"})
    rows = rows[rows.state.isin(STATES)].assign(party=rows.party.str[:3].str.lower())
    table = rows.pivot_table("contribution_receipt_amount", ["year", "state"], "party", "sum").reset_index()
    return tidy("money", table.assign(known=calendar(table.year, "eve")))  # the totals carry no date


def read_markets(files: Files) -> pd.DataFrame:
    """The Democrat's odds. The two prices need not sum to one, and the columns' order differs by state."""
    rows = pd.concat(read(files[f"market-{state}"]).assign(race=state) for state in STATES if state != "DC")
    dem, rep = rows["Kamala Harris"], rows["Donald Trump"]
    rows = rows.assign(
        year=2024, odds=dem / (dem + rep), date=pd.to_datetime(rows["Date (UTC)"].str[:10], format="%m-%d-%Y")
    )
    rows = rows.dropna(subset="odds").drop_duplicates(["race", "date"], keep="last")
    return tidy("markets", rows.assign(known=rows.date))
