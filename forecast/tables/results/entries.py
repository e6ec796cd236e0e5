"""The figures on the rows of a results file, each with the name and the party's label that go with it."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from forecast.tables.candidate_rows import LAST_ROUND, RUNOFF_ROUND, round_of
from forecast.tables.cells import count, small_number
from forecast.tables.columns import CandidateColumn
from forecast.tables.contests import Contest
from forecast.tables.names import split_label
from forecast.tables.parties import party_of, side_of_label
from forecast.tables.sheet import Row


class Entry(NamedTuple):
    """One figure: a candidate's votes on one ballot line, in a race or in one part of it."""

    row: Row
    field: str
    round: int
    name: str
    label: str
    amount: float | None


def entries_in(
    rows: list[tuple[Row, Contest]], columns: list[CandidateColumn], field: str, in_percent: bool
) -> Iterator[Entry]:
    """From the candidates' columns, or else from `field`. A margin is nobody's own figure."""
    figure = small_number if in_percent else count
    for row, contest in rows:
        number = RUNOFF_ROUND if contest.runoff else round_of(row)
        for column in columns:
            if row[column.field]:
                yield Entry(row, column.field, number, column.name, column.label, figure(row, column.field))
        if not columns and field != "margin":
            name, label = _name_and_label(name_on(row), row["party"], row["party_kind"])
            is_off_ballot = row[field] == "-1" and "mode" in row  # MIT's mark for an unopposed name
            yield Entry(row, field, number, name, label, None if is_off_ballot else figure(row, field))
            if row["last_votes"]:
                yield Entry(row, "last_votes", LAST_ROUND, name, label, figure(row, "last_votes"))


def name_on(row: Row) -> str:
    return row["candidate"] or row["no_candidate"]


@lru_cache(maxsize=16384)
def _name_and_label(candidate: str, party: str, party_kind: str) -> tuple[str, str]:
    """The first label that is understood. One may follow the name, or stand in its place."""
    name, beside_name = split_label(candidate)
    name, as_name = ("", name) if party_of(name) else (name, "")
    return name, next(filter(side_of_label, (party, party_kind, beside_name, as_name)), party)
