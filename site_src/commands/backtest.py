"""`backtest`: every past election, each from earlier data alone, as CSV."""

from argparse import Namespace
from functools import partial

from forecast.elections import Election, all_elections
from forecast.elections.offices import OFFICES
from forecast.errors import HindsightError, suggest
from forecast.records.forecast import Forecast
from site_src.build.workers import Workers
from site_src.forecasts.desk import Desk
from site_src.forecasts.downloads import FORECAST_COLUMNS, forecast_rows, to_csv
from site_src.project.report import Report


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
    for name in OFFICES if desk.files and not office else ():
        if lacked := desk.stock.lacked_by(Election(name, 0)):
            desk.report.note(f"the {name} is left out: it {desk.stock.asking_for(lacked, 'elections')}")
    # By office, since one's backtests share their fits.
    offices = [[election for election in covered if election.office == name] for name in OFFICES]
    with Workers(desk, partial(Desk, options.content, Report(silent=True))) as workers:
        made = workers.map("backtesting", partial(_backtests, options.model), [some for some in offices if some])
    forecasts = [forecast for some in made for forecast in some]
    print(to_csv(FORECAST_COLUMNS, (row for forecast in forecasts for row in forecast_rows(forecast))), end="")
    return 0


def _backtests(model: str, desk: Desk, elections: list[Election]) -> list[Forecast]:
    return [desk.computed(election, model) for election in elections]
