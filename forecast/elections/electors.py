"""Electoral votes under the two latest censuses, so that a site without sources can still count to 270."""

from forecast.elections import ELECTOR_DISTRICTS, president
from forecast.elections.apportionment import house_seats
from forecast.elections.places import is_district

APPORTIONED_YEARS = range(2012, 2029, 4)


def apportioned(year: int) -> dict[str, int]:
    """Electoral votes by race for one of `APPORTIONED_YEARS`."""
    return split_by_district(year, {state: n + 2 for state, n in (house_seats(year) | {"DC": 1}).items()})


def split_by_district(year: int, by_state: dict[str, int]) -> dict[str, int]:
    """Maine and Nebraska give one elector per district and two statewide."""
    districts = {race: 1 for race in president(year).races if is_district(race)}
    statewide = {state: 2 for state, (since, _) in ELECTOR_DISTRICTS.items() if year >= since}
    return dict(sorted((by_state | statewide | districts).items()))
