"""What can be set beside a forecast to judge it: its polls, its baselines, earlier results, and why it missed."""

from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from forecast.elections import Election
from forecast.elections.congress import redrawn
from forecast.elections.places import NATION, state_of
from forecast.models import BASELINES
from forecast.records.forecast import Forecast, Outcome, WeightedPoll
from forecast.records.results import RaceResult
from forecast.scoring import diagnosis
from site_src.forecasts import engine
from site_src.forecasts.post_mortem import PostMortem
from site_src.forecasts.rivals import Rival, rivals_of
from site_src.project.need import need

if TYPE_CHECKING:
    from site_src.forecasts.shown import ShownForecast

EARLIER_ELECTIONS = 7
JointOdds = list[tuple[dict[str, str], float]]  # of each way of sharing the offices


class Analysis:
    def __init__(self, shown: ShownForecast) -> None:
        self._shown, self._catalogue = shown, shown.catalogue
        self._forecast, self._election = shown.forecast, shown.election
        self.post_mortem = PostMortem(shown)

    @property
    def _can_rerun(self) -> bool:
        return self._catalogue.forecaster.can_forecast(self._election)

    @property
    def full_outcome(self) -> Outcome | None:
        return self._full.outcome

    @cached_property
    def _full(self) -> Forecast:
        """With all its draws, its tipping points and its correlations, which another model's is made without."""
        forecast = self._forecast
        if forecast.outcome and not forecast.outcome.correlation:
            forecast = self._catalogue.forecaster.forecast(self._election, forecast.model, forecast.as_of, "full")
        return forecast

    @cached_property
    def joint_control(self) -> JointOdds:
        """With the other offices on this ballot whose draws were made in the same way."""
        recipe = need(None if self._shown.what_if else self._full.recipe, "draws")
        need(self._election.rules.has_control or None, "an office that a party can control")
        ballot = (
            election
            for election in self._catalogue.elections
            if election.year == self._election.year and election.rules.has_control
        )
        others = [self._counterpart(election) for election in ballot if election != self._election]
        alike = [
            other
            for other in others
            if other and other.recipe and (other.recipe.seed, other.recipe.count) == (recipe.seed, recipe.count)
        ]
        forecasts = sorted(
            [self._full, *need(alike, "another office on the same ballot")],
            key=lambda entry: entry.election,
            reverse=True,
        )
        what = ("joint", [(entry.recipe, entry.stakes) for entry in forecasts])
        return self._catalogue.sources.numbers(what, JointOdds, lambda: engine.joint.joint_control(forecasts))

    def _counterpart(self, election: Election) -> Forecast | None:
        """An author's draws of one name are taken to be one simulation, row by row."""
        archive, name = self._catalogue.archive, self._forecast.model
        if self._forecast.origin != "imported":
            return self._catalogue.of_record(election).forecast
        return archive.imported(election, name) if name in archive.import_names(election) else None

    def earlier_results(self, race: str) -> Iterator[tuple[int, str, RaceResult]]:
        """Newest first: the race's state, or a House seat for as long as its lines have held."""
        election, state = self._election, state_of(race)
        by_district, declared = election.rules.by_district, self._catalogue.forecaster.inputs.declared.districts
        for _ in range(EARLIER_ELECTIONS):
            if by_district and (
                redrawn(election.year, state) or any(each.race == race for each in declared.get(election, ()))
            ):
                return
            election = election.previous
            results = self._catalogue.counts.results(election)
            for other in (race,) if by_district else (state, f"{state}-S"):
                if other in results and results[other].winner != "void":
                    yield election.year, other, results[other]

    @cached_property
    def polls(self) -> dict[str, list[WeightedPoll]]:
        """The polls behind each race's average, where today's data and code still give that average."""
        if not self._can_rerun or self._forecast.origin == "imported":
            return {}
        averages = {NATION: self._forecast.national and self._forecast.national.poll_average} | self.averages
        return {
            race: polls
            for race, polls in self._catalogue.forecaster.weighted_polls(self._election, self._forecast.as_of).items()
            if abs(sum(poll.weight * poll.adjusted for poll in polls) - (averages.get(race) or 0)) < 0.01
            and len(polls) == self._shown.entry(race).poll_count
        }

    @cached_property
    def baselines(self) -> list[ShownForecast]:
        if not self._can_rerun:
            return []
        return [
            self.model(name)
            for name in BASELINES
            if self._forecast.origin == "imported" or name != self._forecast.model
        ]

    def model(self, name: str) -> ShownForecast:
        """Another model's forecast on the same day."""
        as_of = self._forecast.as_of
        in_range = as_of and self._election.previous.certified <= as_of <= self._election.day
        return self._catalogue.of_model(self._election, name, as_of if in_range else None)

    @cached_property
    def averages(self) -> dict[str, float]:
        """An imported forecast does not say what its polls were, so it is set against ours."""
        if self._forecast.origin == "imported" and self._can_rerun:
            return self.model("poll-average").analysis.averages
        return {race: e.poll_average for race, e in self._forecast.races.items() if e.poll_average is not None}

    @cached_property
    def blame(self) -> diagnosis.Blame | None:
        return diagnosis.blame(self._shown.scorecard, self.averages)

    @cached_property
    def surprise(self) -> diagnosis.Surprise | None:
        what = ("surprise", self._forecast.recipe, self._forecast.seats, self._shown.results)
        return self._catalogue.sources.numbers(
            what, diagnosis.Surprise | None, lambda: diagnosis.surprise(self._shown.scorecard)
        )

    @cached_property
    def rivals(self) -> list[Rival]:
        return rivals_of(self._shown)

    def groups(self, by: str) -> list[diagnosis.Group]:
        if by == "lean":
            return diagnosis.by_lean(self._shown.scorecard, self._catalogue.counts.results(self._election.previous))
        return GROUPINGS[by](self._shown.scorecard)


GROUPINGS = {
    "region": diagnosis.by_region,
    "favourite": diagnosis.by_favourite,
    "battleground": diagnosis.by_battleground,
}
