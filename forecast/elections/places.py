"""The states, and the many ways in which files spell a race."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

NATION = "US"


class State(NamedTuple):
    name: str
    fips: int
    division: str
    region: str


# Census region -> Census division -> "code FIPS name".
_CENSUS = {
    "Northeast": {
        "New England": "CT 9 Connecticut, ME 23 Maine, MA 25 Massachusetts, NH 33 New Hampshire, "
        "RI 44 Rhode Island, VT 50 Vermont",
        "Middle Atlantic": "NJ 34 New Jersey, NY 36 New York, PA 42 Pennsylvania",
    },
    "Midwest": {
        "East North Central": "IL 17 Illinois, IN 18 Indiana, MI 26 Michigan, OH 39 Ohio, WI 55 Wisconsin",
        "West North Central": "IA 19 Iowa, KS 20 Kansas, MN 27 Minnesota, MO 29 Missouri, NE 31 Nebraska, "
        "ND 38 North Dakota, SD 46 South Dakota",
    },
    "South": {
        "South Atlantic": "DE 10 Delaware, DC 11 District of Columbia, FL 12 Florida, GA 13 Georgia, MD 24 Maryland, "
        "NC 37 North Carolina, SC 45 South Carolina, VA 51 Virginia, WV 54 West Virginia",
        "East South Central": "AL 1 Alabama, KY 21 Kentucky, MS 28 Mississippi, TN 47 Tennessee",
        "West South Central": "AR 5 Arkansas, LA 22 Louisiana, OK 40 Oklahoma, TX 48 Texas",
    },
    "West": {
        "Mountain": "AZ 4 Arizona, CO 8 Colorado, ID 16 Idaho, MT 30 Montana, NV 32 Nevada, NM 35 New Mexico, "
        "UT 49 Utah, WY 56 Wyoming",
        "Pacific": "AK 2 Alaska, CA 6 California, HI 15 Hawaii, OR 41 Oregon, WA 53 Washington",
    },
}
STATES = dict(
    sorted(
        (code, State(name, int(fips), division, region))
        for region, divisions in _CENSUS.items()
        for division, members in divisions.items()
        for code, fips, name in (member.split(maxsplit=2) for member in members.split(", "))
    )
)
REGIONS = tuple(_CENSUS)
TERRITORIES = frozenset(
    {
        "pr",
        "puerto rico",
        "gu",
        "guam",
        "vi",
        "virgin islands",
        "us virgin islands",
        "as",
        "american samoa",
        "mp",
        "northern mariana islands",
    }
)

# Newspapers' abbreviations, where they are not the postal code with points.
_AP_STYLE = (
    "AL ala, AZ ariz, AR ark, CA calif, CO colo, CT conn, DE del, FL fla, IL ill, IN ind, KS kan, MA mass, MI mich, "
    "MN minn, MS miss, MT mont, NE neb, NV nev, OK okla, OR ore, TN tenn, WA wash, WV wva, WI wis, WY wyo"
)
_SPELLINGS = {
    **{short: code for code, short in map(str.split, _AP_STYLE.split(", "))},
    **{
        spelling: code
        for code, state in STATES.items()
        for spelling in (code.lower(), state.name.lower(), str(state.fips), f"{state.fips:02}")
    },
    **dict.fromkeys(("washington dc", "dist of columbia", "dist of col"), "DC"),
    **dict.fromkeys(("us", "usa", "united states", "national", "nation", "nationwide", "npv"), NATION),
    **dict.fromkeys(("generic", "generic ballot", "popular vote", "national popular vote"), NATION),
}
_DISTRICT_WORD = r"(?:congressional district|district|dist|cd|d)"
_DISTRICT = re.compile(rf"(.+?)(?: s)?(?: {_DISTRICT_WORD})? ?0?(\d\d?)(?:st|nd|rd|th)?(?: {_DISTRICT_WORD})?")
_STATEWIDE = re.compile(r"(.+?)(?: s)? (?:al|at large|statewide|0+)(?: district)?")
_SPECIAL = re.compile(r"(.+?) (?:s|special)(?: election)?")
_ORDINAL_WORDS = {"first": "1", "second": "2", "third": "3"}


@lru_cache(maxsize=16384)
def plain(text: str) -> str:
    """Lower-case words and digits alone, so that spellings of one name compare equal."""
    return " ".join(re.findall(r"[^\W_]+", text.casefold().replace(".", "")))


@lru_cache(maxsize=4096)
def race_id(text: str) -> str | None:
    """`ME-2` from `M2`, `ME-02`, `ME-D2` or `Maine CD-2`; `PA` from a code, name or FIPS; None if it is no place."""
    words = plain(re.sub(r"^(\d+)[.,]0$", r"\1", text.strip()))
    if words in _SPELLINGS or words.isdigit():
        return _SPELLINGS.get(words)
    words = " ".join(_ORDINAL_WORDS.get(word, word) for word in words.split())
    if match := _SPECIAL.fullmatch(words):
        return f"{_SPELLINGS[match[1]]}-S" if _SPELLINGS.get(match[1]) in STATES else None
    if match := _STATEWIDE.fullmatch(words):
        return _SPELLINGS.get(match[1])
    if match := _DISTRICT.fullmatch(words):
        state = _SPELLINGS.get(match[1]) or {"m": "ME", "n": "NE"}.get(match[1])
        return f"{state}-{int(match[2])}" if state in STATES else None
    return None


def state_of(race: str) -> str:
    return race[:2]


def is_district(race: str) -> bool:
    return race[3:].isdigit()


def race_name(race: str) -> str:
    if race == NATION:
        return "United States"
    name = STATES[state_of(race)].name
    if race.endswith("-S"):
        return f"{name} (special)"
    return f"{name}’s {ordinal(int(race[3:]))} district" if is_district(race) else name


def ordinal(number: int) -> str:
    suffix = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{suffix}"


@lru_cache(maxsize=16384)
def surname(name: str) -> str:
    """A key for one person across files, from `Ben Ray Luján Jr.` or `LUJAN, Ben Ray`."""
    bare = re.sub(r"(?i),? \b(jr|sr|ii|iii|iv)\b\.?|\(.*?\)|['’]", "", unicodedata.normalize("NFKD", name))
    words = plain(bare.partition(",")[0].encode("ascii", "ignore").decode()).split()
    return words[-1] if words else ""
