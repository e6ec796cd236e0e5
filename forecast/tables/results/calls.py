"""Who a results file says has won."""

import re
from collections import defaultdict

from forecast.elections.congress import caucusing
from forecast.elections.places import plain, surname
from forecast.tables.cells import is_yes
from forecast.tables.known import Known
from forecast.tables.parties import INDEPENDENT, OTHER, folded, nominee_named, party_of, side_of_label, split_label
from forecast.tables.results.parts import is_whole_race
from forecast.tables.results.tallies import Tally, is_flagged
from forecast.tables.sheet import Row

NO_CALL = re.compile(
    r"|tbd|uncalled|not called|too (close|early)( to call)?|undecided|pending|recount|run ?off|l|lost|loser|defeated"
)


def called_in(tally: Tally, known: Known) -> str | None:
    """dem, rep or other. Only the last round's rows count, since a file may flag each round's leader."""
    entries = [(each, entry) for each in tally.candidates for entry in each.entries if entry.round == tally.rounds[-1]]
    own_rows = [(each, entry) for each, entry in entries if entry.field not in entry.row.sheet.others]
    calls = {each.side or OTHER for each, entry in own_rows if is_flagged(entry)}
    flagged = {entry.row.line for _, entry in own_rows if is_flagged(entry)}
    rows = {entry.row.line: entry.row for _, entry in entries}.values() or tally.rows
    if not all(is_whole_race(tally.race, row) for row in tally.rows):
        return _call_of_parts(
            tally, {entry.row.line: each.side or OTHER for each, entry in own_rows if is_flagged(entry)}, known
        )
    calls |= {call for row in rows if row.line not in flagged and (call := _call(row, tally, known))}
    if len(calls) > 1 and not tally.election.has_later_round(tally.race):
        tally.rows[-1].fail(f"{tally.race} has more than one winner. Keep one.")
    return calls.pop() if len(calls) == 1 else None  # two may be flagged for a runoff


def _call_of_parts(tally: Tally, flagged: dict[int, str], known: Known) -> str | None:
    """Unless a total row has the call, or every county has the same, the column gives each county's own winner."""
    by_part: dict[tuple[str, ...], set[str | None]] = defaultdict(set)
    for row in tally.rows:
        part = () if is_whole_race(tally.race, row) else (row["county"], row["county_code"], row["precinct"])
        by_part[part].add(flagged.get(row.line) or _call(row, tally, known))
    said = [calls - {None} for calls in ([by_part[()]] if () in by_part else by_part.values())]
    return said[0].pop() if len(said[0]) == 1 and all(calls == said[0] for calls in said) else None


def _call(row: Row, tally: Tally, known: Known) -> str | None:
    text = row["winner"]
    if is_yes(text) is False or (NO_CALL.fullmatch(plain(text)) and not is_yes(text)):
        return None
    side = None if is_yes(text) else side_named(text, tally, known)
    return side or row.reject("winner", "does not say who won. Write dem, rep or other, or leave it empty.")


def side_named(text: str, tally: Tally, known: Known) -> str | None:
    """The side of a party, or of a candidate whom the file or the sources list in this race."""
    name, label = split_label(re.sub(r"(?i) (hold|gain|flip|pickup|wins?)$", "", text))
    election = tally.election
    if nominee := nominee_named(election, name):
        return nominee[0]
    for key in (folded, surname):
        if (
            len(sides := {each.side or OTHER for each in tally.candidates if each.name and key(each.name) == key(name)})
            == 1
        ):
            return sides.pop()
    if listed := known.side_of(tally.race, name):
        return party_of(listed) or OTHER
    if re.fullmatch(INDEPENDENT, plain(label or name)):
        return (
            "dem"
            if election.office == "senate" and (election.year, tally.race) in caucusing(election.office)
            else OTHER
        )
    return side_of_label((label or name).lower())
