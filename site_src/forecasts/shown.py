"""One forecast together with its results and its place on the site: what a figure or a sentence is about."""

from functools import cached_property
from typing import TYPE_CHECKING

from forecast.elections import Election
from forecast.elections.places import NATION
from forecast.models import DEFAULT_MODEL
from forecast.records.forecast import Forecast, RaceForecast
from forecast.records.results import Results
from forecast.scoring import Scorecard
from site_src.forecasts.analysis import Analysis
from site_src.forecasts.campaign import Campaign
from site_src.forecasts.naming import Naming
from site_src.project.need import need
from site_src.project.settings import Credit
from site_src.project.urls import race_url

if TYPE_CHECKING:
    from site_src.forecasts.catalogue import Catalogue
    from site_src.forecasts.comparison import ModelComparison
    from site_src.forecasts.track_record import TrackRecord


class ShownForecast:
    def __init__(
        self,
        catalogue: Catalogue,
        forecast: Forecast,
        url: str | None = None,  # None for a model that has no pages of its own
        what_if: str = "",  # a scenario's title
        has_race_pages: bool = True,
    ) -> None:
        self.forecast = forecast
        self._place(catalogue, forecast.election, url, what_if, has_race_pages)

    def _place(
        self, catalogue: Catalogue, election: Election, url: str | None, what_if: str, has_race_pages: bool
    ) -> None:
        self.catalogue, self.election, self.office = catalogue, election, election.rules
        self.url, self.what_if, self.has_race_pages = url, what_if, has_race_pages and not what_if
        self.naming, self.campaign = Naming(self), Campaign(self)

    @cached_property
    def analysis(self) -> Analysis:
        return Analysis(self)

    @property
    def model(self) -> str:
        return self.forecast.model

    @cached_property
    def results(self) -> Results:
        return self.catalogue.counts.results(self.election)

    @cached_property
    def races(self) -> list[str]:
        """The election's, whether or not this forecast covers them."""
        return list(
            dict.fromkeys([*self.catalogue.forecaster.inputs.declared.races(self.election), *self.forecast.races])
        )

    @property
    def credits(self) -> list[Credit]:
        return [each for each in self.catalogue.workspace.settings.credits if each.election == self.election]

    @cached_property
    def card(self) -> Scorecard | None:
        elected = None
        if other := self.election.tie_breaker:
            forecaster, results = self.catalogue.forecaster, self.catalogue.counts.results(other)
            if results and (forecaster.knows_seats(other) or forecaster.can_forecast(other)):
                elected = Scorecard(Forecast(other, "", None, {}, forecaster.seats(other)), results).winner
        card = Scorecard(self.forecast, self.results, elected)
        return card if card.main else None

    @property
    def scorecard(self) -> Scorecard:
        return need(self.card, f"results for {self.election}")

    @cached_property
    def kind(self) -> str:
        """backtest, blind, frozen, imported, live, what-if, outlook or forecast."""
        forecast = self.forecast
        if self.what_if:
            return "what-if"
        if forecast.origin == "imported":
            return "imported"
        if forecast.origin == "frozen":
            return "frozen" if forecast.frozen_in_time else "blind" if self.blind_note else "backtest"
        if self.results or self.election.is_held:
            return "backtest"
        return "forecast" if self._has_polls else "outlook"

    @property
    def blind_note(self) -> str:
        """What the author says was known, of a forecast frozen after the vote but before the site had its results."""
        note = self.catalogue.workspace.settings.blind.get(self.election, "")
        frozen = (entry for entry in self.catalogue.archive.history(self.election) if entry.forecast == self.forecast)
        return note if note and any(not entry.had_results for entry in frozen) else ""

    @property
    def _has_polls(self) -> bool:
        return bool({"polls", "generic ballot"} & self.forecast.newest_inputs.keys())

    @property
    def is_outlook(self) -> bool:
        """It stays one when it is frozen."""
        is_default = self.forecast.model == DEFAULT_MODEL
        return self.kind == "outlook" or (self.kind in ("frozen", "live") and is_default and not self._has_polls)

    @property
    def comparison(self) -> ModelComparison:
        return self.catalogue.comparisons[self.election.office]

    @property
    def track_record(self) -> TrackRecord:
        return self.catalogue.track_record(self.election.office)

    def entry(self, race: str) -> RaceForecast:
        return need(
            self.forecast.national if race == NATION else self.forecast.races.get(race), f"a forecast of {race}"
        )

    def actual_share(self, race: str) -> float | None:
        if race == NATION:
            return self.card.national_share if self.card else None
        return self.results[race].share if race in self.results else None

    def race_url(self, race: str) -> str | None:
        has_page = self.has_race_pages and self._covers(race)
        return race_url(self.election, race, self.url) if self.url and has_page else None

    def _covers(self, race: str) -> bool:
        return race in self.forecast.races or (race == NATION and self.forecast.national is not None)


class LiveForecast(ShownForecast):
    """The model of record on the last day that `update` recorded.

    Most pages only link to it or name it. It is worked out when it is first read, so they need not change every day.
    """

    kind = "live"

    def __init__(self, catalogue: Catalogue, election: Election, url: str) -> None:
        self._place(catalogue, election, url, "", True)

    @cached_property
    def forecast(self) -> Forecast:  # type: ignore[override]
        return self.catalogue.live_forecast(self.election)

    @property
    def model(self) -> str:
        return self.catalogue.archive.model_of_record(self.election)

    def _covers(self, race: str) -> bool:
        return race in self.catalogue.places(self.election)
