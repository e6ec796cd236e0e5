"""Tables with a column for each candidate or party: which columns are read."""

from typing import NamedTuple

from forecast.elections import Election
from forecast.elections.nominees import PARTIES
from forecast.tables.candidate_headings import UNSAID, CandidateHeading, candidate_heading
from forecast.tables.cells import has_digit
from forecast.tables.headings import Header
from forecast.tables.known import Known
from forecast.tables.names import nominee_named
from forecast.tables.parties import OTHER, SIDE_WORDS, party_of, side_of_label
from forecast.tables.sheet import Sheet
from forecast.tables.totals import is_many


class CandidateColumn(NamedTuple):
    field: str
    side: str
    name: str
    label: str
    kind: str


def side_of_heading(heading: str, election: Election, known: Known) -> str | None:
    """dem, rep or other; None for a column that may be about anything."""
    said = _read_heading(heading, election)
    if said is None:
        return None
    if nominee := nominee_named(election, said.name):
        return nominee.party
    if said.label or is_many(said.name):
        return side_of_label(said.label) or OTHER
    sides = {known.side_of(race, said.name) for race in known.races_of(said.name)}
    return next(iter(sides & set(PARTIES)), OTHER) if sides and said.name.istitle() else None


def sides_in(header: Header, election: Election, known: Known) -> set[str]:
    return {side for heading in header.others.values() if (side := side_of_heading(heading, election, known))}


def candidate_columns(sheet: Sheet, election: Election, known: Known, kinds: tuple[str, ...]) -> list[CandidateColumn]:
    """One column for each candidate. `kinds` are the figures that will do, the best first."""
    found = [
        CandidateColumn(field, side, *said)
        for field in sheet.others
        if (said := _read_heading(sheet.headings[field], election))
        and said.kind in kinds
        and (side := side_of_heading(sheet.headings[field], election, known))
    ]
    kept: list[CandidateColumn] = []
    for column in _of_best_kind(_with_figures(sheet, found), kinds):
        if twin := next((each for each in kept if _is_same_candidate(each, column)), None):
            sheet.require_equal(twin.field, column.field)
        else:
            kept.append(column)
        whose = column.name.title() or SIDE_WORDS.get(party_of(column.label) or "", "a third candidate")
        sheet.explain(column.field, f"the {column.kind or 'figure'} of {whose}")
    return kept


def _read_heading(heading: str, election: Election) -> CandidateHeading | None:
    """A bare word is taken for a surname only if it is capitalised, since `green` and `young` are both."""
    said = candidate_heading(heading.replace(str(election.year), " "))
    return said._replace(name=said.name.title()) if said and not heading.islower() else said


def _with_figures(sheet: Sheet, columns: list[CandidateColumn]) -> list[CandidateColumn]:
    """A column of names gives way to one of figures. If a party has no other, its words are a mistake to report."""
    numeric = [column for column in columns if _holds_figures(sheet, column.field)]
    served = {OTHER, *(column.side for column in numeric)}
    return [column for column in columns if column in numeric or column.side not in served]


def _holds_figures(sheet: Sheet, field: str) -> bool:
    cells = [row[field] for row in sheet.rows if row[field]]
    return not cells or any(map(has_digit, cells))


def _of_best_kind(columns: list[CandidateColumn], kinds: tuple[str, ...]) -> list[CandidateColumn]:
    """Of the first kind that both parties have, or else of each side's own first."""
    offered = {(column.side, column.kind) for column in columns}
    shared = next((kind for kind in kinds if all((party, kind) in offered for party in PARTIES)), None)
    chosen: dict[str, str] = {}
    for column in sorted(columns, key=lambda column: (column.kind != shared, kinds.index(column.kind))):
        chosen.setdefault(column.side, column.kind)
    if UNSAID not in chosen.values() and chosen.get(OTHER) not in map(chosen.get, PARTIES):
        chosen.pop(OTHER, None)  # in another unit
    return [column for column in columns if column.kind == chosen.get(column.side)]


def _is_same_candidate(one: CandidateColumn, other: CandidateColumn) -> bool:
    return one.side == other.side != OTHER and (one.name == other.name or not one.name or not other.name)
