"""Which elections there are, when they fall and which races they hold."""

import re
from dataclasses import dataclass
from datetime import date, timedelta

from forecast.errors import HindsightError, suggest
from forecast.places import STATES

# The years that each office is forecast for. The last has not been held.
OFFICES = {"president": range(2004, 2029, 4)}
# State -> (first election split by district, number of districts).
ELECTOR_DISTRICTS = {"ME": (1972, 2), "NE": (1992, 3)}
DAYS_TO_CERTIFY = 45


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
        return Election(self.office, self.year - OFFICES[self.office].step)

    @property
    def races(self) -> list[str]:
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
    return [Election(office, year) for office, years in OFFICES.items() for year in years]
