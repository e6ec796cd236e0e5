"""One forecast, whoever made it, as DataFrames."""

from collections.abc import Callable

import pandas as pd
from threadpoolctl import threadpool_limits

from forecast import simulation
from forecast.records.forecast import Outcome
from site_src.api import tables
from site_src.api.figure import Figure
from site_src.figures.contest import place_name
from site_src.figures.values import race_of
from site_src.forecasts.score_keys import score_keys, scored
from site_src.forecasts.shown import ShownForecast
from site_src.project.need import need
lazy from site_src.figures.render import Renderer


class Forecast:
    """Shares are the Democrat's percent of the two-party vote, and odds run from 0 to 1."""

    def __init__(self, shown: ShownForecast, renderer: Callable[[], Renderer]) -> None:
        self._shown, self._record, self._renderer = shown, shown.forecast, renderer
        self.election, self.model, self.as_of = str(shown.election), self._record.model, self._record.as_of
        self.origin: str = self._record.origin

    def __repr__(self) -> str:
        return f"<forecast of {self.election}: {self.model}, {self.origin}{f', as of {self.as_of}' * bool(self.as_of)}>"

    def _repr_html_(self) -> str:
        return self.races._repr_html_()

    @property
    def races(self) -> pd.DataFrame:
        """Indexed by race, with the columns of the `forecast` command."""
        return tables.forecast_table(self._record)

    @property
    def odds(self) -> pd.Series:
        """Of winning the whole election."""
        outcome = need(self._record.outcome, "draws")
        return pd.Series({"dem": outcome.dem_win, "rep": outcome.rep_win, "neither": outcome.tie}, name="probability")

    @property
    def seats(self) -> pd.Series:
        """The odds of each total of Democratic seats or electoral votes."""
        odds = need(self._record.outcome, "draws").dem_seat_odds
        return pd.Series(odds, name="probability").rename_axis("dem_seats")

    @property
    def tipping_points(self) -> pd.Series:
        """Likeliest first."""
        odds = pd.Series(need(self._outcome.tipping, "an office that a party can control"), name="probability")
        return odds.rename_axis("race").sort_values(ascending=False, kind="stable")

    @property
    def correlations(self) -> pd.DataFrame:
        """Between the closest races."""
        table = self._outcome.correlation
        return pd.DataFrame(table, pd.Index(list(table), name="race"))

    @property
    def over_time(self) -> pd.DataFrame:
        return tables.days_table(self._shown.campaign.days)

    @property
    def _outcome(self) -> Outcome:
        with threadpool_limits(1):
            return need(self._shown.analysis.full_outcome, "draws")

    def draws(self, winners: bool = False) -> pd.DataFrame:
        """A row for each simulated election, and a column for each race.

        `winners` adds a column such as `AK winner` for each race that its share alone does not decide.
        """
        recipe = need(self._record.recipe, "a forecast with draws")
        with threadpool_limits(1):
            shares = simulation.draw(recipe)
        table = pd.DataFrame(shares.T, columns=recipe.races, copy=False).rename_axis("draw")
        for race in recipe.fields if winners else ():
            signs = simulation.field_winners(recipe, race, shares[recipe.races.index(race)])
            table[f"{race} winner"] = pd.Series(signs).map({1: "dem", -1: "rep", 0: "other"})
        return table

    def score(self) -> pd.Series:
        """The keys of `score --json`."""
        card = scored(self._shown.catalogue.forecaster, self._record)
        return pd.Series(score_keys(card), name=self.election, dtype=object)

    def scorecard(self) -> pd.DataFrame:
        """Each race that has a result, beside its forecast."""
        return tables.scorecard_table(scored(self._shown.catalogue.forecaster, self._record))

    def figure(self, name: str, race: str | None = None) -> Figure:
        renderer = self._renderer()
        with threadpool_limits(1):
            made = renderer.make(name, self._shown, race)
        label = "" if made.across_elections else self._shown.naming.label
        place = place_name(self._shown, race_of(self._shown, race)) if race else ""
        markup = renderer.show(name, made, label, with_sources=False, place=place)
        return Figure(made.title, renderer.gallery.fill(str(markup)))
