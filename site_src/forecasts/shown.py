"""One forecast together with its results and its place on the site: what a figure or a sentence is about."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, TypeVar

from forecast.elections import LAST_HELD_YEAR, president
from forecast.elections.congress import redrawn
from forecast.elections.nominees import nominees
from forecast.elections.places import NATION, state_of
from forecast.errors import UnavailableError
from forecast.models import BASELINES, DEFAULT_MODEL
from forecast.records.forecast import Forecast, Outcome, RaceForecast, WeightedPoll
from forecast.records.results import RaceResult, Results
from forecast.scoring import Scorecard, diagnosis
from site_src.project.words import OFFICE_NAMES, election_title

if TYPE_CHECKING:
    from site_src.forecasts.catalogue import Catalogue
    from site_src.forecasts.comparison import ModelComparison
    from site_src.forecasts.track_record import TrackRecord

T = TypeVar("T")
FIRST_CONGRESS_RACE_PAGES = 2018
EARLIER_ELECTIONS = 7
PARTY_NOUNS = {"dem": "the Democrat", "rep": "the Republican", "other": "another candidate"}


def need(value: T | None, what: str) -> T:
    if value is None or (isinstance(value, list | tuple | dict) and not value):
        raise UnavailableError(f"this needs {what}")
    return value


@dataclass(eq=False)
class ShownForecast:
    catalogue: "Catalogue"
    forecast: Forecast
    url: str | None = None  # None for a model that has no pages of its own
    what_if: str = ""  # a scenario's title

    def __post_init__(self) -> None:
        self.desk = self.catalogue.desk
        self.election = self.forecast.election

    @cached_property
    def results(self) -> Results:
        return self.desk.results(self.election)

    @cached_property
    def card(self) -> Scorecard | None:
        elected = None
        if self.forecast.tie_break == "president":
            same_day = president(self.election.year)
            elected = Scorecard(
                Forecast(same_day, "", None, {}, self.desk.seats(same_day)), self.desk.results(same_day)
            ).winner
        card = Scorecard(self.forecast, self.results, elected)
        return card if card.main else None

    @cached_property
    def full_outcome(self) -> Outcome | None:
        """With the tipping points and correlations, which another model's forecast is made without."""
        forecast = self.forecast
        if forecast.outcome and not forecast.outcome.tipping:
            forecast = self.desk.computed(self.election, forecast.model, forecast.as_of, "full")
        return forecast.outcome

    @property
    def scorecard(self) -> Scorecard:
        return need(self.card, f"results for {self.election}")

    @cached_property
    def kind(self) -> str:
        """backtest, frozen, imported, what-if, outlook or forecast."""
        forecast = self.forecast
        if self.what_if:
            return "what-if"
        if forecast.origin == "imported":
            return "imported"
        if forecast.origin == "frozen":
            return "frozen" if forecast.frozen_in_time else "backtest"
        if self.results or self.election.year <= LAST_HELD_YEAR:
            return "backtest"
        return "forecast" if "polls" in forecast.newest_inputs else "outlook"

    @property
    def is_outlook(self) -> bool:
        """It stays one when it is frozen."""
        default = self.forecast.model == DEFAULT_MODEL and not self.election.is_congress
        return self.kind == "outlook" or (
            self.kind == "frozen" and default and "polls" not in self.forecast.newest_inputs
        )

    @property
    def label(self) -> str:
        kind = {"frozen": "forecast, frozen before the vote", "imported": f"imported forecast: {self.forecast.model}"}
        after_the_fact = " backtest" if self.what_if and self.results else ""
        by = "" if self.kind == "imported" or self.forecast.model == DEFAULT_MODEL else f" by {self.forecast.model}"
        return f"{election_title(self.election)} {kind.get(self.kind, self.kind)}{after_the_fact}{by}"

    @cached_property
    def names(self) -> dict[str, str]:
        if self.election.is_congress:
            return PARTY_NOUNS | {"dem": "the Democrats", "rep": "the Republicans"}
        return PARTY_NOUNS | nominees(self.election.year, self.forecast.as_of or self.election.day)

    def candidate(self, race: str, party: str) -> str:
        if not self.election.is_congress:
            return self.names[party]
        named = self.forecast.races[race].candidates.get(party, []) if race in self.forecast.races else []
        return named[0] if len(named) == 1 else PARTY_NOUNS[party]

    def verb(self, singular: str, plural: str) -> str:
        """A nominee is; the Democrats are."""
        return plural if self.election.is_congress else singular

    @property
    def unit(self) -> str:
        return "seats" if self.election.is_congress else "electoral votes"

    @property
    def place(self) -> str:
        return "seat" if self.election.is_congress else "state"

    @property
    def prize(self) -> str:
        return f"the {OFFICE_NAMES[self.election.office]}" if self.election.is_congress else "the Electoral College"

    @property
    def comparison(self) -> "ModelComparison":
        return self.catalogue.comparisons[self.election.office]

    @property
    def track_record(self) -> "TrackRecord":
        return self.catalogue.track_records[self.election.office]

    @cached_property
    def joint_control(self) -> list[tuple[dict[str, str], float]]:
        """With the other offices on this ballot whose draws were made in the same way."""
        recipe = need(None if self.what_if else self.forecast.recipe, "draws")
        ballot = (election for election in self.catalogue.elections if election.year == self.election.year)
        others = [self.catalogue.of_record(election).forecast for election in ballot if election != self.election]
        alike = [
            other
            for other in others
            if other.recipe and (other.recipe.seed, other.recipe.count) == (recipe.seed, recipe.count)
        ]
        forecasts = sorted(
            [self.forecast, *need(alike, "another office on the same ballot")],
            key=lambda entry: entry.election,
            reverse=True,
        )

        def compute() -> list[tuple[dict[str, str], float]]:
            from forecast.simulation.joint import joint_control

            return joint_control(forecasts)

        return self.desk.remember(
            ("joint", [entry.recipe for entry in forecasts]), list[tuple[dict[str, str], float]], compute
        )

    def earlier_results(self, race: str) -> Iterator[tuple[int, str, RaceResult]]:
        """Newest first: a Senate seat's state, or a House seat for as long as its lines have held."""
        election, state = self.election, state_of(race)
        for _ in range(EARLIER_ELECTIONS):
            if election.office == "house" and redrawn(election.year, state):
                return
            election = election.previous
            results = self.desk.results(election)
            for other in (race,) if election.office == "house" else (state, f"{state}-S"):
                if other in results and results[other].winner != "void":
                    yield election.year, other, results[other]

    def entry(self, race: str) -> RaceForecast:
        return need(
            self.forecast.national if race == NATION else self.forecast.races.get(race), f"a forecast of {race}"
        )

    def actual_share(self, race: str) -> float | None:
        if race == NATION:
            return self.card.national_share if self.card else None
        return self.results[race].share if race in self.results else None

    def race_url(self, race: str) -> str | None:
        has_page = race in self.forecast.races or (race == NATION and self.forecast.national)
        if self.election.is_congress and self.election.year < FIRST_CONGRESS_RACE_PAGES:
            return None
        return f"{self.url}{race.lower()}/" if self.url and has_page and not self.what_if else None

    @cached_property
    def polls(self) -> dict[str, list[WeightedPoll]]:
        """The polls behind each race's average, where today's data and code still give that average."""
        if self.election not in self.desk.computable or self.forecast.origin == "imported":
            return {}
        averages = {NATION: self.forecast.national and self.forecast.national.poll_average} | self.averages
        return {
            race: polls
            for race, polls in self.desk.weighted_polls(self.election, self.forecast.as_of).items()
            if abs(sum(poll.weight * poll.adjusted for poll in polls) - (averages.get(race) or 0)) < 0.01
            and len(polls) == self.entry(race).poll_count
        }

    @cached_property
    def baselines(self) -> list["ShownForecast"]:
        if self.election not in self.desk.computable:
            return []
        return [
            self.model(name) for name in BASELINES if self.forecast.origin == "imported" or name != self.forecast.model
        ]

    def model(self, name: str) -> "ShownForecast":
        """Another model's forecast on the same day."""
        as_of = self.forecast.as_of
        in_range = as_of and self.election.previous.certified <= as_of <= self.election.day
        return ShownForecast(self.catalogue, self.desk.computed(self.election, name, as_of if in_range else None))

    @cached_property
    def averages(self) -> dict[str, float]:
        """An imported forecast does not say what its polls were, so it is set against ours."""
        if self.forecast.origin == "imported" and self.election in self.desk.computable:
            return self.model("poll-average").averages
        return {race: e.poll_average for race, e in self.forecast.races.items() if e.poll_average is not None}

    @cached_property
    def blame(self) -> diagnosis.Blame | None:
        return diagnosis.blame(self.scorecard, self.averages)

    @cached_property
    def surprise(self) -> diagnosis.Surprise | None:
        what = ("surprise", self.forecast.recipe, self.forecast.seats, self.results)
        return self.desk.remember(what, diagnosis.Surprise | None, lambda: diagnosis.surprise(self.scorecard))

    def groups(self, by: str) -> list[diagnosis.Group]:
        if by == "lean":
            return diagnosis.by_lean(self.scorecard, self.desk.results(self.election.previous))
        return GROUPINGS[by](self.scorecard)


GROUPINGS = {
    "region": diagnosis.by_region,
    "favourite": diagnosis.by_favourite,
    "battleground": diagnosis.by_battleground,
}
