"""Which elections there are, when they fall and which races they hold."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import date, timedelta

from forecast.elections.apportionment import Censuses
from forecast.elections.data_files import by_race, per_folder, rows
from forecast.elections.offices import OFFICES, Office
from forecast.elections.places import is_district, state_of
from forecast.elections.seats import seats_of
from forecast.errors import HindsightError, suggest

DAYS_TO_CERTIFY = 45
LAST_YEAR = 2099


@dataclass(frozen=True, order=True)
class Election:
    office: str
    year: int

    @classmethod
    def parse(cls, name: str) -> Election:
        problem = f"'{name}' is not an election that Hindsight covers."
        match = re.fullmatch(r"([a-z]+)[-\s_]+([0-9]{4})", name.strip().lower())
        if not match or match[1] not in OFFICES:
            meant = [str(Election(office, int(match[2]))) for office in OFFICES] if match else map(str, all_elections())
            raise HindsightError(f"{problem} {suggest(name, meant)}")
        election, calendar = cls(match[1], int(match[2])), _calendar(match[1])
        if election not in calendar:
            nearest = min(calendar, key=lambda other: (abs(other.year - election.year), -other.year))
            raise HindsightError(f"{problem} Did you mean '{nearest}'?")
        return election

    def __str__(self) -> str:
        return f"{self.office}-{self.year}"

    @property
    def rules(self) -> Office:
        return OFFICES[self.office]

    @property
    def is_held(self) -> bool:
        """A forecast of it is then made after the vote, unless it was frozen in time."""
        return self.year <= self.rules.last_held

    @property
    def tie_breaker(self) -> Election | None:
        """The election on the same day whose winner breaks a tie in this one."""
        other = Election(self.rules.tie_break, self.year) if self.rules.tie_break else None
        return other if other and other.races else None

    @property
    def day(self) -> date:
        """The Tuesday after the first Monday in November."""
        earliest = date(self.year, 11, 2)
        return earliest + timedelta((1 - earliest.weekday()) % 7)

    @property
    def eve(self) -> date:
        return self.day - timedelta(1)

    @property
    def certified(self) -> date:
        """The day from which later forecasts may see this result."""
        return self.day + timedelta(DAYS_TO_CERTIFY)

    @property
    def previous(self) -> Election:
        return Election(self.office, self.year - self.rules.every)

    def scored_apart(self, race: str) -> bool:
        """Maine's and Nebraska's districts would count their states' presidential voters twice."""
        return self.rules.has_electors and is_district(race)

    def later_round(self, race: str) -> str | None:
        """`runoff` or `ranked choice`, where one follows if nobody has a majority."""
        in_force = (row for row in self._rows_about(race, "later_rounds") if int(row["since"] or 0) <= self.year)
        return next((row["kind"] for row in in_force), None)

    def votes_early(self, race: str) -> bool:
        """Whether its first round is in October."""
        return bool(self._rows_about(race, "early_votes"))

    def ballot_places(self, race: str) -> int | None:
        """How many may stand where a party can have several, with 0 for any number. None where it has one nominee."""
        own = (row for row in rows("open_primaries") if row["state"] == state_of(race))
        places = next((int(row["places"]) for row in own if int(row["since"] or 0) <= self.year), None)
        return 0 if places is None and race.endswith("-S") and self.later_round(race) else places

    def _rows_about(self, race: str, name: str) -> list[dict[str, str]]:
        return [row for row in rows(name) if row["office"] == self.office and row["place"] in (race, state_of(race))]

    @property
    def specials(self) -> dict[str, int | None]:
        """The calendar's special elections, each with its seat's class if it has one."""
        own = by_race("specials", self.office).items()
        return {race: int(row["class"] or 0) or None for (year, race), row in own if year == self.year}

    @property
    def races(self) -> list[str]:
        """By the calendar alone. A site may have more: see `races_with`."""
        return list(_races(self))

    def races_with(self, named: Iterable[str] = (), censuses: Censuses | None = None) -> list[str]:
        """With the special elections among the `named` races, and under an author's apportionment."""
        races = [seat.race for seat in seats_of(self.rules, self.year, censuses) if not seat.years_until_up(self.year)]
        specials = {*self.specials, *(race for race in named if race.endswith("-S"))}
        return sorted([*races, *specials]) if specials else races


@per_folder
def _races(election: Election) -> list[str]:
    return election.races_with()


@per_folder
def _calendar(office: str) -> list[Election]:
    rules = OFFICES[office]
    step = 1 if rules.races == "cycles" else rules.every
    return [Election(office, year) for year in range(rules.first_forecast, LAST_YEAR + 1, step)]


def president(year: int) -> Election:
    return Election("president", year)


def all_elections(counted: Collection[Election] = ()) -> list[Election]:
    """Office by office, oldest first. One joins them once the election before it is held, or is among the `counted`."""
    return [
        election
        for office in OFFICES
        for election in _calendar(office)
        if (before := election.previous).is_held or before in counted
    ]
