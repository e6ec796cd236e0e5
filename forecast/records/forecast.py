"""The one kind of forecast that every model, frozen file, imported table and published peer becomes.

Shares are the Democratic percent of the two-party vote. These records need no heavy library to load.
"""

from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Literal, NamedTuple
from zoneinfo import ZoneInfo

from forecast.elections import Election

INTERVAL_LEVEL = 0.8
WIDE_LEVEL = 0.95
UNKNOWN = "unknown"  # the holder of a seat whose last race has no call
EASTERN = ZoneInfo("America/New_York")

Details = dict[str, dict[str, dict[str, float]]]  # what a model shows of its workings: table, row, column


class Step(NamedTuple):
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
    other_prob: float | None = None  # of an independent's win, where one is standing
    candidates: dict[str, list[str]] = field(default_factory=dict)  # by each side that has any; it may name none
    incumbent: str | None = None  # the side of the seat's holder, if they are running
    party_shares: tuple[float, float] | None = None  # the Democrat's and the Republican's percent of all votes
    other_share: float | None = None  # the independent's percent of the votes for the sides in `candidates`
    holder: str | None = None  # the side that holds the seat, where that is known
    presumed: tuple[str, ...] = ()  # the sides whose candidate nobody has declared

    @property
    def unopposed(self) -> bool:
        """Only one side is standing, though it may have two candidates."""
        return len(self.candidates) == 1

    @property
    def in_place_of(self) -> str | None:
        """The party that has no candidate where an independent has."""
        absent = (party for party in ("dem", "rep") if party not in self.candidates)
        return next(absent, None) if "other" in self.candidates else None

    @property
    def odds(self) -> dict[str, float]:
        """By side. Empty for a forecast that gives none."""
        if self.win_prob is None:
            return {}
        other = {} if self.other_prob is None else {"other": self.other_prob}
        return {"dem": self.win_prob, "rep": max(round(1 - self.win_prob - (self.other_prob or 0), 12), 0.0)} | other

    @property
    def favourite_odds(self) -> float | None:
        return max(self.odds.values(), default=None)

    @property
    def favourite(self) -> str | None:
        """By probability where there is one. An exact toss-up has no favourite."""
        strengths = self.odds or ({} if self.share is None else {"dem": self.share, "rep": 100 - self.share})
        most = max(strengths.values(), default=None)
        leaders = [side for side, strength in strengths.items() if strength == most]
        return leaders[0] if len(leaders) == 1 else None


@dataclass(frozen=True)
class FieldRecipe:
    """How a race is won when its draw, of one side against another, does not settle that."""

    sides: tuple[str, str] = ("dem", "rep")  # who is ahead when the draw is above 50, and who when it is below
    third: tuple[float, float] | None = None  # a third side's share of all three: its log odds, and their spread
    transfer: float | None = None  # in a later round, the part of a beaten party's voters who go to the third side
    later_shift: tuple[float, float] | None = None  # from the first count to the last: its mean and spread, in points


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
class GivenDraws:
    """Draws that were made elsewhere, and are kept in a file."""

    checksum: str
    decided: tuple[str, ...] = ()  # the races whose winners it holds too, since their shares do not settle them
    breaks_ties: bool = False  # whether it holds the winner of the election's `tie_breaker`
    path: str = field(default="", repr=False, compare=False)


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
    fields: dict[str, FieldRecipe] = field(default_factory=dict)  # by race
    given: GivenDraws | None = None  # they stand in for the seed and the errors


@dataclass(frozen=True)
class Outcome:
    """What the draws add up to. A seat is an electoral vote in a presidential election.

    Where there is nothing to control, a side wins by taking more of the races than the other.
    """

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
    dem_win: float | None  # an import without draws lacks this and the range
    mean_seats: float | None
    seat_range: tuple[int, int] | None
    shares: dict[str, tuple[float, float, float]]  # by race: the share and the ends of its interval
    odds: dict[str, tuple[float, float | None]] = field(default_factory=dict)  # an import's: dem, then other


@dataclass(frozen=True)
class Stakes:
    """What an election is for, beside its own races."""

    not_up: dict[str, int] = field(default_factory=dict)  # seats by holder: dem, rep, other or UNKNOWN
    tie_break: str | None = None  # dem, rep, or the office whose winner on the same day breaks a tie
    # Where each seat is a state's own government: who holds those that are not up, and everyone's residents.
    holders: dict[str, str] = field(default_factory=dict)
    residents: dict[str, int] = field(default_factory=dict)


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
    stakes: Stakes = field(default_factory=Stakes)
    origin: Literal["computed", "frozen", "imported"] = "computed"  # an import stays one when it is frozen
    made_at: datetime | None = None  # when it was frozen

    @property
    def frozen_in_time(self) -> bool:
        return self.made_at is not None and self.made_at.astimezone(EASTERN).date() < self.election.day

    @property
    def majority(self) -> int:
        return self.total_seats // 2 + 1

    @property
    def not_up(self) -> dict[str, int]:
        return self.stakes.not_up

    @property
    def total_seats(self) -> int:
        return sum(self.seats.values()) + sum(self.not_up.values())

    @property
    def tie_break(self) -> str | None:
        """Who controls an evenly split Senate: dem, rep, or whoever is elected `president`."""
        return self.stakes.tie_break

    def casting_vote(self, elected: str | None) -> str | None:
        """The party that wins a tie, if `elected` is the party that wins the election's `tie_breaker`."""
        return elected if self.election.tie_breaker else self.tie_break

    def needed(self, party: str) -> int:
        return self.majority - (self.tie_break == party)

    def seats_favoured(self, party: str) -> int:
        favoured = (race for race, entry in self.races.items() if entry.favourite == party)
        return self.not_up.get(party, 0) + sum(self.seats[race] for race in favoured)


def moment_of(forecast: Forecast) -> Moment:
    """Without draws, the mean of the seats is the sum of the races' odds, if every race has them."""
    assert forecast.as_of
    outcome, races = forecast.outcome, forecast.races
    odds = {race: (entry.win_prob, entry.other_prob) for race, entry in races.items() if entry.win_prob is not None}
    mean_seats = outcome.mean_seats if outcome else None
    if not outcome and forecast.seats and forecast.seats.keys() <= odds.keys():
        mean_seats = forecast.not_up.get("dem", 0) + sum(odds[race][0] * n for race, n in forecast.seats.items())
    shares = {}
    for race, entry in races.items():
        if entry.share is not None:
            low, high = entry.interval or (entry.share, entry.share)
            shares[race] = round(entry.share, 2), round(low, 2), round(high, 2)
    return Moment(
        as_of=forecast.as_of,
        dem_win=outcome.dem_win if outcome else None,
        mean_seats=None if mean_seats is None else round(mean_seats, 1),
        seat_range=outcome.seat_range(INTERVAL_LEVEL) if outcome else None,
        shares=shares,
        odds=odds if forecast.origin == "imported" else {},
    )


@dataclass(frozen=True, slots=True)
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
