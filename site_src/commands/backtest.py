"""`backtest`: every past election, each from earlier data alone, as CSV."""

from argparse import Namespace

from forecast.elections import OFFICES, all_elections
from forecast.errors import HindsightError, suggest
from site_src.desk import Desk
from site_src.downloads import FORECAST_COLUMNS, forecast_rows, to_csv
from site_src.report import Report, progress


def run(options: Namespace) -> int:
    office = options.office and options.office.lower()
    if office and office not in OFFICES:
        raise HindsightError(
            f"'{options.office}' is not an office that Hindsight forecasts. {suggest(office, OFFICES)}"
        )
    desk = Desk(options.content, Report())
    desk.note_edition()
    past = [election for election in desk.computable if office in (None, election.office) and desk.results(election)]
    covered = [election for election in past if desk.model(options.model).covers(election)]
    if not covered:
        elections = [election for election in all_elections() if office in (None, election.office)]
        desk.computed(elections[0], options.model)  # says why not
    past = covered
    forecasts = [desk.computed(election, options.model) for election in progress(past, len(past), "backtesting")]
    print(to_csv(FORECAST_COLUMNS, (row for forecast in forecasts for row in forecast_rows(forecast))), end="")
    return 0
