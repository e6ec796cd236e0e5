"""The as-of view as an author's model gets it. `docs/view.md` describes it."""

from collections.abc import Callable
from datetime import date
from functools import cached_property

import pandas as pd

from forecast.data import READERS
from forecast.data.view import View
from forecast.elections import Election
from forecast.errors import HindsightError, suggest
from forecast.models.author_code import unwatched
from forecast.predictors.poll_average import poll_averages
from forecast.predictors.race_table import race_predictors, race_training, races_of


class AuthorView:
    """What was known of an election on one day. Every table is a copy, which the model may change."""

    def __init__(self, view: View) -> None:
        def read[T](take: Callable[[View], T]) -> T:
            with unwatched():  # the sources are hashed already
                return take(view)

        # No attribute leads to the data behind the view, and changing these ones moves nothing.
        self._read = read
        self.election: Election = view.election
        self.as_of: date = view.as_of
        self.days_left: int = view.days_left
        self.races: list[str] = list(read(races_of))

    def __repr__(self) -> str:
        return f"<view of {self.election} as of {self.as_of}>"

    @cached_property
    def polls(self) -> pd.DataFrame:
        """This election's, with the nation's."""
        return self.of_election("polls")

    @cached_property
    def poll_averages(self) -> pd.DataFrame:
        return self._read(lambda view: poll_averages(view).races.rename_axis("race").copy())

    @cached_property
    def results(self) -> pd.DataFrame:
        """Of this office's earlier elections."""

        def take(view: View) -> pd.DataFrame:
            rows = view.table(view.election.rules.results_table)
            return rows[rows.office == view.election.office] if "office" in rows else rows

        return self._read(take).reset_index(drop=True)

    @cached_property
    def predictors(self) -> pd.DataFrame:
        return self._read(race_predictors).copy()

    @cached_property
    def training(self) -> pd.DataFrame:
        """The predictors of earlier elections, each as on its own eve, with `year`, `race` and the actual `share`."""
        rows = self._read(lambda view: race_training(view.history))
        return rows.reindex(columns=["year", "race", "share", *self._read(race_predictors)])

    def table(self, name: str) -> pd.DataFrame:
        return self._read(lambda view: view.table(_checked(name, view))).reset_index(drop=True)

    def of_election(self, name: str) -> pd.DataFrame:
        """The rows of a table that are about this election."""
        return self._read(lambda view: view.of_election(_checked(name, view))).reset_index(drop=True)

    def eve_of(self, election: Election | int) -> AuthorView:
        """An earlier election of this office, or its year, as it stood on its eve."""

        def take(view: View) -> View:
            year = election.year if isinstance(election, Election) else int(election)
            return view.eve_of(Election(view.election.office, year))

        return AuthorView(self._read(take))


def _checked(name: str, view: View) -> str:
    """Only the tables that the office reads, since its forecasts are cached by those."""
    names = [table for part in view.election.rules.sources for table in READERS[part]]
    if name not in names:
        raise HindsightError(f"'{name}' is not a table in the view of {view.election}. {suggest(str(name), names)}")
    return name
