"""Which election, race and round each row of a table belongs to. Files such as MIT's hold many."""

from collections.abc import Collection
from typing import NamedTuple

from forecast.elections import Election
from forecast.tables.known import Knowledge, Known

GENERIC_BALLOT_OFFICE = "house"  # the generic ballot serves every office without one ticket, and is filed under one


def generic_ballot_year(election: Election) -> int:
    """In an odd year, its question is about the next one."""
    return election.year + election.year % 2


class Contest(NamedTuple):
    election: Election
    race: str  # or the nation
    runoff: bool = False


class Scope(NamedTuple):
    """What is wanted from a file."""

    office: str
    years: Collection[int]
    known: Knowledge
    race: str | None = None  # for a file that is named for one race or state

    @classmethod
    def of(cls, election: Election, known: Known, race: str | None = None) -> Scope:
        return cls(election.office, [election.year], lambda _: known, race)

    @property
    def latest(self) -> Election:
        return Election(self.office, max(self.years))

    @property
    def only_year(self) -> int | None:
        return next(iter(self.years)) if len(self.years) == 1 else None
