"""The numbers behind a chart, which its Data link gives."""

from collections.abc import Iterable, Sequence

from site_src.charts.marks import Data, Plot, StateMap
from site_src.forecasts.shown import ShownForecast

FORECAST_COLUMNS = ("race", "dem_share", "ind_share", "dem_win_prob", "rep_win_prob", "ind_win_prob", "lo", "hi")


def data(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> Data:
    """A column with nothing in it is dropped. Numbers become plain ones, which are quick to hash."""
    cells = [[round(float(cell), 5) if isinstance(cell, float) else cell for cell in row] for row in rows]
    kept = [index for index in range(len(columns)) if any(row[index] is not None for row in cells)]
    return Data([columns[index] for index in kept], [[row[index] for index in kept] for row in cells])


def with_data[C: Plot | StateMap](charts: Sequence[C], numbers: Data) -> list[C]:
    """Only the last of a figure's charts is offered."""
    return [*charts[:-1], charts[-1]._replace(data=numbers)]  # type: ignore[list-item]


def forecast_data(shown: ShownForecast, races: Iterable[str] | None = None) -> Data:
    forecast, rows = shown.forecast, []
    for race in forecast.races if races is None else races:
        entry, votes = forecast.races[race], forecast.seats.get(race) if shown.office.has_electors else None
        odds = [entry.odds.get(side) for side in ("dem", "rep", "other")]
        rows.append([race, entry.share, entry.other_share, *odds, *(entry.interval or (None, None)), votes])
    return data((*FORECAST_COLUMNS, "electoral_votes"), rows)


def seat_odds_data(shown: ShownForecast, chances: Sequence[float]) -> Data:
    columns = (f"dem_{shown.office.words.unit.replace(' ', '_')}", "probability")
    return data(columns, ([seats, chance] for seats, chance in enumerate(chances) if chance))


def result_data(shown: ShownForecast) -> Data:
    results = shown.scorecard.results.items()
    return data(
        ("race", "dem_share", "winner", "provisional"),
        ([race, result.share, result.winner, result.provisional] for race, result in results),
    )


def error_data(shown: ShownForecast, races: Iterable[str], **more: dict[str, float] | dict[str, str]) -> Data:
    """Each of `more` is a further column, by race."""
    rows = map(shown.scorecard.rows.__getitem__, races)
    return data(
        ("race", "predicted", "actual", "error", *more),
        (
            [row.race, row.predicted.share, row.actual.share, row.error, *(by.get(row.race) for by in more.values())]
            for row in rows
        ),
    )
