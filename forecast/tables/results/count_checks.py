"""Hold the figures of a results file against what the sources know: electorates, final counts and winners."""

from dataclasses import replace

from forecast.elections.apportionment import house_seats
from forecast.elections.places import is_district, state_of
from forecast.errors import InputError
from forecast.records.results import RaceResult, Results
from forecast.tables.candidate_headings import UNSAID, VOTES, candidate_heading
from forecast.tables.cells import is_yes, whole_number
from forecast.tables.known import Known
from forecast.tables.parties import OTHER, SIDE_WORDS
from forecast.tables.results.tallies import Returns, Tally
from forecast.tables.sheet import Row

OVER_FINAL = 1.25  # publishers' totals of one race differ by far less
OVER_LAST_TURNOUT = 1.6  # no state's vote has grown this much between two presidential elections
OVER_MEAN_DISTRICT = 2.5
TOO_FEW = 0.1
OTHER_SHARE_POINTS = 10


def check_columns(returns: Returns, results: Results) -> None:
    """The candidates' columns should hold popular votes, and no other column those of someone who won."""
    sheet, read = returns.sheet, {column.field for column in returns.columns}
    if not (read and results) or returns.in_percent:
        return
    counts = [(result.dem or 0, result.rep or 0) for result in results.values()]
    all_or_nothing = len(counts) > 1 and all(min(pair) == 0 and max(pair) < 60 for pair in counts)
    if all_or_nothing and returns.tallies[0].election.rules.has_electors:
        sheet.fail("the figures look like electoral votes. Give each state's popular votes, or a `winner` column.")
    if len(sheet.rows) != len(returns.tallies):
        return
    for field in sheet.others:
        heading = candidate_heading(sheet.headings[field])
        if field not in read and heading and heading.kind in (UNSAID, VOTES):
            _check_unread_column(sheet.rows, field, read)


def _check_unread_column(rows: list[Row], field: str, read: set[str]) -> None:
    figures = [(row, whole_number(row[field]) or 0, [whole_number(row[each]) or 0 for each in read]) for row in rows]
    if len(rows) > 1 and all(value >= sum(votes) and sum(map(bool, votes)) > 1 for _, value, votes in figures):
        return  # a total of some kind
    for row, value, votes in figures:
        if max(votes) < value <= 3 * sum(votes) and not row["winner"]:
            row.reject(
                field,
                "is more than either party has. If it is an independent's votes, name the column `ind`; if it is "
                "not votes, remove the column or add a `winner`.",
            )


def checked_results(returns: Returns, results: Results, known: Known) -> Results:
    """Where a race's figures cannot be right, the sources' count stands. With none to stand, that is an error."""
    sheet, kept = returns.sheet, {}
    for tally in (tally for tally in returns.tallies if tally.race in results):
        result, final = results[tally.race], known.final.get(tally.race)
        row = max(tally.candidates, key=lambda each: each.first or 0).row if tally.candidates else tally.rows[0]
        if final and final.winner == "void":
            tally.set_aside("for an election that was voided")
        elif problem := _impossible(tally, result, known):
            if not final or len(results) == 1:
                row.fail(f"{problem} Check for a total among its rows, or for a slip in a figure.")
            row.set_aside("with impossible counts", f"{problem} Its rows are left out, and the sources' count stands.")
            tally.set_aside("with impossible counts")
        else:
            kept[tally.race], doubt = _beside_final(tally.race, result, final)
            if doubt:
                row.doubt("winners", doubt)
    if _is_mirror(kept, known.final):
        sheet.fail("every race is the mirror of the sources' count. Check that dem and rep are not swapped.")
    if results and not kept:
        raise InputError(sheet.path, None, f"no race can be used. {' '.join(sheet.account.warnings[:1])}")
    return kept


def _is_mirror(results: Results, finals: Results) -> bool:
    flipped = []
    for race in results.keys() & finals.keys():
        share, final = results[race].share, finals[race].share
        if share and final and abs(final - 50) > 2:
            flipped.append(abs(share - (100 - final)) < abs(share - final) / 4)
    return len(flipped) >= 5 and all(flipped)


def _is_official(row: Row) -> bool:
    return bool(is_yes(row["official"]) or (row["unofficial"] and not is_yes(row["unofficial"])))


def _usual_votes(tally: Tally, known: Known) -> float | None:
    state = state_of(tally.race)
    votes = known.state_votes.get(state)
    return votes and votes / (house_seats(tally.election.year)[state] if is_district(tally.race) else 1)


def _impossible(tally: Tally, result: RaceResult, known: Known) -> str | None:
    race, final, votes = tally.race, known.final.get(tally.race), result.votes
    if not votes:
        return None
    if final and final.total and (final.votes or 0) > 1:
        if votes > OVER_FINAL * final.total:
            return f"{race} has {votes:,.0f} votes for the two parties, but only {final.total:,.0f} were cast in all."
        if _is_official(tally.rows[0]) and not result.is_complete(final):
            return f"{race} is marked official, but has only {result.fraction_of(final):.0%} of the sources' votes."
    elif usual := _usual_votes(tally, known):
        if votes > usual * (OVER_MEAN_DISTRICT if is_district(race) else OVER_LAST_TURNOUT):
            return f"{race} has {votes:,.0f} votes, where about {usual:,.0f} were cast for president last time."
        if votes < TOO_FEW * usual and result.reporting == 100 and result.share is not None:
            problem = f"{race} is fully counted with {votes:,.0f} votes, where about {usual:,.0f} is usual. Check them."
            tally.rows[0].doubt("small counts", problem)
    return None


def _beside_final(race: str, result: RaceResult, final: RaceResult | None) -> tuple[RaceResult, str]:
    """The result to keep, and a warning if it contradicts the sources. An unfinished count contradicts nothing."""
    if not final or not (result.winner or result.is_complete(final)):
        return result, ""
    if result.may_go_on and not result.winner:
        return replace(result, winner=final.winner), ""  # the later round's, which the file lacks
    if (winner := result.winner or result.leader) and winner != final.winner:
        return result, (
            f"this makes {SIDE_WORDS[winner]} win {race}, which the sources give to "
            f"{SIDE_WORDS[final.winner or OTHER]}. Yours is used; check its figures and parties."
        )
    if result.share and final.share and abs(result.share - final.share) > OTHER_SHARE_POINTS:
        return result, f"{race}'s share is {result.share:.1f}, and the sources' is {final.share:.1f}. Yours is used."
    return result, ""
