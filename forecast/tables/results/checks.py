"""Hold what was read from a results file against what the sources know: candidates, electorates and winners."""

from collections import defaultdict
from dataclasses import replace

from forecast.elections.apportionment import house_seats
from forecast.elections.nominees import PARTIES, nominees
from forecast.elections.places import is_district, state_of
from forecast.errors import InputError
from forecast.records.results import RaceResult, Results
from forecast.tables.cells import is_yes, whole_number
from forecast.tables.known import Known
from forecast.tables.parties import OTHER, candidate_column, is_fusion_line, nominee_named, resembles_major
from forecast.tables.results.tallies import Candidate, Returns, Tally
from forecast.tables.sheet import Row

MATTERS = 0.05  # of a race's votes; a smaller candidate of unknown party is counted as minor
OVER_FINAL = 1.25  # publishers' totals of one race differ by far less
OVER_LAST_TURNOUT = 1.6  # no state's vote has grown this much between two presidential elections
OVER_MEAN_DISTRICT = 2.5
TOO_FEW = 0.1
OTHER_SHARE_POINTS = 10
FUSION_STATES = ("CT", "NY")
SIDE_WORDS = {"dem": "the Democrat", "rep": "the Republican", OTHER: "another candidate"}


def check_candidates(tally: Tally, known: Known) -> None:
    """Nobody who could change the result may be of unknown party, and the nominees should be this race's."""
    everyone = tally.all_votes
    most = max((each.first or 0 for each in tally.candidates), default=0)
    expected = set(known.candidates.get(tally.race, {}).values()) | set(known.unnamed.get(tally.race, ()))
    lacking = (expected & set(PARTIES) if expected else set(PARTIES)) - {each.side for each in tally.candidates}
    for each in (each for each in tally.candidates if each.side is None and (each.first or 0) > MATTERS * everyone):
        label = each.entries[0].label
        if not (resembles_major(label) or lacking or each.first == most):
            continue
        problem = f"'{label[:60]}' is not a party that Hindsight knows. Write dem, rep or independent."
        if not label:
            problem = (
                f"'{each.name[:60]}' is not a known candidate in {tally.race}, and has no party. Give one in a `party` "
                "column, or delete the row if it is not a candidate's."
            )
        # With no ballot to say that a side is missing, a loser beside a labelled winner is probably an independent.
        if resembles_major(label) or each.first == most or expected or not tally.election.is_congress:
            each.row.fail(problem)
        each.row.sheet.account.doubt("parties", each.row.line, f"{problem} For now it counts as a minor candidate.")
    if unclear := [each for each in tally.candidates if each.side is None]:
        unclear[0].row.sheet.account.remark("Small candidates whose party is blank or unknown count as minor ones.")
    if tally.scattered > most and not any(row["winner"] for row in tally.rows):
        tally.rows[0].fail(f"others have more votes than any candidate in {tally.race}. Add a `winner` column.")
    _check_names(tally, known)
    _check_gaps(tally, known)
    _check_lines(tally)


def _check_lines(tally: Tally) -> None:
    """Rows or columns that may belong to someone else than they seem to."""
    election, (dem, rep) = tally.election, (tally.votes_of(party) or 0 for party in PARTIES)
    for each in tally.candidates:
        nominee = nominee_named(election, each.name)
        if nominee and nominee[1] != nominees(election.year)[nominee[0]] and each.first == dem:
            each.row.fail(f"{nominee[1]} was not on the ballot in {election.year}. Check the file's year.")
        is_lent = not each.name and is_fusion_line(each.entries[0].label) and state_of(tally.race) in FUSION_STATES
        if is_lent and election.is_congress and dem and rep and (each.first or 0) > abs(dem - rep):
            each.row.fail(f"the {each.entries[0].label} line could decide {tally.race}. Give its candidate's name.")
        if is_lent and (each.first or 0) > tally.all_votes / 50:
            problem = f"the {each.entries[0].label} line has no candidate's name, so it counts for neither party."
            each.row.sheet.account.doubt("fusion", each.row.line, problem)
    sides = [each.side for each in tally.candidates if each.name]
    if f"{tally.race}-S" in election.races and min(map(sides.count, PARTIES)) > 1:
        tally.rows[0].fail(f"these seem to be both of {tally.race}'s races. Add a `special` column.")


def _check_gaps(tally: Tally, known: Known) -> None:
    """A missing figure is not zero votes."""
    places: dict[tuple[str, ...], dict[str | None, Row]] = defaultdict(dict)
    for each in tally.candidates:
        for entry in (entry for entry in each.entries if entry.amount is not None and entry.round == tally.rounds[0]):
            places[entry.row["county"], entry.row["county_code"]][each.side] = entry.row
    sides = {side for given in places.values() for side in given}
    for given in places.values():
        for party in (
            party for party in PARTIES if party in sides and party not in given and given.keys() & set(PARTIES)
        ):
            next(iter(given.values())).fail(
                f"this part of {tally.race} has no figure for {SIDE_WORDS[party]}. Give it, even if it is 0."
            )
    if sides and not any(row["winner"] for row in tally.rows) and tally.race not in known.final:
        for party in set(known.candidates.get(tally.race, {}).values()) & set(PARTIES) - sides:
            problem = f"{tally.race} has no figure for {SIDE_WORDS[party]}, whom the sources list. Add it, or a winner."
            tally.rows[0].sheet.account.doubt("gaps", tally.rows[0].line, problem)


def _check_names(tally: Tally, known: Known) -> None:
    def listed(each: Candidate) -> str | None:
        nominee = nominee_named(tally.election, each.name)
        return nominee[0] if nominee else known.side_of(tally.race, each.name)

    majors = [each for each in tally.candidates if each.name and each.side in PARTIES]
    has_names = known.candidates.get(tally.race) if tally.election.is_congress else nominees(tally.election.year)
    account = tally.rows[0].sheet.account
    if majors and has_names and not any(map(listed, majors)) and not known.unnamed.get(tally.race):
        problem = f"'{majors[0].name[:60]}' is not a candidate whom the sources list in {tally.race}. Check the race."
        account.doubt("candidates", majors[0].row.line, problem)
    swapped = [each for each in majors if listed(each) in PARTIES and listed(each) != each.side]
    if len({each.side for each in swapped}) == 2 and not any(listed(each) == each.side for each in majors):
        swapped[0].row.fail(
            f"the sources have '{swapped[0].name[:60]}' as {SIDE_WORDS[listed(swapped[0]) or OTHER]} in {tally.race}, "
            "and the rival in the other party too. Correct the two parties."
        )


def check_columns(returns: Returns, results: Results) -> None:
    """A column that is not read must not look like the votes of someone who won."""
    sheet = returns.sheet
    read = {column.field for column in returns.columns}
    if not (read and results) or returns.in_percent:
        return
    counts = [(result.dem or 0, result.rep or 0) for result in results.values()]
    if not returns.tallies[0].election.is_congress and counts[1:] and all(min(c) == 0 and max(c) < 60 for c in counts):
        sheet.fail("the figures look like electoral votes. Give each state's popular votes, or a `winner` column.")
    for field in (field for field in sheet.others if field not in read):
        if not (column := candidate_column(sheet.headings[field])) or column.kind not in ("", "votes"):
            continue
        rows = [
            (row, whole_number(row[field]) or 0, [whole_number(row[each]) or 0 for each in read]) for row in sheet.rows
        ]
        if rows[1:] and all(value >= sum(votes) and sum(map(bool, votes)) > 1 for _, value, votes in rows):
            continue  # a total of some kind
        for row, value, votes in rows:
            if max(votes) < value <= 3 * sum(votes) and not row["winner"] and len(sheet.rows) == len(returns.tallies):
                row.reject(
                    field,
                    "is more than either party has. If it is an independent's votes, name the column `ind`; if it is "
                    "not votes, remove the column or add a `winner`.",
                )


def checked_results(returns: Returns, results: Results, known: Known) -> Results:
    """Where a race's figures cannot be right, the sources' count stands. With none to stand, that is an error."""
    kept, flipped = {}, []
    for tally in (tally for tally in returns.tallies if tally.race in results):
        result, final = results[tally.race], known.final.get(tally.race)
        row = max(tally.candidates, key=lambda each: each.first or 0).row if tally.candidates else tally.rows[0]
        if final and final.winner == "void":
            for each in tally.rows:
                each.set_aside("for an election that was voided")
        elif problem := _impossible(tally, result, known):
            if not final or len(results) == 1:
                row.fail(f"{problem} Check for a total among its rows, or for a slip in a figure.")
            row.set_aside("with impossible counts", f"{problem} Its rows are left out, and the sources' count stands.")
            for each in tally.rows:
                each.set_aside("with impossible counts")
        else:
            kept[tally.race], doubt = _beside_final(tally.race, result, final)
            if doubt:
                row.sheet.account.doubt("winners", row.line, doubt)
            if final and final.share and result.share and abs(final.share - 50) > 2:
                flipped.append(abs(result.share - (100 - final.share)) < abs(result.share - final.share) / 4)
    if len(flipped) >= 5 and all(flipped):
        returns.sheet.fail("every race is the mirror of the sources' count. Check that dem and rep are not swapped.")
    if results and not kept:
        raise InputError(
            returns.sheet.path, None, f"no race can be used. {' '.join(returns.sheet.account.warnings[:1])}"
        )
    return kept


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
        row = tally.rows[0]
        if (
            is_yes(row["official"]) or (row["unofficial"] and not is_yes(row["unofficial"]))
        ) and not result.is_complete(final):
            return f"{race} is marked official, but has only {result.fraction_of(final):.0%} of the sources' votes."
    elif usual := _usual_votes(tally, known):
        if votes > usual * (OVER_MEAN_DISTRICT if is_district(race) else OVER_LAST_TURNOUT):
            return f"{race} has {votes:,.0f} votes, where about {usual:,.0f} were cast for president last time."
        if votes < TOO_FEW * usual and result.reporting == 100 and result.share is not None:
            problem = f"{race} is fully counted with {votes:,.0f} votes, where about {usual:,.0f} is usual. Check them."
            tally.rows[0].sheet.account.doubt("small counts", tally.rows[0].line, problem)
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
