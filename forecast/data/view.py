"""The as-of view: a model's only door to data. It holds nothing that became known after its day."""

from collections.abc import Callable
from datetime import date
from functools import cached_property, wraps
from typing import Any, Concatenate

import numpy as np
import pandas as pd

from forecast.data import Data
from forecast.elections import Election
from forecast.elections.apportionment import Censuses

END_OF_DATA = date(2200, 1, 1)
FEWEST_STATES = 48


class View:
    def __init__(self, data: Data, election: Election, as_of: date, sees_later: bool = False) -> None:
        self._data = data
        self.sees_later = sees_later
        self.election = election
        self.as_of = as_of
        self.days_left = (election.day - as_of).days
        self.remembered: dict[tuple[Any, ...], Any] = {}

    @classmethod
    def of(cls, data: Data, election: Election, as_of: date, sees_later: bool = False) -> View:
        """The one view of `data` for this day, so that what is learned from it is learned once.

        `sees_later` is for leave-one-election-out validation alone: the history then holds later elections too.
        """
        if (key := (election, as_of, sees_later)) not in data.views:
            data.views[key] = cls(data, *key)
        return data.views[key]

    def table(self, name: str) -> pd.DataFrame:
        return self._known(self._data.table(name))

    def of_election(self, name: str) -> pd.DataFrame:
        """The rows that are about this view's own election."""
        return self._known(self._data.of_election(name, self.election))

    def _known(self, rows: pd.DataFrame) -> pd.DataFrame:
        day = np.datetime64(self.as_of)
        rows = rows[rows.known.to_numpy() <= day]
        return rows[~(rows.until.to_numpy() <= day)].drop(columns="until") if "until" in rows else rows

    def keep[T](self, what: object, compute: Callable[[], T]) -> T:
        """Between runs and between workers. `compute` may read only this view and those that it leads to."""
        if self.sees_later or not self._data.keep_lesson:
            return compute()
        return self._data.keep_lesson(self.election, self.as_of, what, compute)

    def beside(self, election: Election) -> View:
        """The same day, for another office."""
        return View.of(self._data, election, self.as_of)

    @cached_property
    def censuses(self) -> Censuses:
        """The apportionments that an author has added."""
        by_census = self.table("apportionment").groupby("census")
        return {census: dict(zip(rows.state, rows.seats, strict=True)) for census, rows in by_census}

    @cached_property
    def races(self) -> list[str]:
        """The calendar's, and the special elections that were declared by this day."""
        return self.election.races_with(self.of_election("candidates").race, self.censuses)

    def eve_of(self, election: Election) -> View:
        """What was known on the eve of an earlier election."""
        return View.of(self._data, election, min(election.eve, self.as_of))

    @property
    def history(self) -> View:
        """What was known when this campaign began. Models learn from this alone."""
        if self.sees_later:
            return View.of(self._data, self.election, END_OF_DATA, sees_later=True)
        return View.of(self._data, self.election, min(self.election.previous.certified, self.as_of))

    @cached_property
    def counted_years(self) -> list[int]:
        """Of the presidential elections whose states have shares."""
        counted = self.table("results").groupby("year").share.count()
        return counted.index[counted >= FEWEST_STATES].tolist()

    def lessons(self, since: int = 0) -> dict[int, int]:
        """The other elections whose results are in view, each with its distance in years beyond one term."""
        years = self.counted_years[1:]  # the first has no election before it
        return {year: abs(year - self.election.year) - 4 for year in years if since <= year != self.election.year}


def per_view[**P, T](compute: Callable[Concatenate[View, P], T]) -> Callable[Concatenate[View, P], T]:
    """Compute once for each view and further arguments. Callers share the result and must not change it."""

    @wraps(compute)
    def remembered(view: View, /, *arguments: P.args, **options: P.kwargs) -> T:
        if (call := (compute, *arguments, *options.items())) not in view.remembered:
            view.remembered[call] = compute(view, *arguments, **options)
        return view.remembered[call]

    return remembered


def kept_per_view[**P, T](compute: Callable[Concatenate[View, P], T]) -> Callable[Concatenate[View, P], T]:
    """As `per_view`, for slow work with a small result, which is also kept between runs. Arguments must be plain."""

    @per_view
    @wraps(compute)
    def kept(view: View, /, *arguments: P.args, **options: P.kwargs) -> T:
        what = compute.__module__, compute.__name__, arguments, options
        return view.keep(what, lambda: compute(view, *arguments, **options))

    return kept
