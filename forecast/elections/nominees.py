"""Who ran for president, and from which day that was known."""

from datetime import date
from typing import NamedTuple


class Ticket(NamedTuple):
    nominee: str
    home: str
    mate_home: str | None
    since: date  # when the nomination was all but certain
    mate_since: date
    sitting_president: bool

    @property
    def surname(self) -> str:
        return self.nominee.split()[-1]


def _ticket(nominee: str, home: str, mate_home: str | None, since: str = "", mate_since: str = "") -> Ticket:
    """A star marks the sitting president. Dates matter only in the years that are forecast."""
    days = (date.fromisoformat(day) if day else date.min for day in (since, mate_since))
    return Ticket(nominee.rstrip("*"), home, mate_home, next(days), next(days), nominee.endswith("*"))


_TICKETS = {
    "dem": {
        1952: [_ticket("Adlai Stevenson", "IL", "AL")],
        1956: [_ticket("Adlai Stevenson", "IL", "TN")],
        1960: [_ticket("John Kennedy", "MA", "TX")],
        1964: [_ticket("Lyndon Johnson*", "TX", "MN")],
        1968: [_ticket("Hubert Humphrey", "MN", "ME")],
        1972: [_ticket("George McGovern", "SD", "MD")],
        1976: [_ticket("Jimmy Carter", "GA", "MN")],
        1980: [_ticket("Jimmy Carter*", "GA", "MN")],
        1984: [_ticket("Walter Mondale", "MN", "NY")],
        1988: [_ticket("Michael Dukakis", "MA", "TX")],
        1992: [_ticket("Bill Clinton", "AR", "TN")],
        1996: [_ticket("Bill Clinton*", "AR", "TN")],
        2000: [_ticket("Al Gore", "TN", "CT")],
        2004: [_ticket("John Kerry", "MA", "NC", "2004-03-03", "2004-07-06")],
        2008: [_ticket("Barack Obama", "IL", "DE", "2008-06-03", "2008-08-23")],
        2012: [_ticket("Barack Obama*", "IL", "DE")],
        2016: [_ticket("Hillary Clinton", "NY", "VA", "2016-06-07", "2016-07-22")],
        2020: [_ticket("Joe Biden", "DE", "CA", "2020-04-08", "2020-08-11")],
        2024: [_ticket("Joe Biden*", "DE", "CA"), _ticket("Kamala Harris", "CA", "MN", "2024-07-22", "2024-08-06")],
    },
    "rep": {
        1952: [_ticket("Dwight Eisenhower", "KS", "CA")],
        1956: [_ticket("Dwight Eisenhower*", "KS", "CA")],
        1960: [_ticket("Richard Nixon", "CA", "MA")],
        1964: [_ticket("Barry Goldwater", "AZ", "NY")],
        1968: [_ticket("Richard Nixon", "CA", "MD")],
        1972: [_ticket("Richard Nixon*", "CA", "MD")],
        1976: [_ticket("Gerald Ford*", "MI", "KS")],
        1980: [_ticket("Ronald Reagan", "CA", "TX")],
        1984: [_ticket("Ronald Reagan*", "CA", "TX")],
        1988: [_ticket("George Bush", "TX", "IN")],
        1992: [_ticket("George Bush*", "TX", "IN")],
        1996: [_ticket("Bob Dole", "KS", "NY")],
        2000: [_ticket("George W. Bush", "TX", "WY")],
        2004: [_ticket("George W. Bush*", "TX", "WY")],
        2008: [_ticket("John McCain", "AZ", "AK", "2008-03-04", "2008-08-29")],
        2012: [_ticket("Mitt Romney", "MA", "WI", "2012-04-10", "2012-08-11")],
        2016: [_ticket("Donald Trump", "NY", "IN", "2016-05-04", "2016-07-15")],
        2020: [_ticket("Donald Trump*", "FL", "IN")],
        2024: [_ticket("Donald Trump", "FL", "OH", "2024-03-06", "2024-07-15")],
    },
}
PARTIES = tuple(_TICKETS)


def tickets(year: int, party: str) -> list[Ticket]:
    """Everyone who was at some time the party's presumed nominee, in order."""
    return _TICKETS[party].get(year, [])


def ticket(year: int, party: str, day: date = date.max) -> Ticket | None:
    """The party's ticket as far as it was known on `day`."""
    known = [entry for entry in tickets(year, party) if entry.since <= day]
    if not known:
        return None
    return known[-1] if known[-1].mate_since <= day else known[-1]._replace(mate_home=None)


def nominees(year: int, day: date = date.max) -> dict[str, str]:
    """Surnames by party, for the parties whose nominee was known on `day`."""
    return {party: entry.surname for party in PARTIES if (entry := ticket(year, party, day))}
