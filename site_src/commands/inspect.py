"""`inspect`: how one table is read, column by column and row by row."""

from argparse import Namespace
from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby
from pathlib import Path

from forecast.data.additions import Additions, read_data
from forecast.elections import Election
from forecast.errors import InputError
from forecast.records.declarations import NOBODY, UNNAMED
from forecast.records.results import combine
from forecast.tables.account import Account
from forecast.tables.apportionment import census_in_name, read_apportionment
from forecast.tables.candidates.reader import read_candidates
from forecast.tables.districts import read_districts
from forecast.tables.folder import election_of, race_in_name
from forecast.tables.forecasts.draw_columns import holds_draws, is_named_as_draws
from forecast.tables.kinds import FOLDERS, kind_of
from forecast.tables.polls.reader import read_polls
from forecast.tables.results.reader import read_results
from site_src.cache.workspace import Workspace
from site_src.forecasts.archive import Archive
from site_src.forecasts.author_files import imported_forecast
from site_src.forecasts.forecaster import Forecaster
from site_src.forecasts.imports import import_name
from site_src.project.report import Report, printable
from site_src.project.urls import slug
from site_src.project.words import count_status, counted

Table = list[list[str]]  # headings, then rows
MOST_RUNS, MOST_ROWS = 12, 500


def run(options: Namespace) -> int:
    forecaster, path = Forecaster(Workspace(options.content, Report())), options.file
    kind = options.kind or ("forecast" if _holds_draws(path, options.election) else kind_of(path))
    if kind == "data":
        title, account, table = "data", read_data(path, Additions(), forecaster.sources.series), Table()
    elif kind == "districts" and (census := census_in_name(path)):
        seats, account = read_apportionment(path)
        title, table = (
            f"seats after the {census} census",
            [["state", "seats"], *([state, str(n)] for state, n in seats.items())],
        )
    else:
        election = _election(path, options.election)
        title, (account, table) = f"{kind} of {election}", READERS[kind](forecaster, path, election)
    print(printable("\n".join([f"{path}: {title}", *_lines(account), *[""] * bool(table), *_aligned(table)])))
    for warning in account.all_warnings:
        forecaster.workspace.report.warn(warning)
    return 0


def _holds_draws(path: Path, election: str | None) -> bool:
    """Asked first, since they may be larger than any other table."""
    with suppress(InputError):
        if path.resolve().parent.name not in FOLDERS.keys() - {"forecasts"}:
            return is_named_as_draws(path) or holds_draws(path, _election(path, election))
    return False


def _election(path: Path, given: str | None) -> Election:
    if given:
        return Election.parse(given)
    try:
        return election_of(path)
    except InputError:
        raise InputError(
            path, None, "its name does not start with an election. Add --election, as in --election senate-2026."
        ) from None


def _results(forecaster: Forecaster, path: Path, election: Election) -> tuple[Account, Table]:
    known = forecaster.inputs.known(election)
    supplied, account = read_results(path, election, known, race_in_name(path))
    table = [["race", "dem", "rep", "dem_share", "winner", "count"]]
    for race, result in combine(known.final, supplied).items():
        if race in supplied:
            votes = ["" if each is None else f"{each:,.0f}" for each in (result.dem, result.rep)]
            share = "" if result.share is None else f"{result.share:.2f}"
            table.append([race, *votes, share, result.winner or "", count_status(result) or "final"])
    return account, table


def _polls(forecaster: Forecaster, path: Path, election: Election) -> tuple[Account, Table]:
    polls, account = read_polls(path, election, forecaster.inputs.known(election), race_in_name(path))
    account.remark(f"It has {counted(len({(poll['poll'], poll['race']) for poll in polls}), 'poll')}.")
    fields: tuple[str, ...] = ("race", "end", "pollster", "sample", "population", "dem", "rep")
    fields += ("ind",) * any(poll["ind"] for poll in polls)
    rows = [[f"{poll[f]:g}" if isinstance(poll[f], float) else str(poll[f] or "") for f in fields] for poll in polls]
    return account, [list(fields), *reversed(rows)]


def _forecast(forecaster: Forecaster, path: Path, election: Election) -> tuple[Account, Table]:
    forecast, account = imported_forecast(Archive(forecaster).imports, path, election, slug(import_name(path)))
    table = [["race", "dem_share", "dem_win_prob", "lo", "hi"]]
    for race, entry in forecast.races.items():
        figures = (entry.share, entry.win_prob, *(entry.interval or (None, None)))
        table.append([race, *("" if figure is None else f"{figure:g}" for figure in figures)])
    return account, table


def _candidates(forecaster: Forecaster, path: Path, election: Election) -> tuple[Account, Table]:
    candidates, account = read_candidates(path, election, election.races_with((), forecaster.inputs.declared.censuses))
    table = [["race", "side", "candidate", "incumbent", "since"]]
    for each in candidates:
        name = {UNNAMED: "(not yet known)", NOBODY: "(none)"}.get(each.name, each.name)
        incumbent = {True: "yes", False: "no", None: "by name"}[each.incumbent]
        table.append([each.race, each.side, name, incumbent, str(each.since)])
    return account, table


def _districts(forecaster: Forecaster, path: Path, election: Election) -> tuple[Account, Table]:
    districts, account = read_districts(path, election, forecaster.inputs.known(election))
    rows = ([each.race, str(each.pres_year), f"{each.share:.2f}", str(each.since)] for each in districts)
    return account, [["race", "president", "dem_share", "since"], *rows]


READERS = {
    "results": _results,
    "polls": _polls,
    "forecast": _forecast,
    "candidates": _candidates,
    "districts": _districts,
}


def _lines(account: Account) -> Iterator[str]:
    sheet = f" of the sheet '{account.sheet}'" if account.sheet else ""
    yield f"heading row: line {account.heading_line}{sheet}"
    yield "\ncolumns:"
    yield from (f"  {line}" for line in _aligned([[name or "(blank)", meaning] for name, meaning in account.columns]))
    yield f"\nrows used: {account.used:,}"
    yield f"rows set aside: {len(account.rules):,}"
    for rule, lines in account.set_aside.items():
        yield f"  {len(lines):,} {rule}: {'lines' if lines[1:] else 'line'} {_runs(lines)}"
    yield from account.remarks


def _runs(lines: list[int]) -> str:
    runs = [[line for _, line in run] for _, run in groupby(enumerate(lines), lambda each: each[1] - each[0])]
    shown = [f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs[:MOST_RUNS]]
    return ", ".join(shown) + " and more" * (len(runs) > MOST_RUNS)


def _aligned(table: Table) -> Iterator[str]:
    rows = [[cell[:60] for cell in row] for row in table[: MOST_ROWS + 1]]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    yield from ("  ".join(map(str.ljust, row, widths, strict=True)).rstrip() for row in rows)
    if len(table) > len(rows):
        yield f"and {len(table) - len(rows):,} more"
