"""Other forecasters' final presidential forecasts, from their pinned files."""

import json

import pandas as pd

from forecast.elections import president
from forecast.peers import FLAGSHIP
from forecast.readers.tidy import races, read, two_party
from forecast.records import Forecast, RaceForecast
from forecast.sources.store import Files


def read_peers(files: Files) -> dict[str, Forecast]:
    """By the name of the source that each came from."""
    tables = {
        "538-2020": (FLAGSHIP, 2020, _fivethirtyeight_2020(files)),
        "economist-2020": ("The Economist", 2020, _economist_2020(files)),
        "538-2024": (FLAGSHIP, 2024, _fivethirtyeight_2024(files)),
        "rieke-2024": ("Mark Rieke", 2024, _rieke_2024(files)),
        "24cast-2024": ("24cast", 2024, _24cast_2024(files)),
    }
    return {
        source: Forecast(
            election=president(year),
            model=name,
            as_of=None,
            races={
                race: RaceForecast(row.share, row.odds)
                for race, row in zip(races(table.place), table.itertuples(), strict=True)
                if race in president(year).races
            },
            seats={},
            origin="imported",
        )
        for source, (name, year, table) in tables.items()
    }


def market_forecast(prices: pd.DataFrame) -> Forecast:
    """The last betting prices, as a forecast with odds and no shares."""
    odds = {race: RaceForecast(None, price) for race, price in prices.groupby("race").odds.last().items()}
    return Forecast(president(prices.year.max()), "Polymarket’s prices", None, odds, {}, origin="imported")


def _fivethirtyeight_2020(files: Files) -> pd.DataFrame:
    rows = read(files["538-2020"], "modeldate", "state", "winstate_chal", "voteshare_chal", "voteshare_inc")
    rows = rows[rows.modeldate == "11/3/2020"]
    share = two_party(rows.voteshare_chal, rows.voteshare_inc)  # Biden was the challenger
    return pd.DataFrame({"place": rows.state, "share": share, "odds": rows.winstate_chal})


def _economist_2020(files: Files) -> pd.DataFrame:
    rows = read(files["economist-2020"])
    return pd.DataFrame({"place": rows.state, "share": 100 * rows.projected_vote_mean, "odds": rows.projected_win_prob})


def _fivethirtyeight_2024(files: Files) -> pd.DataFrame:
    rows = pd.DataFrame(
        {
            "place": race["latest"]["state"],
            "odds": race["latest"]["latest"]["dem"] / 100,
            **{party: race["timeseries"][0][party]["median"] for party in ("dem", "rep")},
        }
        for race in json.loads(files["538-2024"].read_bytes())
    )
    return rows.assign(share=two_party(rows.dem, rows.rep))


def _rieke_2024(files: Files) -> pd.DataFrame:
    rows = read(files["rieke-2024"]).merge(read(files["rieke-2024-odds"]), on=["state", "run_date"])
    rows = rows[rows.run_date == rows.run_date.max()].drop_duplicates("state")
    return pd.DataFrame({"place": rows.state, "share": 100 * rows.theta, "odds": rows.p_win})


def _24cast_2024(files: Files) -> pd.DataFrame:
    rows = read(files["24cast-2024"])
    rows = rows[(rows.office_type == "President") & rows.weird.isna()]
    place = rows.state + " " + rows.district.astype(str)
    return pd.DataFrame({"place": place, "share": 50 + rows.median_margin / 2, "odds": rows.democrat_winning_num / 1e5})
