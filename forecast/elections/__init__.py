"""Which elections there are, when they fall and which races they hold."""

import re
from dataclasses import dataclass
from datetime import date, timedelta

from forecast.elections import calendar
from forecast.elections.apportionment import districts, elector_districts, house_seats
from forecast.elections.calendar import last_held_year
from forecast.elections.congress import senate_states
from forecast.elections.data_files import by_race, per_folder, rows
from forecast.elections.offices import OFFICES, Office
from forecast.elections.places import STATES, is_district, state_of
from forecast.errors import HindsightError, suggest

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
    def rules(self) -> Office:
        return OFFICES[self.office]

    @property
    def is_held(self) -> bool:
        """A forecast of it is then made after the vote, unless it was frozen in time."""
        return self.year <= last_held_year()

    @property
    def not_up(self) -> dict[str, int]:
        """The seats that each party holds and that are not on the ballot."""
        entry = calendar.entries().get((self.office, self.year))
        return dict(entry.not_up) if entry else {}

    @property
    def tie_break(self) -> str | None:
        """Who breaks a tie: `dem`, `rep`, the office whose winner on the same day does, or nobody."""
        entry = calendar.entries().get((self.office, self.year))
        return entry.tie_break if entry else None

    @property
    def tie_breaker(self) -> "Election | None":
        """The election on the same day whose winner breaks a tie in this one."""
        office = self.tie_break
        return Election(office, self.year) if office in OFFICES else None

    def casting_vote(self, elected: str | None) -> str | None:
        """The party that wins a tie, if `elected` is the party that wins the `tie_breaker`."""
        return elected if self.tie_breaker else self.tie_break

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

    def scored_apart(self, race: str) -> bool:
        """Maine's and Nebraska's districts would count their states' presidential voters twice."""
        return self.rules.has_electors and is_district(race)

    def has_later_round(self, race: str) -> bool:
        """Whether a runoff or a ranked-choice count follows if nobody has a majority."""
        return any(
            row["office"] == self.office and int(row["since"] or 0) <= self.year
            for row in rows("later_rounds")
            if row["place"] in (race, state_of(race))
        )

    @property
    def races(self) -> list[str]:
        return list(_races(self))


@per_folder
def _races(election: Election) -> list[str]:
    specials = [race for year, race in by_race("specials", election.office) if year == election.year]
    match election.rules.races:
        case "states":
            return sorted([*STATES, *districts(elector_districts(election.year)), *specials])
        case "classes":
            return sorted([*senate_states(election.year), *specials])
        case "districts":
            return [*districts(house_seats(election.year)), *specials]


def president(year: int) -> Election:
    return Election("president", year)


def all_elections() -> list[Election]:
    """Office by office, oldest first."""
    return [
        Election(office, year)
        for rules in OFFICES.values()
        for office, year in sorted(calendar.entries())
        if office == rules.id and year >= rules.first_forecast
    ]
