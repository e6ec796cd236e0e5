"""One race as a contest between two sides, whether they are the parties or a party and an independent."""

from dataclasses import dataclass
from functools import cached_property

from forecast.elections.nominees import short_name
from forecast.elections.places import NATION, race_name
from forecast.predictors.poll_trend import poll_average
from forecast.records.forecast import WeightedPoll
from site_src.figures.shades import SIDE_LETTERS
from site_src.forecasts.shown import ShownForecast
from site_src.project.words import Number, fixed, margin
lazy from forecast.simulation.spans import spans

Span = tuple[float, float]
SIDES = ("dem", "other", "rep")  # from left to right
PARTY_NAMES = {"dem": "Democrat", "other": "Independent", "rep": "Republican"}


def place_name(shown: ShownForecast, race: str) -> str:
    return shown.office.words.nation if race == NATION else race_name(race)


@dataclass
class Contest:
    """Every share here is the `left` side's, of the votes for `left` and `right`."""

    shown: ShownForecast
    race: str

    def __post_init__(self) -> None:
        self.entry = self.shown.entry(self.race)
        self.left, self.right = ("other" if party == self.entry.in_place_of else party for party in ("dem", "rep"))

    @property
    def sides(self) -> list[str]:
        """All that are standing, a third included."""
        return [side for side in SIDES if side in (self.entry.candidates or ("dem", "rep"))]

    def names(self, side: str) -> list[str]:
        forecast = self.shown.forecast
        ballot = forecast.national if self.shown.office.one_ticket and forecast.national else self.entry
        return ballot.candidates.get(side, [])

    def called(self, side: str) -> str:
        """A surname, or else words such as "the Democrat"."""
        if self.race == NATION or self.shown.office.one_ticket:
            return self.shown.naming.sides[side]
        names = self.names(side)
        return short_name(names[0]) if len(names) == 1 else f"the {PARTY_NAMES[side]}{'s' * (len(names) > 1)}"

    def leader(self, share: float) -> str:
        return self.left if share > 50 else self.right

    def lead(self, share: float) -> Number:
        """Such as D+2.4 or I+0.3."""
        lead = margin(share)
        return Number(lead, SIDE_LETTERS[self.leader(share)] + str(lead)[1:] if "+" in str(lead) else str(lead))

    def lead_in_words(self, share: float) -> str:
        size = str(margin(share)).partition("+")[2]
        return f"{self.called(self.leader(share))} by {size} points" if size else "a dead heat"

    def tick(self, share: float) -> str:
        return f"{SIDE_LETTERS[self.leader(share)]}+{abs(round(2 * share - 100, 3)):g}" if share != 50 else "Even"

    @property
    def share(self) -> float | None:
        entry, recipe = self.entry, self.shown.forecast.recipe
        if not entry.in_place_of:
            return entry.share
        if entry.other_share is not None:
            return entry.other_share if self.left == "other" else 100 - entry.other_share
        return recipe.mean[recipe.races.index(self.race)] if recipe and not entry.unopposed else None

    def vote(self, side: str) -> Number | None:
        """A side's predicted percent of the votes for all `sides`."""
        third = 0 if self.entry.in_place_of else self.entry.other_share or 0
        if side not in (self.left, self.right):
            return fixed(third) if third else None
        if self.share is None:
            return None
        return fixed((self.share if side == self.left else 100 - self.share) * (1 - third / 100))

    @cached_property
    def intervals(self) -> tuple[Span | None, Span | None]:
        """The usual one and the wide one."""
        forecast = self.shown.forecast
        if self.entry.interval or not (self.entry.in_place_of and (recipe := forecast.recipe)):
            return self.entry.interval, self.entry.wide_interval
        races = [race for race, entry in forecast.races.items() if entry.in_place_of]

        def compute() -> dict[str, tuple[Span, Span]]:
            return spans(recipe, races)

        sources = self.shown.catalogue.sources
        return sources.numbers(("spans", recipe, races), dict[str, tuple[Span, Span]], compute)[self.race]

    @property
    def actual(self) -> float | None:
        if not self.entry.in_place_of:
            return self.shown.actual_share(self.race)
        result = self.shown.results.get(self.race)
        rival = result and (result.rep if self.left == "other" else result.dem)
        if not (result and result.ind and rival):
            return None
        return 100 * (result.ind if self.left == "other" else rival) / (result.ind + rival)

    @property
    def result_word(self) -> str:
        shown = self.shown
        counting = shown.scorecard.provisional if self.race == NATION else shown.results[self.race].provisional
        return "Count so far" if counting else "Result"

    @cached_property
    def polls(self) -> list[WeightedPoll]:
        """Heaviest first: those that the forecast used or, failing that, the same day's as they are read today."""
        shown, forecaster = self.shown, self.shown.catalogue.forecaster
        if self.race in shown.analysis.polls or not self.entry.poll_count:
            return shown.analysis.polls.get(self.race, [])
        if shown.what_if or not forecaster.can_forecast(shown.election):
            return []
        return forecaster.weighted_polls(shown.election, shown.forecast.as_of).get(self.race, [])

    @property
    def polls_are_as_used(self) -> bool:
        """Where an independent stands in, only a forecast that was made just now can vouch for them."""
        return self.race in self.shown.analysis.polls or self.shown.forecast.origin == "computed"

    @property
    def poll_average(self) -> float | None:
        """The one that the forecast used."""
        average = self.shown.analysis.averages.get(self.race, self.entry.poll_average)
        return poll_average(self.polls) if average is None and self.polls_are_as_used and self.polls else average

    @property
    def keywords(self) -> list[str]:
        """What a reader may type to find the race, beside its name."""
        names = [] if self.shown.office.one_ticket else [name for side in self.sides for name in self.names(side)]
        return [self.race, *names]
