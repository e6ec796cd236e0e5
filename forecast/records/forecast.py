"""The one kind of forecast that every model, frozen file, imported table and published peer becomes.

Shares are the Democratic percent of the two-party vote. These records need no heavy library to load.
"""

from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Literal
from zoneinfo import ZoneInfo

from forecast.elections import Election

INTERVAL_LEVEL = 0.8
WIDE_LEVEL = 0.95
EASTERN = ZoneInfo("America/New_York")

Details = dict[str, dict[str, dict[str, float]]]  # what a model shows of its workings: table, row, column


@dataclass(frozen=True)
class Step:
    label: str
    share: float  # the estimate once this step is taken


@dataclass(frozen=True)
class RaceForecast:
    share: float | None
    win_prob: float | None = None
    interval: tuple[float, float] | None = None
    wide_interval: tuple[float, float] | None = None
    steps: tuple[Step, ...] = ()
    poll_average: float | None = None
    poll_count: int = 0
    other_prob: float | None = None  # of an independent who stands in a Democrat's place
    candidates: dict[str, list[str]] = field(default_factory=dict)  # for Congress: by each side that has any
    incumbent: str | None = None
    party_shares: tuple[float, float] | None = None  # the Democrat's and the Republican's percent of all votes

    @property
    def unopposed(self) -> bool:
        """Only one side is standing, though it may have two candidates."""
        return len(self.candidates) == 1

    @property
    def favourite_odds(self) -> float | None:
        odds = self.win_prob if self.other_prob is None else self.other_prob
        return None if odds is None else max(odds, 1 - odds)

    @property
    def favourite(self) -> str | None:
        """By probability where there is one. An exact toss-up has no favourite."""
        if (self.other_prob or 0) > 0.5:
            return "other"
        edge = self.win_prob - 0.5 if self.win_prob is not None else 0 if self.share is None else self.share - 50
        return "dem" if edge > 0 else "rep" if edge < 0 else None


@dataclass(frozen=True)
class TurnoutRecipe:
    """A simulation of each state's voters, one by one. Lists follow `states`; pairs are Democrat, Republican."""

    states: list[str]
    eligible: list[float]
    eligible_spread: list[float]
    chance: list[tuple[float, float]]  # that an eligible person votes for each party
    chance_variance: list[tuple[float, float]]
    party_shock: float = 0  # the spread, in log odds, of a turnout surge that one party gets in every state


@dataclass(frozen=True)
class DrawRecipe:
    """All that is needed to make the same draws again. Lists follow `races`."""

    seed: int
    count: int
    degrees_of_freedom: float
    races: list[str]
    mean: list[float]
    shared: dict[str, list[float]]  # each shared error's standard deviation in each race, signed
    own: list[float]  # the standard deviation of each race's own error
    votes: list[float]  # expected two-party votes, which weigh districts in a state and states in the nation
    turnout: TurnoutRecipe | None = None
    office: str = "president"


@dataclass(frozen=True)
class Outcome:
    """What the draws add up to. A seat is an electoral vote in a presidential election."""

    dem_win: float
    rep_win: float
    tie: float  # neither side wins: a tie that nobody breaks, or an independent holding the balance
    dem_wins_vote_only: float  # wins the popular vote while the Republican wins the election
    rep_wins_vote_only: float
    dem_seat_odds: list[float]  # by number of seats, from zero, those not up included
    tipping: dict[str, float]
    correlation: dict[str, list[float]]  # columns in the order of the keys

    @property
    def mean_seats(self) -> float:
        return sum(seats * odds for seats, odds in enumerate(self.dem_seat_odds))

    def seat_range(self, level: float) -> tuple[int, int]:
        return self.seat_quantile((1 - level) / 2), self.seat_quantile((1 + level) / 2)

    def seat_quantile(self, quantile: float) -> int:
        total = 0.0
        for seats, odds in enumerate(self.dem_seat_odds):
            total += odds
            if total >= quantile:
                return seats
        return len(self.dem_seat_odds) - 1


@dataclass(frozen=True)
class Moment:
    """The same model's forecast on an earlier day of the campaign."""

    as_of: date
    dem_win: float
    mean_seats: float
    seat_range: tuple[int, int]
    shares: dict[str, tuple[float, float, float]]  # by race: the share and the ends of its interval


@dataclass(frozen=True)
class Forecast:
    election: Election
    model: str
    as_of: date | None
    races: dict[str, RaceForecast]
    seats: dict[str, int]
    interval_level: float | None = INTERVAL_LEVEL
    national: RaceForecast | None = None
    outcome: Outcome | None = None
    recipe: DrawRecipe | None = None
    newest_inputs: dict[str, date] = field(default_factory=dict)
    details: Details = field(default_factory=dict)
    timeline: tuple[Moment, ...] = ()
    origin: Literal["computed", "frozen", "imported"] = "computed"
    made_at: datetime | None = None  # when it was frozen

    @property
    def frozen_in_time(self) -> bool:
        return self.made_at is not None and self.made_at.astimezone(EASTERN).date() < self.election.day

    @property
    def majority(self) -> int:
        return self.total_seats // 2 + 1

    @property
    def not_up(self) -> dict[str, int]:
        return self.election.not_up

    @property
    def total_seats(self) -> int:
        return sum(self.seats.values()) + sum(self.not_up.values())

    @property
    def tie_break(self) -> str | None:
        """Who controls an evenly split Senate: dem, rep, or whoever is elected `president`."""
        return self.election.tie_break

    def needed(self, party: str) -> int:
        return self.majority - (self.tie_break == party)

    def seats_favoured(self, party: str) -> int:
        favoured = (race for race, entry in self.races.items() if entry.favourite == party)
        return self.not_up.get(party, 0) + sum(self.seats[race] for race in favoured)


@dataclass(frozen=True)
class WeightedPoll:
    """One poll's part in its race's average."""

    pollster: str
    date: date
    sample: int | None
    population: str
    sponsor: str
    share: float
    house: float  # this and the next two are added to `share`
    voters: float
    movement: float
    weight: float  # a race's weights sum to one

    @property
    def adjusted(self) -> float:
        return self.share + self.house + self.voters + self.movement
