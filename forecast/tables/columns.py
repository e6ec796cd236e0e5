"""Tables with a column for each candidate or party."""

from typing import NamedTuple

from forecast.elections import Election
from forecast.elections.nominees import PARTIES
from forecast.tables.cells import has_digit
from forecast.tables.headings import Header
from forecast.tables.known import Known
from forecast.tables.parties import (
    OTHER,
    CandidateColumn,
    candidate_column,
    is_many,
    nominee_named,
    party_of,
    side_of_label,
)
from forecast.tables.sheet import Sheet, require_equal


class Entrant(NamedTuple):
    field: str
    name: str
    label: str
    kind: str


def side_of_column(column: CandidateColumn | None, election: Election, known: Known) -> str | None:
    """dem, rep or other; None for a column that may be about anything."""
    if column is None:
        return None
    if nominee := nominee_named(election, column.name):
        return nominee[0]
    if column.label or is_many(column.name):
        return side_of_label(column.label) or OTHER
    sides = {known.side_of(race, column.name) for race in known.races_of(column.name)}
    return next(iter(sides & set(PARTIES)), OTHER) if sides and column.name.istitle() else None


def sides_in(header: Header, election: Election, known: Known) -> set[str | None]:
    return {side_of_column(_column(heading, election), election, known) for heading in header.others.values()}


def _column(heading: str, election: Election) -> CandidateColumn | None:
    """A bare word is taken for a surname only if it is capitalised, since `green` and `young` are both."""
    column = candidate_column(heading.replace(str(election.year), " "))
    return column._replace(name=column.name.title()) if column and not heading.islower() else column


def _holds_figures(sheet: Sheet, field: str) -> bool:
    cells = [row[field] for row in sheet.rows if row[field]]
    return not cells or any(map(has_digit, cells))


def entrants(sheet: Sheet, election: Election, known: Known, kinds: tuple[str, ...]) -> list[Entrant]:
    """One column for each candidate, of the first of `kinds` that both parties have; else of each one's own first."""
    found = [
        (side, Entrant(field, *column))
        for field in sheet.others
        if (column := _column(sheet.headings[field], election))
        and column.kind in kinds
        and (side := side_of_column(column, election, known))
    ]
    # A column of names gives way to one of figures. If a party has no other, its words are a mistake to report.
    with_figures = {entrant.field: side for side, entrant in found if _holds_figures(sheet, entrant.field)}
    found = [
        (side, each)
        for side, each in found
        if each.field in with_figures or side not in (OTHER, *with_figures.values())
    ]
    offered = {party: {entrant.kind for side, entrant in found if side == party} for party in (*PARTIES, OTHER)}
    shared = next((kind for kind in kinds if all(kind in offered[party] for party in PARTIES)), None)
    chosen = {
        side: min(own, key=lambda kind: (kind != shared, kinds.index(kind))) for side, own in offered.items() if own
    }
    if (
        OTHER in chosen
        and chosen[OTHER] not in ("", chosen.get("dem"), chosen.get("rep"))
        and "" not in chosen.values()
    ):
        del chosen[OTHER]  # in another unit
    kept: list[tuple[str, Entrant]] = []
    for side, entrant in found:
        if entrant.kind != chosen.get(side):
            continue
        twins = (
            each
            for own, each in kept
            if own == side != OTHER and (not each.name or each.name == entrant.name or not entrant.name)
        )
        if twin := next(twins, None):
            require_equal(sheet, twin.field, entrant.field)
        else:
            kept.append((side, entrant))
        who = entrant.name.title() or {"dem": "the Democrat", "rep": "the Republican"}.get(
            party_of(entrant.label) or ""
        )
        sheet.explain(entrant.field, f"the {entrant.kind or 'figure'} of {who or 'a third candidate'}")
    return [entrant for _, entrant in kept]
