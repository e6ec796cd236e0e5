"""`results/<election>.csv`: each race's share, and whether its count decides it."""

import re
from collections import defaultdict
from dataclasses import replace
from datetime import date, timedelta
from pathlib import Path
from statistics import fmean

from forecast.elections import Election
from forecast.elections.nominees import PARTIES
from forecast.elections.places import plain, surname
from forecast.records.results import RaceResult, Results
from forecast.tables.account import Account
from forecast.tables.cells import are_fractions, bounded, count, small_number, whole_number
from forecast.tables.contests import Scope
from forecast.tables.dates import Dates
from forecast.tables.headings import heading_words
from forecast.tables.known import Known
from forecast.tables.parties import OTHER, lead_in
from forecast.tables.results.calls import called_in, side_named
from forecast.tables.results.checks import check_candidates, check_columns, checked_results
from forecast.tables.results.parts import is_whole_race
from forecast.tables.results.tallies import LAST_ROUND, Returns, Tally, read_returns
from forecast.tables.sheet import Row, Sheet

COUNT_DAYS = 150  # a count is dated between election day and this much later
CLOSE_POINTS = 1  # a smaller lead may not survive a recount
UNLISTED_VOTES = 0.2  # the most that candidates whom a file leaves out are taken to have, as a part of the whole
PARTIAL = re.compile("partial|counting|in progress|incomplete", re.IGNORECASE)
WITHHELD_CALL = re.compile(r"tbd|uncalled|not called|too (close|early)( to call)?|undecided|pending|recount|run ?off")


def read_results(
    path: Path, election: Election, known: Known | None = None, race: str | None = None
) -> tuple[Results, Account]:
    """`race` is the race or state of a file that names none."""
    sources = known or Known()
    returns = read_returns(path, Scope(election.office, [election.year], lambda _: sources, race))
    sheet = returns.sheet
    day_field = "as_of" if "as_of" in sheet or "election_day" in sheet else "date"
    days = Dates(sheet.rows, {day_field: lambda day: election.day <= day <= election.day + timedelta(COUNT_DAYS)})
    _check_reporting(sheet)
    results = {}
    for tally in returns.tallies:
        check_candidates(tally, sources)
        counted_on: list[date] = [day for row in tally.rows if (day := days.day(row, day_field))]
        result = replace(_result(tally, returns, sources), as_of=max(counted_on, default=None))
        if result.leader or result.share or result.winner:
            results[tally.race] = result
        else:
            for row in tally.rows:
                row.set_aside("with no votes yet")
    check_columns(returns, results)
    return dict(sorted(checked_results(returns, results, sources).items())), sheet.account


def _result(tally: Tally, returns: Returns, known: Known) -> RaceResult:
    winner, reporting = called_in(tally, known), _reporting(tally)
    if not tally.candidates or (len(returns.columns) == 1 and returns.in_percent):
        share = _lone_share(tally, known)
        counted = RaceResult(share)
        standings = [] if share is None else sorted([(share, "dem"), (100 - share, "rep")], reverse=True)
    else:
        counted, standings = _first_count(tally, returns.in_percent), _standings(tally)
    result = replace(counted, winner=winner, reporting=reporting)
    if not standings:
        return replace(result, winner=winner or _unopposed(tally))
    lead = standings[0][1] if standings[1:] == [] or standings[0][0] > standings[1][0] else None
    result = replace(
        result,
        lead=lead if lead != result.leader else None,
        may_go_on=_may_go_on(tally, returns, standings),
    )
    withheld = any(WITHHELD_CALL.fullmatch(plain(row["winner"])) for row in tally.rows)
    if reporting == 100 and not (winner or withheld or result.may_go_on or _is_close(tally, standings)):
        return replace(result, winner=result.leader)
    return result


def _unopposed(tally: Tally) -> str | None:
    """MIT gives one vote, none or minus one to a name that was left off the ballot."""
    row = tally.rows[0]
    is_marked = row["votes"] in ("1", "-1") or (row["votes"] == "0" and "mode" in row)
    return tally.candidates[0].side if is_marked and len(tally.candidates) == 1 else None


def _first_count(tally: Tally, in_percent: bool) -> RaceResult:
    """A share is of the first count, with a party's candidates added together."""
    if tally.rounds[0] >= LAST_ROUND:
        return RaceResult(None)
    dem, rep = map(tally.votes_of, PARTIES)
    if (dem is None) != (rep is None) and (dem or rep) and not tally.election.is_congress:
        absent = "Democrat" if dem is None else "Republican"
        tally.rows[0].fail(
            f"{tally.race} has no figure for the {absent}. Add it, or check the party's or name's spelling."
        )
    dem, rep = dem or 0, rep or 0
    if in_percent and dem + rep > 101:
        tally.rows[0].fail(f"{tally.race}'s percentages add up to {dem + rep:g}. Give all rows in percent or in votes.")
    contested = dem + rep and ((dem and rep) or not tally.election.is_congress)
    share = 100 * dem / (dem + rep) if contested else None
    if in_percent or dem + rep <= 1:
        return RaceResult(share)
    return RaceResult(share, dem=dem, rep=rep, total=tally.all_votes if tally.all_votes > dem + rep else None)


def _lone_share(tally: Tally, known: Known) -> float | None:
    """From a column that has only the Democratic share, or only the lead."""
    row = tally.rows[0]
    if not (tally.candidates or row["margin"]):
        return None
    if tally.rows[1:]:
        tally.rows[1].fail(f"{tally.race} is given twice, here and on line {row.line}. Delete one of the rows.")
    if tally.candidates:
        field = tally.candidates[0].entries[0].field
        if re.search(r"pct|percent", words := heading_words(row.sheet.headings[field])) and not re.search(
            "two|2", words
        ):
            row.reject(field, "may be of all votes or of two parties'. Add a `rep` column, or name this one dem_share.")
        return tally.candidates[0].first
    if lead := lead_in(row["margin"]):
        side = side_named(lead[0], tally, known)
        if side not in PARTIES:
            row.reject("margin", "does not say which party leads. Write it like D+4 or R+4.")
        return 50 + (lead[1] if side == "dem" else -lead[1]) / 2
    if not plain(row.sheet.headings["margin"]).startswith("d"):
        row.reject("margin", "does not say who leads. Write it like D+4, or name the column dem_margin.")
    if are_fractions(each["margin"] for each in row.sheet.rows):
        row.reject("margin", "could be a fraction or points. Write it like D+4.")
    return 50 + (small_number(row, "margin", -100) or 0) / 2


def _standings(tally: Tally) -> list[tuple[float, str]]:
    """Each person's votes and side in the latest round that has any, the leader first."""
    is_later = any(each.last for each in tally.candidates)
    people: dict[tuple[str, str], float] = defaultdict(float)
    for each in tally.candidates:
        people[surname(each.name) or each.entries[0].label, each.side or OTHER] += (
            each.last if is_later else each.first
        ) or 0
    standings = sorted(((votes, side) for (_, side), votes in people.items() if votes), reverse=True)
    return [] if standings == [(1, tally.candidates[0].side)] else standings


def _is_close(tally: Tally, standings: list[tuple[float, str]]) -> bool:
    (votes, side), everyone = standings[0], sum(votes for votes, _ in standings) + tally.scattered
    rival = next((votes for votes, other in standings if other != side), 0)
    return 100 * (votes - rival) / everyone < CLOSE_POINTS


def _may_go_on(tally: Tally, returns: Returns, standings: list[tuple[float, str]]) -> bool:
    """Whether a runoff or another round could follow, as far as the file shows."""
    if not tally.election.has_later_round(tally.race):
        return False
    listed = sum(votes for votes, _ in standings)
    if tally.rounds[-1:] >= [LAST_ROUND] or any(each.last for each in tally.candidates):
        return 2 * standings[0][0] <= listed
    lists_everyone = len(returns.columns or tally.candidates) > 2 or tally.scattered
    everyone = listed + tally.scattered if lists_everyone else listed / (1 - UNLISTED_VOTES)
    if returns.in_percent and listed < 99.9:
        everyone = 100
    elif not returns.columns and (percents := [bounded(row["percent"]) or 0 for row in tally.rows if row["percent"]]):
        return max(percents) <= (0.5 if sum(percents) < 2 else 50) or 2 * standings[0][0] <= listed
    elif returns.columns and all(total := [whole_number(row["votes"]) for row in tally.rows]) and len(total) == 1:
        everyone = max(listed, total[0] or 0)
    return 2 * standings[0][0] <= everyone


def _reporting(tally: Tally) -> float | None:
    """The whole race's, or else the mean of its parts'. A part with no figures has counted nothing."""
    whole = [_percent_counted(row) for row in tally.rows if row["reporting"] and is_whole_race(tally.race, row)]
    if whole:
        return min(whole)
    counted = {entry.row.line for each in tally.candidates for entry in each.entries if entry.amount is not None}
    parts: dict[tuple[str, ...], list[float | None]] = defaultdict(list)
    for row in tally.rows:
        is_empty = row.line not in counted and not is_whole_race(tally.race, row)
        percent = _percent_counted(row) if row["reporting"] else 0 if is_empty else None
        parts[row["county"], row["county_code"]].append(percent)
    said = any(row["reporting"] for row in tally.rows)
    known = [
        max(given) if (given := [p for p in own if p is not None]) and (said or None not in own) else None
        for own in parts.values()
    ]
    if not said and (partial := [row for row in tally.rows if PARTIAL.search(row["status"])]):
        partial[0].reject(
            "status", "says that the count is partial. Add a `reporting` column with the percent counted."
        )
    if all(percent is None for percent in known):
        return None
    return fmean((0 if said else 100) if percent is None else percent for percent in known)


def _percent_counted(row: Row) -> float:
    text = re.sub(r"(?i) ?(\+|in|reporting|counted)$|^est\.? ", "", row["reporting"])
    done: float
    if precincts := re.fullmatch(r"([\d,]+) ?(?:/|of) ?([\d,]+)", text):
        done, every = (whole_number(part) or 0 for part in precincts.groups())
    elif (
        row["precincts"]
        and re.fullmatch("precincts (reporting|reported|in)", plain(row.sheet.headings["reporting"]))
        and "%" not in row.sheet.headings["reporting"] + text
    ):
        done, every = count(row, "reporting") or 0, count(row, "precincts") or 0
    else:
        percent = bounded(text)
        done, every = -1 if percent is None else percent, 100
    if not 0 <= done <= every or not every:
        row.reject("reporting", "is not a percent counted. Write it like 95%.")
    return done if every == 100 else 100 * done / every


def _check_reporting(sheet: Sheet) -> None:
    given = [row for row in sheet.rows if bounded(row["reporting"]) and not row["precincts"]]
    if given and are_fractions(row["reporting"] for row in given):
        given[0].reject("reporting", "could be a fraction or a percent. Write it with a % sign, such as 95%.")
