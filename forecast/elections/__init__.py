"""Which elections there are, when they fall and which races they hold."""

import re
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cache

from forecast.elections.apportionment import house_seats
from forecast.elections.congress import senate_races, tie_break
from forecast.elections.offices import OFFICES, Office
from forecast.elections.places import STATES, is_district, state_of
from forecast.errors import HindsightError, suggest

LAST_YEARS = {"president": 2028, "senate": 2026, "house": 2026}
LAST_HELD_YEAR = 2026  # a forecast of this year or before, unless frozen in time, is made after the vote
# State -> (first election split by district, number of districts).
ELECTOR_DISTRICTS = {"ME": (1972, 2), "NE": (1992, 3)}
DAYS_TO_CERTIFY = 45
RANKED_CHOICE_SINCE = {
    "ME": {"president": 2020, "senate": 2018, "house": 2018},
    "AK": {"president": 2024, "senate": 2022, "house": 2022},
    "DC": {"president": 2028},
}
RUNOFF_STATES, SPECIAL_RUNOFF_STATES = ("GA", "LA"), ("MS", "TX")


@dataclass(frozen=True, order=True)
class Election:
    office: str
    year: int

    @classmethod
    def parse(cls, name: str) -> "Election":
        known = {str(election): election for election in all_elections()}
        spelling = re.sub(r"[\s_]+", "-", name.strip().lower())
        if spelling not in known:
            raise HindsightError(f"'{name}' is not an election that Hindsight covers. {suggest(name, known)}")
        return known[spelling]

    def __str__(self) -> str:
        return f"{self.office}-{self.year}"

    @property
    def rules(self) -> Office:
        return OFFICES[self.office]

    @property
    def is_held(self) -> bool:
        """A forecast of it is then made after the vote, unless it was frozen in time."""
        return self.year <= LAST_HELD_YEAR

    @property
    def tie_breaker(self) -> "Election | None":
        """The election on the same day whose winner breaks a tie in this one."""
        return president(self.year) if tie_break(self.office, self.year) == "president" else None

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
    def previous(self) -> "Election":
        return Election(self.office, self.year - self.rules.every)

    @property
    def is_congress(self) -> bool:
        return self.office != "president"

    def scored_apart(self, race: str) -> bool:
        """Maine's and Nebraska's districts would count their states' presidential voters twice."""
        return not self.is_congress and is_district(race)

    def has_later_round(self, race: str) -> bool:
        """Whether a runoff or a ranked-choice count follows if nobody has a majority."""
        state = state_of(race)
        if self.year >= RANKED_CHOICE_SINCE.get(state, {}).get(self.office, 9999):
            return True
        return self.is_congress and (state in RUNOFF_STATES or (race.endswith("-S") and state in SPECIAL_RUNOFF_STATES))

    @property
    def races(self) -> list[str]:
        return list(self._races())

    @cache  # noqa: B019 (there are only a few elections)
    def _races(self) -> list[str]:
        if self.office == "house":
            return [f"{state}-{n}" for state, seats in house_seats(self.year).items() for n in range(1, seats + 1)]
        if self.office == "senate":
            return senate_races(self.year)
        districts = [
            f"{state}-{number}"
            for state, (since, count) in ELECTOR_DISTRICTS.items()
            if self.year >= since
            for number in range(1, count + 1)
        ]
        return sorted([*STATES, *districts])


def president(year: int) -> Election:
    return Election("president", year)


def all_elections() -> list[Election]:
    return [
        Election(office, year)
        for office, rules in OFFICES.items()
        for year in range(rules.first_forecast, LAST_YEARS[office] + 1, rules.every)
    ]
