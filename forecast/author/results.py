"""`results/<election>.csv`: a row per race or per candidate, in votes or percentages."""

import re
from collections import defaultdict
from datetime import date, timedelta
from pathlib import Path
from typing import NamedTuple

from forecast.author.cells import count, dates, decimal, small_number
from forecast.author.sheet import Fields, Row, Sheet, read_sheet
from forecast.author.vocabulary import (
    CANDIDATE_FIELDS,
    PERCENT,
    PLACE_FIELDS,
    VOTES,
    is_outside,
    is_total,
    nominee_named,
    party_headings,
    party_of,
    race_of,
    rows_for,
    unknown_race,
)
from forecast.congress.rules import SIDES
from forecast.elections import Election
from forecast.places import NATION, plain, state_of, surname
from forecast.results import RaceResult, Results
from forecast.tickets import PARTIES

EXPECTED = "columns for race, dem and rep, or for race, party or candidate, and votes"
NOT_CALLED = {"", "tbd", "uncalled", "not called", "too close to call", "too early to call", "no", "n", "false", "0"}
YES = {"true", "yes", "y", "1", "x", "w", "won", "winner"}
NOT_PEOPLE = re.compile(r"(?i)\b(ballots?|blanks?|void|(under|over) ?votes?)\b")
COUNT_DAYS = 150  # a count is dated between election day and this much later


class Line(NamedTuple):
    """One candidate's votes on one ballot line, in a race or in one part of it."""

    row: Row
    field: str
    side: str  # dem, rep, or another candidate's name


def read_results(path: Path, election: Election) -> Results:
    sheet = rows_for(read_sheet(path, _fields(election), _enough, EXPECTED), election)
    amounts = [field for field in PARTIES if field in sheet] or ["votes"]
    by_race: dict[str, list[Row]] = defaultdict(list)
    for row in sheet.rows:
        race = race_of(row, election)
        if race and race != NATION:
            by_race[race].append(row)
        elif not (race or is_outside(row["race"]) or _is_national(sheet, row)) and any(row[f] for f in amounts):
            row.fail(unknown_race(row, election))

    sheet = Sheet(path, sheet.headings, [row for rows in by_race.values() for row in rows])
    counted_on = dates(sheet, {"as_of": lambda day: election.day <= day <= election.day + timedelta(COUNT_DAYS)})
    days = {row.line: found["as_of"] for row, found in zip(sheet.rows, counted_on, strict=True) if found}
    _check_reporting(sheet)
    in_percent = _in_percent(sheet, amounts, by_race)
    results = {race: _race_result(election, race, rows, in_percent, days) for race, rows in by_race.items()}
    return {race: result for race, result in sorted(results.items()) if result.leader or result.share or result.winner}


def _fields(election: Election) -> Fields:
    return {
        **PLACE_FIELDS,
        **CANDIDATE_FIELDS,
        **{party: [party_headings(election, party, kind) for kind in (VOTES, "", PERCENT)] for party in PARTIES},
        "votes": [
            "candidate ?votes|general results",
            "votes|vote|vote count|popular vote",
            "total votes|count",
            f"({PERCENT})|votes? pct|general pct",
        ],
        "part": ["precinct", "(county|town|parish) fips", "county|county name|town|parish"],
        "mode": ["mode|vote type"],
        "write_in": ["write ?in"],
        "winner": ["winner|called|call|called for|won"],
        "reporting": [
            "(pct |percent )?(reporting|counted|reported)( pct| percent)?|(pct|percent) in|eevp",
            "(pct |percent )?precincts reporting( pct| percent)?",
        ],
        "as_of": ["as ?of( date)?", "(last )?updated( at)?|timestamp", "date"],
    }


def _enough(found: set[str]) -> bool:
    per_candidate = "votes" in found and bool(found & {"candidate", "party"})
    return "race" in found and ({"dem", "rep"} <= found or per_candidate or found & {"dem", "rep", "votes"} == {"dem"})


def _is_national(sheet: Sheet, row: Row) -> bool:
    """An unlabelled last row is a sum. Files of several stages leave the place blank in national rows."""
    return not row["race"] and (row is sheet.rows[-1] or "stage" in sheet)


def _in_percent(sheet: Sheet, amounts: list[str], by_race: dict[str, list[Row]]) -> bool:
    """Percentages or fractions, if most races' figures add up like them."""
    if "dem" in sheet and "rep" not in sheet:
        if too_big := next((row for row in sheet.rows if (decimal(row["dem"] or "0") or 0) > 100), None):
            too_big.reject("dem", "is not a share, and there is no column for the Republican. Add a 'rep' column.")
        return True
    balance = 0
    for rows in by_race.values():
        cells = [row[field] for row in rows for field in amounts if not is_total(row["candidate"] or row["party"])]
        figures = [decimal(cell or "0") for cell in cells]
        total = -1 if None in figures else sum(filter(None, figures))
        if total:
            balance += 1 if 50 <= total <= 102 or 0.5 <= total <= 1.02 or "%" in "".join(cells) else -1
    return balance > 0


def _check_reporting(sheet: Sheet) -> None:
    given = [row for row in sheet.rows if small_number(row, "reporting")]
    if given and all("%" not in row["reporting"] and (small_number(row, "reporting") or 0) <= 1 for row in given):
        given[0].reject("reporting", "could be a fraction or a percent. Write it with a % sign, such as 95%.")


def _race_result(election: Election, race: str, rows: list[Row], in_percent: bool, days: dict[int, date]) -> RaceResult:
    lines = _lines(election, race, rows)
    by_side: dict[str, list[Line]] = defaultdict(list)
    for line in lines:
        by_side[line.side].append(line)
    dem, rep = (_total(race, by_side.pop(party, []), in_percent) for party in PARTIES)
    if "dem" in rows[0].cells and "rep" not in rows[0].cells and dem is not None:
        rep = (1 if dem <= 1 else 100) - dem
    if (dem is None) != (rep is None) and (dem or rep) and not election.is_congress:
        absent = "Democrat" if dem is None else "Republican"
        rows[0].fail(f"{race} has no figure for the {absent}. Add it, or check the party's or candidate's spelling.")
    both = (dem or 0) + (rep or 0)
    if in_percent and both > 101:
        rows[0].fail(f"{race}'s percentages add up to {both:g}. Give all rows in percent or all in votes.")
    others = [sum(_amount(line, in_percent) or 0 for line in side) for side in by_side.values()]
    one_sided = election.is_congress and not (dem and rep)
    sole = ("dem" if dem else "rep") if one_sided and both else None
    return RaceResult(
        share=100 * (dem or 0) / both if both and not one_sided else None,
        winner=_winner(election, race, lines),
        dem=None if in_percent or not both else dem or 0,
        rep=None if in_percent or not both else rep or 0,
        reporting=min((v for row in rows if (v := small_number(row, "reporting")) is not None), default=None),
        as_of=max((days[row.line] for row in rows if row.line in days), default=None),
        lead="other" if max(others, default=0) > max(dem or 0, rep or 0) else sole,
    )


def _lines(election: Election, race: str, rows: list[Row]) -> list[Line]:
    if "dem" in rows[0].cells:
        return [Line(row, party, party) for row in rows for party in PARTIES if party in row.cells]
    rows = [
        row
        for row in rows
        if not is_total(row["candidate"] or row["party"]) and not NOT_PEOPLE.search(row["candidate"])
    ]
    # A side goes with the person, which takes in fusion lines. Write-ins sometimes carry a nominee's party label.
    named = {plain(row["candidate"]): found[0] for row in rows if (found := nominee_named(election, row["candidate"]))}
    labelled = {
        plain(row["candidate"]): party
        for row in rows
        if row["candidate"] and (party := party_of(row["party"])) and party not in named.values()
    }
    # Sanders counts as a Democrat whatever his ballot line, and Osborn does not.
    people = (
        (row, SIDES.get((state_of(race), surname(row["candidate"])))) for row in rows if election.office == "senate"
    )
    sides = labelled | named | {plain(row["candidate"]): side for row, side in people if side}

    def side(row: Row) -> str:
        party = party_of(row["candidate"] or row["party"])
        unclaimed = party if party not in (labelled | named).values() else None
        return sides.get(plain(row["candidate"])) or unclaimed or f"other {plain(row['candidate'] or row['party'])}"

    return [Line(row, "votes", side(row)) for row in rows]


def _amount(line: Line, in_percent: bool) -> float | None:
    # MIT's mark for an unopposed name left off the ballot.
    if line.row[line.field] == "-1" and "mode" in line.row.cells:
        return 1
    return small_number(line.row, line.field) if in_percent else count(line.row, line.field)


def _total(race: str, lines: list[Line], in_percent: bool) -> float | None:
    """One side's figure. Where a race is given by county or precinct, a total must agree with its parts."""
    seen: dict[tuple[str, ...], Line] = {}
    sums: dict[bool, float] = {}
    for line in lines:
        row = line.row
        whole = not row["part"] or is_total(row["part"])
        ballot_line = party_of(row["party"]) or plain(row["party"])
        part = re.sub(r"^0*(\d+)(\.0)?$", r"\1", row["part"])  # spreadsheets respell a county's code
        identity = ("" if whole else part, plain(row["candidate"]), ballot_line, row["mode"], row["write_in"])
        if (first := seen.setdefault(identity, line)) is not line:
            row.fail(
                f"{race} is given twice, here and on line {first.row.line}. Keep the newer row and delete the other."
            )
        if in_percent and not whole:
            row.reject("part", "is part of a race, and percentages of parts cannot be added. Give votes instead.")
        if (amount := _amount(line, in_percent)) is not None:
            sums[whole] = sums.get(whole, 0) + amount
    if len(set(sums.values())) > 1:
        lines[-1].row.fail(
            f"{race}'s total of {sums[True]:,} is not the sum of its parts, {sums[False]:,}. Fix either."
        )
    return next(iter(sums.values()), None)


def _winner(election: Election, race: str, lines: list[Line]) -> str | None:
    names = {plain(line.row["candidate"]): line.side for line in lines}
    calls = set()
    for line in lines:
        text = line.row["winner"]
        if text in ("✓", "✔") or (plain(text) in YES and line.field == "votes"):
            call = line.side if line.field == "votes" else None
        elif plain(text) in NOT_CALLED:
            continue
        else:
            nominee = nominee_named(election, text)
            other = "other" if plain(text) in ("other", "ind", "independent", "i") else None
            call = party_of(text) or (nominee and nominee[0]) or names.get(plain(text)) or other
        if not call:
            line.row.reject("winner", "does not say who won. Write dem, rep or other, or leave it empty.")
        calls.add(call if call in PARTIES else "other")
    if len(calls) > 1:
        lines[-1].row.fail(f"{race} has more than one winner. Keep one.")
    return calls.pop() if calls else None
