"""Which state, district or county each row of an author's table is about, whatever its columns are called."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from forecast.elections.counties import STATE_BY_FIPS, county_code, find_county
from forecast.elections.places import NATION, STATES, TERRITORIES, is_district, plain, race_id, state_of
from forecast.errors import HindsightError, suggest
from forecast.tables.headings import heading_words
from forecast.tables.totals import is_total

KINDS = ("state", "district", "county")
Columns = dict[str, list[str]]  # by heading
_COUNTY = r"county|parish|borough"
_CODE = r"fips|fp$|geo ?id|\bid\b|code"


class Place(NamedTuple):
    id: str | None  # a race's id or a county's FIPS code; None if the row names neither
    typed: str
    state: str | None = None
    is_off_map: bool = False  # a total or a territory, which is no mistake


def places_of(columns: Columns, by: str) -> tuple[str, list[Place]]:
    """The kind of place, which is worked out unless `by` gives it, and each row's place."""
    if by and by not in KINDS:
        raise HindsightError(f"a map cannot be by '{by}'. {suggest(by, KINDS)}")
    states = _column(columns, r"state|^st\b|postal|abbr", _is_state) or _column(columns, "", _is_named_state)
    if by in ("", "county") and (counties := _counties(columns, states, is_asked=bool(by))):
        return "county", counties
    if by != "county" and (races := _races(columns, states, by)):
        return by or ("district" if _mostly(races, lambda place: is_district(place.id or "")) else "state"), races
    raise HindsightError(
        f"no column says which {by or 'state, district or county'} each row is. Add a `state` column, a `district` "
        "column such as PA-7, or a `fips` column of counties' codes."
    )


def _mostly[T](cells: Sequence[T], test: Callable[[T], object]) -> bool:
    return 2 * sum(bool(test(cell)) for cell in cells if cell) > sum(map(bool, cells))


def _column(columns: Columns, heading: str, test: Callable[[str], object]) -> list[str]:
    """The first whose heading has the pattern, and most of whose cells pass the test."""
    named = (cells for name, cells in columns.items() if re.search(heading, heading_words(name)))
    return next((cells for cells in named if _mostly(cells, test)), [])


def _is_state(cell: str) -> bool:
    return race_id(cell) in STATES


def _has_letters(cell: str) -> bool:
    return any(map(str.isalpha, cell))


def _is_named_state(cell: str) -> bool:
    return _has_letters(cell) and _is_state(cell)


def _is_off_map(*cells: str) -> bool:
    return any(is_total(cell) or plain(cell) in TERRITORIES or race_id(cell) == NATION for cell in cells)


def _counties(columns: Columns, states: list[str], is_asked: bool) -> list[Place]:
    codes = _column(columns, "" if is_asked else f"{_COUNTY}|{_CODE}", lambda cell: find_county(None, cell, ""))
    names = _column(columns, _COUNTY, lambda cell: _has_letters(cell) and not county_code(cell))
    if not names and (codes or is_asked):
        names = _column(columns, "^(area |geo )?name$|place|geography", _has_letters)
    names = names or _column(columns, "", lambda cell: re.search(rf"(?i) ({_COUNTY})\b", cell))
    if not codes and states and (short := _column(columns, "county ?(fips|fp)", lambda c: c.isdecimal() and not c[3:])):
        fips = (STATES[code].fips if (code := race_id(state)) in STATES else "" for state in states)
        codes = [f"{state}{county:0>3}" for state, county in zip(fips, short, strict=True)]
    if not (codes or names):
        return []
    blank = [""] * len(codes or names)
    return list(map(_county, states or blank, codes or blank, names or blank, strict=True))


def _county(state_text: str, code_text: str, typed_name: str) -> Place:
    """The state may follow the name, as in `Erie County, Pennsylvania`."""
    name, _, after = typed_name.rpartition(",") if "," in typed_name else (typed_name, "", "")
    state_text, code = state_text or after.strip(), county_code(code_text) or ""
    state = named if (named := race_id(state_text)) in STATES else STATE_BY_FIPS.get(code[:2])
    is_sum = code.endswith("000") or code_text == "0"
    is_off_map = _is_off_map(state_text, name) or is_sum or (code[:2] or "0") > "56"
    typed = " ".join(filter(None, (code_text, typed_name))) or state_text
    return Place(None if is_sum else find_county(state, code_text, name), typed, state, is_off_map)


def _races(columns: Columns, states: list[str], by: str) -> list[Place]:
    numbers = _column(columns, r"district|^dist\b|^cd\b|seat (number|no)", lambda cell: _district("PA", cell))
    if by != "state" and states and numbers:
        return [
            Place(_district(state, number), f"{state} {number}", None, _is_off_map(state))
            for state, number in zip(states, numbers, strict=True)
        ]
    cells = _column(columns, "", lambda cell: is_district(race_id(cell) or "")) if by != "state" else []
    if not cells and by == "district" and (codes := _column(columns, _CODE, _census_district)):
        return [Place(_census_district(code), code) for code in codes]
    cells = cells or _column(columns, "^race", race_id) or states or _column(columns, _CODE, _is_state)
    cells = cells or _column(columns, "", lambda cell: _has_letters(cell) and race_id(cell))
    return [Place(None if _is_off_map(cell) else race_id(cell), cell, None, _is_off_map(cell)) for cell in cells]


def _district(state_text: str, number: str) -> str | None:
    """The state's own id, if it has one seat."""
    state = race_id(state_text)
    race = race_id(f"{state} {number}".strip()) if state in STATES else None
    return race if race and state_of(race) == state else None


def _census_district(code: str) -> str | None:
    """`4207` is PA-7."""
    match = re.fullmatch(r"(?:\d+US)?(\d\d?)(\d\d)", code)
    return _district(match[1], match[2]) if match else None
