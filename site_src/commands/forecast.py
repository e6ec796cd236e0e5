"""`forecast`: one election, computed afresh, as CSV."""

from argparse import Namespace

from forecast.elections import Election
from site_src.cache.workspace import Workspace
from site_src.forecasts.downloads import FORECAST_COLUMNS, forecast_rows, to_csv
from site_src.forecasts.forecaster import Forecaster
from site_src.project.progress import progress
from site_src.project.report import Report, say


def run(options: Namespace) -> int:
    forecaster, election = Forecaster(Workspace(options.content, Report())), Election.parse(options.election)
    with progress(f"forecasting {election}"):
        forecast = forecaster.forecast(election, options.model, options.as_of)
    forecaster.sources.note_edition()
    say(
        f"{election}, {options.model}, as of "
        f"{forecast.as_of}{' (a backtest)' if forecaster.counts.results(election) or election.is_held else ''}"
    )
    print(to_csv(FORECAST_COLUMNS, forecast_rows(forecast)), end="")
    return 0
