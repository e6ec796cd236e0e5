"""One scorer for every forecast. Errors are predicted minus actual, so above zero overrates the Democrat."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from math import sqrt
from statistics import fmean

from forecast.elections.places import STATES
from forecast.records.forecast import UNKNOWN, Forecast, RaceForecast
from forecast.records.results import RaceResult, Results, national_share


@dataclass(frozen=True)
class ScoredRace:
    race: str
    predicted: RaceForecast
    actual: RaceResult

    @property
    def error(self) -> float | None:
        if self.predicted.share is None or self.actual.share is None:
            return None
        return self.predicted.share - self.actual.share

    @cached_property
    def missed(self) -> bool:
        """Only a called race can be missed, and an exact toss-up is never a right call."""
        return self.actual.winner is not None and self.predicted.favourite != self.actual.winner

    @property
    def trailing(self) -> bool:
        return self.actual.winner is None and self.actual.leader not in (None, self.predicted.favourite)

    @property
    def dem_brier(self) -> float | None:
        """Of the Democrat's odds alone."""
        if self.predicted.win_prob is None or self.actual.winner is None:
            return None
        return (self.predicted.win_prob - (self.actual.winner == "dem")) ** 2

    @cached_property
    def brier(self) -> float | None:
        """Half the squared misses of every side's odds, which with two sides is `dem_brier`."""
        predicted, winner = self.predicted, self.actual.winner
        # A forecast that gives only the Democrat's odds does not say who else would win.
        has_two_sides = predicted.other_prob is None and (winner in ("dem", "rep") or not predicted.candidates)
        if has_two_sides or not (winner and (odds := predicted.odds)):
            return self.dem_brier
        return sum((odds.get(side, 0) - (side == winner)) ** 2 for side in sorted({*odds, winner})) / 2

    def inside(self, interval: tuple[float, float] | None) -> bool | None:
        if interval is None or self.actual.share is None:
            return None
        return interval[0] <= self.actual.share <= interval[1]


@dataclass(frozen=True)
class Scores:
    """A measure is None where the forecast or the count lacks what it needs."""

    races: int
    called: int
    rmse: float | None
    mae: float | None
    bias: float | None
    brier: float | None
    dem_brier: float | None
    coverage: float | None
    wide_coverage: float | None
    missed: list[str]


def scores_of(scored: Iterable[ScoredRace]) -> Scores:
    rows = list(scored)

    def mean(measure: Callable[[ScoredRace], float | None]) -> float | None:
        values = [value for row in rows if (value := measure(row)) is not None]
        return fmean(values) if values else None

    squared_error = mean(lambda row: None if row.error is None else row.error**2)
    return Scores(
        races=len(rows),
        called=sum(row.actual.winner is not None for row in rows),
        rmse=None if squared_error is None else sqrt(squared_error),
        mae=mean(lambda row: None if row.error is None else abs(row.error)),
        bias=mean(lambda row: row.error),
        brier=mean(lambda row: row.brier),
        dem_brier=mean(lambda row: row.dem_brier),
        coverage=mean(lambda row: row.inside(row.predicted.interval)),
        wide_coverage=mean(lambda row: row.inside(row.predicted.wide_interval)),
        missed=[row.race for row in rows if row.missed],
    )


@dataclass(frozen=True)
class Scorecard:
    forecast: Forecast
    results: Results
    tie_breaker: str | None = None  # the party that won the election's `tie_breaker`

    @cached_property
    def rows(self) -> dict[str, ScoredRace]:
        """Every race with both a forecast and a result."""
        races = self.forecast.races
        return {
            race: ScoredRace(race, races[race], self.results[race])
            for race in races
            if race in self.results and self.results[race].winner != "void"
        }

    @cached_property
    def main(self) -> list[ScoredRace]:
        """The races in the headline scores."""
        return [row for race, row in self.rows.items() if not self.forecast.election.scored_apart(race)]

    @cached_property
    def scores(self) -> Scores:
        return scores_of(self.main)

    @property
    def settled_scores(self) -> Scores:
        return scores_of(row for row in self.main if not row.actual.provisional)

    @property
    def district_scores(self) -> Scores:
        return scores_of(row for race, row in self.rows.items() if self.forecast.election.scored_apart(race))

    @property
    def counting(self) -> list[str]:
        """Those whose count is not known to be complete."""
        return [race for race, result in self.results.items() if result.is_counting]

    @property
    def uncalled(self) -> list[str]:
        """Fully counted, but close or awaiting another round."""
        done = (race for race, result in self.results.items() if result.provisional and not result.is_counting)
        return [race for race in done if not self.results[race].winner]

    @property
    def uncounted(self) -> list[str]:
        """Called, with no count yet. A race that has no forecast share needs none."""
        races = self.forecast.races
        called = (race for race, result in self.results.items() if result.provisional and not result.has_count)
        return [race for race in called if race not in races or races[race].share is not None]

    @property
    def unreported(self) -> list[str]:
        return [race for race in self.forecast.seats if race not in self.results]

    @property
    def not_forecast(self) -> list[str]:
        return [race for race in self.forecast.seats if race not in self.forecast.races]

    @cached_property
    def provisional(self) -> bool:
        unfinished = self.counting or self.uncalled or self.uncounted
        return bool(unfinished) or not all(map(self.forecast.election.scored_apart, self.unreported))

    @property
    def unofficial(self) -> list[str]:
        """Those whose count is said not to be certified."""
        return [race for race, result in self.results.items() if result.unofficial]

    @property
    def counted_on(self) -> date | None:
        return max((result.as_of for result in self.results.values() if result.as_of), default=None)

    @property
    def national_share(self) -> float | None:
        return national_share(self.results, len(STATES)) if self.forecast.election.rules.one_ticket else None

    def seats_won(self, party: str) -> int:
        won = (race for race, result in self.results.items() if result.winner == party)
        return self.forecast.not_up.get(party, 0) + sum(self.forecast.seats.get(race, 0) for race in won)

    def seats_leading(self, party: str) -> int:
        uncalled = ((race, result) for race, result in self.results.items() if result.winner is None)
        return sum(self.forecast.seats.get(race, 0) for race, result in uncalled if result.leader == party)

    @property
    def winner(self) -> str | None:
        """Where there is nothing to control, the party that is sure of more of the races."""
        if not self.forecast.election.rules.has_control:
            called = Counter(result.winner for result in self.results.values() if result.winner)
            lead, left = called["dem"] - called["rep"], len(self.forecast.seats) - called.total()
            return None if abs(lead) <= left else "dem" if lead > 0 else "rep"
        casting_vote = self.forecast.casting_vote(self.tie_breaker)
        for party in ("dem", "rep"):
            if self.seats_won(party) + (casting_vote == party) >= self.forecast.majority:
                return party
        return None

    @property
    def all_called(self) -> bool:
        return sum(map(self.seats_won, ("dem", "rep", "other", "void", UNKNOWN))) == self.forecast.total_seats
