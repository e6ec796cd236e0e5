"""How many House seats and electoral votes each state has under each census."""

from forecast.elections.data_files import per_folder, rows

YEARS_PER_CENSUS = 10
SENATORS = 2  # each state has an elector for each of them


@per_folder
def _seats_by_census() -> dict[int, dict[str, int]]:
    states = rows("apportionment")
    censuses = [column for column in states[0] if column != "state"]
    return {int(census): {row["state"]: int(row[census]) for row in states} for census in censuses}


def house_seats(year: int) -> dict[str, int]:
    """By the last census before `year`. Years before the first one on file take that one."""
    seats = _seats_by_census()
    return dict(seats[max((census for census in seats if census < year), default=min(seats))])


def apportioned_years() -> list[int]:
    """The presidential years whose electoral votes are on file, so that a site without sources can count to 270."""
    censuses = _seats_by_census()
    return [year for year in range(min(censuses) + 1, max(censuses) + YEARS_PER_CENSUS + 1) if year % 4 == 0]


def apportioned(year: int) -> dict[str, int]:
    """Electoral votes by race for one of `apportioned_years`."""
    seats = house_seats(year) | {"DC": 1}
    return split_by_district(year, {state: count + SENATORS for state, count in seats.items()})


def districts(seats: dict[str, int]) -> list[str]:
    return [f"{state}-{number}" for state, count in seats.items() for number in range(1, count + 1)]


def elector_districts(year: int) -> dict[str, int]:
    """The number of districts in each state that splits its electors."""
    return {row["state"]: int(row["districts"]) for row in rows("elector_districts") if int(row["since"]) <= year}


def split_by_district(year: int, by_state: dict[str, int]) -> dict[str, int]:
    """Such a state gives one elector per district and two statewide."""
    split = elector_districts(year)
    return dict(sorted((by_state | dict.fromkeys(split, SENATORS) | dict.fromkeys(districts(split), 1)).items()))
