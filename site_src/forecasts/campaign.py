"""A forecast in time: the days before it, what changed, its match-ups, and the count that followed."""

from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from forecast.models import MODELS
from forecast.records.forecast import EASTERN
from forecast.records.history import Day, day_of, day_of_moment
from forecast.records.match_ups import MatchUp
from forecast.records.night import Night
from site_src.forecasts import engine
from site_src.forecasts.movement import Movement, movement
from site_src.forecasts.night import night_of
from site_src.project.digests import digest

if TYPE_CHECKING:
    from site_src.forecasts.shown import ShownForecast


class Campaign:
    def __init__(self, shown: ShownForecast) -> None:
        self._shown, self._catalogue, self._election = shown, shown.catalogue, shown.election
        self._forecaster = shown.catalogue.forecaster

    @property
    def _is_ours(self) -> bool:
        """History is that of the model of record."""
        shown, model = self._shown, self._catalogue.archive.model_of_record(self._election)
        return shown.model == model and shown.forecast.origin != "imported" and not shown.what_if

    @cached_property
    def days(self) -> list[Day]:
        """Oldest first. What was said on a day wins over any reconstruction of it."""
        forecast = self._shown.forecast
        is_rerun = forecast.origin != "imported"
        own = [replace(day_of_moment(moment), reconstructed=is_rerun) for moment in forecast.timeline]
        if not (recorded := self._recorded):
            return own
        frozen = [
            replace(day_of(entry.forecast), as_of=entry.forecast.made_at.astimezone(EASTERN).date())
            for entry in self._catalogue.archive.freezes_of(forecast)
            if entry.forecast.made_at and entry.forecast.frozen_in_time
        ]
        said = {day.as_of: day for day in (*frozen, *recorded) if day.as_of <= (forecast.as_of or day.as_of)}
        earlier = [day for day in self._reconstructed(recorded[0]) if day.as_of not in said]
        return sorted([*earlier, *said.values()], key=lambda day: day.as_of)

    @cached_property
    def _recorded(self) -> list[Day]:
        """An earlier freeze's page stops at its own day."""
        days, last = self._catalogue.history.days(self._election) if self._is_ours else [], self._shown.forecast.as_of
        return [day for day in days if last and day.as_of <= last]

    def _reconstructed(self, first: Day) -> list[Day]:
        """For built-in models alone, whose cache does not turn on what an author's code reads."""

        def compute() -> list[Day]:
            days = engine.timeline.reconstruct(training.data, self._election, model, first.as_of, options)
            return [replace(day, reconstructed=True) for day in days]

        training, options = self._forecaster.training, self._forecaster.options
        if self._shown.model not in MODELS or not self._forecaster.can_forecast(self._election):
            return []
        model = MODELS[self._shown.model]
        return training.for_election(
            self._election, ("reconstructed", model, first.as_of, options), None, compute, first.as_of
        )

    def since(self, span: int) -> Movement | None:
        if self._shown.kind != "live":
            return None
        return movement(self._recorded, self._catalogue.history.arrivals(self._election), span)

    @cached_property
    def match_ups(self) -> list[MatchUp]:
        def compute() -> list[MatchUp]:
            return engine.match_up_table.match_ups(engine.run.view_for(training.data, self._election, as_of))

        training = self._forecaster.training
        if self._election.is_held or self._shown.results or not self._forecaster.can_forecast(self._election):
            return []
        as_of = (
            self._shown.forecast.as_of if self._shown.kind == "live" else None
        )  # a freeze does not hold back newer polls
        return training.for_election(self._election, ("match-ups", as_of), list[MatchUp], compute, as_of)

    @cached_property
    def night(self) -> Night | None:
        """While some races have results and some are still to be called."""
        shown = self._shown
        if shown.what_if or not (shown.card and shown.forecast.recipe):
            return None
        is_over = all(race in shown.results and shown.results[race].winner for race in shown.forecast.races)
        return None if is_over else night_of(self._catalogue, shown.forecast, self._catalogue.counts.results)

    @cached_property
    def version(self) -> str:
        """It changes when an open page should offer to reload. Empty for a page that is not expected to."""
        shown = self._shown
        if shown.kind == "live":
            return digest(shown.forecast.as_of, shown.forecast.races)[:12]
        is_moving = shown.card.provisional if shown.card else shown.kind == "frozen"
        return digest(shown.forecast.as_of, shown.results)[:12] if is_moving else ""
