"""`forecast`: one election, computed afresh, as CSV."""

from argparse import Namespace

from forecast.elections import LAST_HELD_YEAR, Election
from site_src.forecasts.desk import Desk
from site_src.forecasts.downloads import FORECAST_COLUMNS, forecast_rows, to_csv
from site_src.project.progress import progress
from site_src.project.report import Report, say


def run(options: Namespace) -> int:
    desk, election = Desk(options.content, Report()), Election.parse(options.election)
    with progress(f"forecasting {election}"):
        forecast = desk.computed(election, options.model, options.as_of)
    desk.note_edition()
    say(
        f"{election}, {options.model}, as of "
        f"{forecast.as_of}{' (a backtest)' if desk.results(election) or election.year <= LAST_HELD_YEAR else ''}"
    )
    print(to_csv(FORECAST_COLUMNS, forecast_rows(forecast)), end="")
    return 0
