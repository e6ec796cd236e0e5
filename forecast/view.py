"""The as-of view: a model's only door to data. It holds nothing that became known after its day."""

from collections.abc import Callable
from datetime import date
from functools import wraps
from typing import Any, TypeVar

import pandas as pd

from forecast.data import Data
from forecast.elections import Election
from forecast.tickets import Ticket, ticket

T = TypeVar("T")


class View:
    def __init__(self, data: Data, election: Election, as_of: date) -> None:
        self._data = data
        self.election = election
        self.as_of = as_of
        self.days_left = (election.day - as_of).days
        self.remembered: dict[Callable[..., Any], Any] = {}

    @classmethod
    def of(cls, data: Data, election: Election, as_of: date) -> "View":
        """The one view of `data` for this day, so that what is learned from it is learned once."""
        return data.views.setdefault((election, as_of), cls(data, election, as_of))

    def table(self, name: str) -> pd.DataFrame:
        rows = self._data.table(name)
        return rows[rows.known <= pd.Timestamp(self.as_of)]

    def ticket(self, year: int, party: str) -> Ticket | None:
        return ticket(year, party, self.as_of)

    def eve_of(self, election: Election) -> "View":
        """What was known on the eve of an earlier election."""
        return View.of(self._data, election, min(election.eve, self.as_of))

    @property
    def history(self) -> "View":
        """What was known when this campaign began. Models learn from this alone."""
        return View.of(self._data, self.election, min(self.election.previous.certified, self.as_of))


def per_view(compute: Callable[[View], T]) -> Callable[[View], T]:
    """Compute once for each view. Callers share the result and must not change it."""

    @wraps(compute)
    def remembered(view: View) -> T:
        if compute not in view.remembered:
            view.remembered[compute] = compute(view)
        return view.remembered[compute]

    return remembered
