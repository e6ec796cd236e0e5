"""Electoral votes under the two latest censuses, so that a site without sources can still count to 270."""

from forecast.elections import ELECTOR_DISTRICTS, president
from forecast.places import STATES, is_district

# House seats after the 2010 census; every other state has one, and DC votes as if it had.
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
APPORTIONED_YEARS = range(2012, 2029, 4)


def apportioned(year: int) -> dict[str, int]:
    """Electoral votes by race for one of `APPORTIONED_YEARS`."""
    seats = dict.fromkeys(STATES, 1) | {state: n for n, states in _SEATS_2010.items() for state in states.split()}
    if year > 2020:
        seats |= {state: seats[state] + n for n, states in _CHANGE_2020.items() for state in states.split()}
    return split_by_district(year, {state: n + 2 for state, n in seats.items()})


def split_by_district(year: int, by_state: dict[str, int]) -> dict[str, int]:
    """Maine and Nebraska give one elector per district and two statewide."""
    districts = {race: 1 for race in president(year).races if is_district(race)}
    statewide = {state: 2 for state, (since, _) in ELECTOR_DISTRICTS.items() if year >= since}
    return dict(sorted((by_state | statewide | districts).items()))
