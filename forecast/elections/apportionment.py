"""How many House seats each state has under the two latest censuses."""

from forecast.elections.places import STATES

# House seats after the 2010 census; every other state has one.
_SEATS_2010 = {
    2: "HI ID ME NH RI",
    3: "NE NM WV",
    4: "AR IA KS MS NV UT",
    5: "CT OK OR",
    6: "KY LA",
    7: "AL CO SC",
    8: "MD MN MO WI",
    9: "AZ IN MA TN",
    10: "WA",
    11: "VA",
    12: "NJ",
    13: "NC",
    14: "GA MI",
    16: "OH",
    18: "IL PA",
    27: "FL NY",
    36: "TX",
    53: "CA",
}
_CHANGE_2020 = {2: "TX", 1: "CO FL MT NC OR", -1: "CA IL MI NY OH PA WV"}


def house_seats(year: int) -> dict[str, int]:
    """For elections from 2012 to 2030."""
    seats = {state: 1 for state in STATES if state != "DC"}
    seats |= {state: n for n, states in _SEATS_2010.items() for state in states.split()}
    if year > 2020:
        seats |= {state: seats[state] + n for n, states in _CHANGE_2020.items() for state in states.split()}
    return seats
