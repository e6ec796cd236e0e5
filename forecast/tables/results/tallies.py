"""A results file of any layout becomes each candidate's votes in each race."""

from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from forecast.elections import Election
from forecast.elections.nominees import PARTIES
from forecast.elections.places import NATION, plain
from forecast.tables.cells import TICKS, are_fractions, flag, is_yes
from forecast.tables.columns import CandidateColumn
from forecast.tables.contests import Contest, Scope
from forecast.tables.contests.sorting import Contests
from forecast.tables.known import Known
from forecast.tables.names import nominee_named
from forecast.tables.parties import OTHER
from forecast.tables.results.entries import Entry, entries_in
from forecast.tables.results.layouts import open_results
from forecast.tables.results.parts import added, precinct_of
from forecast.tables.results.people import NOBODY, by_person, side_of_person
from forecast.tables.results.tidying import tidy_results
from forecast.tables.results.units import are_percentages, votes_or_percent
from forecast.tables.sheet import Row, Sheet
from forecast.tables.totals import A_TOTAL


@dataclass
class Candidate:
    name: str  # empty where the file gives only the party
    side: str | None  # dem, rep or other; None where nothing says which
    entries: list[Entry]
    first: float | None  # votes or percent in the first count
    last: float | None  # in the last round, if there is more than one

    @property
    def row(self) -> Row:
        return self.entries[0].row

    @property
    def label(self) -> str:
        return self.entries[0].label


@dataclass
class Tally:
    election: Election
    race: str
    rows: list[Row]
    candidates: list[Candidate]
    scattered: float  # votes for no one candidate
    rounds: list[int]

    def votes_of(self, party: str) -> float | None:
        """In the first count, with the party's candidates added together."""
        figures = [each.first for each in self.candidates if each.side == party and each.first is not None]
        return sum(figures) if figures else None

    @property
    def all_votes(self) -> float:
        return sum(each.first or 0 for each in self.candidates) + self.scattered

    @property
    def has_call(self) -> bool:
        """Something is written under `winner`, though it may be that there is none yet."""
        return any(row["winner"] for row in self.rows)

    def set_aside(self, rule: str) -> None:
        for row in self.rows:
            row.set_aside(rule)


@dataclass
class Returns:
    sheet: Sheet
    tallies: list[Tally]
    columns: list[CandidateColumn]  # empty where each candidate has a row
    in_percent: bool


def read_returns(path: Path, scope: Scope) -> Returns:
    sheet, columns, figures = open_results(path, scope.latest, scope.known(scope.latest))
    tidy_results(sheet, figures)
    by_race = _by_race(sheet, columns, scope)
    races = [[row for row, _ in rows] for rows in by_race.values()]
    if "votes" in figures:
        figures = [votes_or_percent(sheet, races)]
    in_percent = are_percentages(races, figures, columns)
    tallies = []
    for (election, race), rows in by_race.items():
        entries = list(entries_in(rows, columns, figures[0], in_percent))
        tallies.append(_tally(election, race, [row for row, _ in rows], entries, scope.known(election)))
    if in_percent:
        _require_whole_races(tallies)
        if are_fractions(row[field] for row in sheet.rows for field in figures):
            _scale_to_percent(tallies)
    return Returns(sheet, tallies, columns, in_percent)


def is_flagged(entry: Entry) -> bool:
    """Whether a candidate's own row says that they won."""
    row = entry.row
    is_ticked = any(tick in row["candidate"] for tick in TICKS)
    is_called = is_yes(row["winner"]) or plain(row["winner"]) in ("w", "won", "winner", "elected")
    return is_ticked or is_called or flag(row, "unopposed")


def _by_race(
    sheet: Sheet, columns: list[CandidateColumn], scope: Scope
) -> dict[tuple[Election, str], list[tuple[Row, Contest]]]:
    names = {column.name for column in columns} or sheet.texts("candidate")
    contests = Contests(sheet, scope, names, blank=NATION if "seat_name" in sheet else None)
    by_race = defaultdict(list)
    for row, contest in contests.sort():
        if not columns:
            contest = contests.by_name(contest, row["candidate"], row)
        if contest.race == NATION:
            row.set_aside(A_TOTAL)
        else:
            by_race[contest.election, contest.race].append((row, contest))
    sheet.drop_set_aside()
    return by_race


def _tally(election: Election, race: str, rows: list[Row], entries: list[Entry], known: Known) -> Tally:
    rounds = sorted({entry.round for entry in entries}) or [1]
    people = by_person(election, entries)
    scattered = added(race, _in_round(people.pop(NOBODY, []), rounds[0]), may_repeat=True) or 0
    candidates = []
    for own in people.values():
        first, *later = [added(race, _in_round(own, number)) for number in rounds]
        side = side_of_person(election, race, own, known)
        candidates.append(Candidate(own[0].name, side, own, first, later[-1] if later else None))
    _demote_strays(election, candidates)
    return Tally(election, race, rows, candidates, scattered, rounds)


def _in_round(entries: list[Entry], number: int) -> list[Entry]:
    return [entry for entry in entries if entry.round == number]


def _demote_strays(election: Election, candidates: list[Candidate]) -> None:
    """Write-ins sometimes carry a party's label beside that party's real candidate."""
    for party in PARTIES:
        own = [each for each in candidates if each.side == party]
        if len(own) < 2:
            continue
        named = [each for each in own if each.name]
        real = [each for each in named if nominee_named(election, each.name)] or named or own
        for each in own:
            if each not in real and each.entries[0].field in ("votes", "percent"):
                each.side = OTHER


def _require_whole_races(tallies: list[Tally]) -> None:
    for tally in tallies:
        parts = list({precinct_of(row): row for row in tally.rows}.values())
        if len(parts) > 1:
            parts[1].fail(
                f"this is part of {tally.race}, and percentages of parts cannot be added. Give votes instead."
            )


def _scale_to_percent(tallies: list[Tally]) -> None:
    for tally in tallies:
        tally.scattered *= 100
        for each in tally.candidates:
            each.first, each.last = each.first and 100 * each.first, each.last and 100 * each.last
