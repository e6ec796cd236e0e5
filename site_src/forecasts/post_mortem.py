"""Why a forecast missed: its causes, its patterns, the seats that flipped, and how the pollsters did."""

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, Any

from forecast.scoring.causes import Causes, Corrected, split_causes, with_true_nation
from forecast.scoring.diagnosis import measured
from forecast.scoring.flips import Flips, find_flips
from forecast.scoring.least_squares import FEWEST_RACES
from forecast.scoring.national_vote import NationalVote, national_vote
from forecast.scoring.patterns import Pattern, find_patterns
from forecast.scoring.pollsters import Grade, grade_pollsters
from forecast.scoring.setting import Setting
from site_src.forecasts import engine
from site_src.project.digests import digest
from site_src.project.need import need
from site_src.project.words import in_words

if TYPE_CHECKING:
    from site_src.forecasts.shown import ShownForecast

ENOUGH = f"vote shares in {in_words(FEWEST_RACES)} races, and the traits of their places"


class PostMortem:
    """Each part raises `UnavailableError` if it lacks an input."""

    def __init__(self, shown: ShownForecast) -> None:
        self._shown, self._forecaster = shown, shown.catalogue.forecaster

    @cached_property
    def setting(self) -> Setting:
        """By today's data, whatever made the forecast. It is empty without the election's sources."""
        election, training = self._shown.election, self._forecaster.training
        if not self._forecaster.can_forecast(election):
            return Setting()

        def compute() -> Setting:
            return engine.survey.setting_of(engine.run.view_for(training.data, election, election.eve))

        return training.for_election(election, "setting", Setting, compute)

    @property
    def _sourced(self) -> Setting:
        """So that a lack of the sources is named as such, and not as a lack of polls or traits."""
        self._forecaster.sources.require(self._shown.election)
        return self.setting

    @property
    def newest_poll_age(self) -> int:
        return need(self._sourced.newest_poll_age, "polls of single races")

    @cached_property
    def errors(self) -> dict[str, float]:
        return {row.race: row.error or 0 for row in measured(self._shown.scorecard)}

    @cached_property
    def _inputs(self) -> str:
        forecast = self._shown.forecast
        return digest(forecast.races, forecast.national, forecast.seats, self._shown.results, self.setting.traits)

    def _kept[T](self, what: object, kind: Any, compute: Callable[[], T]) -> T:
        need(self._sourced.traits if len(self.errors) >= FEWEST_RACES else None, ENOUGH)
        return self._forecaster.sources.numbers((what, self._shown.election, self._inputs), kind, compute)

    @cached_property
    def nation(self) -> NationalVote:
        card = self._shown.scorecard
        return need(self._kept("nation", NationalVote | None, lambda: national_vote(card, self.setting)), ENOUGH)

    @cached_property
    def causes(self) -> Causes:
        card, nation, averages = self._shown.scorecard, self.nation, self._shown.analysis.averages
        return self._kept(("causes", averages), Causes, lambda: split_causes(card, self.setting, nation, averages))

    @cached_property
    def corrected(self) -> Corrected:
        return with_true_nation(self._shown.scorecard, self.nation)

    @cached_property
    def patterns(self) -> list[Pattern]:
        errors = self.errors
        return need(self._kept("patterns", list[Pattern], lambda: find_patterns(errors, self.setting.traits)), ENOUGH)

    def pattern(self, trait: str) -> Pattern:
        found = (pattern for pattern in self.patterns if pattern.trait == trait)
        return need(next(found, None), f"enough states that differ in '{trait}'")

    @cached_property
    def flips(self) -> Flips:
        return need(find_flips(self._shown.scorecard, self.setting.holders), "a called race whose holder is known")

    @cached_property
    def pollsters(self) -> list[Grade]:
        return grade_pollsters(self._shown.scorecard, self._sourced.final_polls)
