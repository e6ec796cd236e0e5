"""National and state economic series. Rows are dated on a period's first day and known after its release."""

from pathlib import Path

import pandas as pd

from forecast.data.shapes import days, races, read, tidy
from forecast.elections.places import STATES
from forecast.sources.series import FRED_SERIES, Series
from forecast.sources.store import Files

STATE_INCOME_DELAY_DAYS = 90


def read_economy(files: Files) -> pd.DataFrame:
    fred = pd.concat(
        released(read(files[code], header=0, names=["date", "value"]), series) for code, series in FRED_SERIES.items()
    )
    prices = fred[fred.series == "prices"].set_index("date").value
    return tidy(
        "economy",
        pd.concat(
            [
                fred,
                _real_income(files["state-income"], 53, "state_income_per_head", 12, prices),
                _real_income(files["state-income-quarterly"], 1, "state_income", 3, prices),
            ]
        ),
    )


def released(rows: pd.DataFrame, series: Series) -> pd.DataFrame:
    """Blank periods are dropped, so growth must be taken between dates and never between rows."""
    rows = rows.dropna(subset="value")
    date = pd.to_datetime(rows.date)
    known = date + pd.DateOffset(months=series.months) + days(series.delay_days - 1)
    return pd.DataFrame({"place": series.place, **rows, "series": series.name, "date": date, "known": known})


def _real_income(path: Path, line_code: int, name: str, months: int, prices: pd.Series) -> pd.DataFrame:
    """One line of a Bureau of Economic Analysis table, which has a column per period and is in current dollars."""
    wide = read(path, na_values=["(NA)"], encoding="latin-1")
    periods = [column for column in wide if column[0].isdigit()]
    rows = wide[wide.LineCode == line_code].melt("GeoName", periods, "period", "dollars")
    rows = rows.assign(place=races(rows.GeoName))
    rows = rows[rows.place.isin(STATES)]
    frequency = "Y" if months == 12 else "Q"
    starts = {period: pd.Period(period.replace(":", ""), frequency).start_time for period in periods}
    rows["date"] = rows.period.map(starts)
    rows["value"] = 100 * rows.dollars.astype(float) / rows.date.map(prices.resample(f"{frequency}S").mean())
    return released(rows[["place", "date", "value"]], Series(name, "", months, STATE_INCOME_DELAY_DAYS))
