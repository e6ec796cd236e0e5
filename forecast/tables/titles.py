"""How files spell offices and the stages of an election."""

import re
from difflib import get_close_matches
from functools import lru_cache
from typing import NamedTuple

from forecast.elections.places import STATES, plain

GENERAL, RUNOFF, PRIMARY = "general", "runoff", "primary"
ANOTHER = "another"
_FEDERAL = r"(?:u ?s|united states|federal)"
_OFFICES = {
    "president": r"(?:electors? (?:for |of )?)?(?:presidential|president|pres|potus|p)"
    r"(?: (?:and )?(?:vice president|vp))?(?: electors?)?",
    "senate": r"senate|senators?|sen|s",
    "house": r"house(?: representatives)?|representatives?|rep|congress(?:ional|man|person)?|h|generic ballot",
}
_AROUND = re.compile(
    rf"\b(?:{_FEDERAL}|of|the|for|in|to|member|general|election|race|seat|full|regular|term|(?:19|20)\d\d"
    r"|vote for (?:1|one)|special|unexpired|partial|class i+|at large"
    r"|(?:congressional )?district|dist|cd|no|\d+(?:st|nd|rd|th)?|g)\b"
)
_ITS_WORDS = {
    "president": ("president", "presidential"),
    "senate": ("senate", "senator"),
    "house": ("house", "representative", "congress", "congressional"),
}
_STATE_NAMES = "|".join(sorted((state.name.lower() for state in STATES.values()), key=len, reverse=True))
_LOCAL = re.compile(
    r"(?<!united )\bstate\b|\b(?:assembly|delegates?|general court|legislat\w+|council|board|county|city|village"
    r"|borough|commission\w*|shadow|school|town)\b"
)


class Title(NamedTuple):
    """What a cell such as `U.S. House, District 7` or `Ohio Senate` says."""

    office: str | None  # president, senate, house or ANOTHER; None if it only resembles one of the three
    federal: bool = False  # a bare `Senate` or `House` may be a state's
    state: str = ""
    district: str = ""
    special: bool = False
    stage: str = GENERAL


@lru_cache(maxsize=4096)
def title_of(text: str) -> Title:
    words = plain(text)
    # FiveThirtyEight's codes: general or open primary, then special, then runoff; else a party's primary.
    if code := re.fullmatch(r"(pres|sen|house) (?:[go](s)?(r)?|([pdr]))", words):
        stage = PRIMARY if code[4] else RUNOFF if code[3] else GENERAL
        return Title(title_of(code[1]).office, True, special=bool(code[2]), stage=stage)
    if _LOCAL.search(words):
        return Title(ANOTHER)
    if re.search(r"\b(?:primary|caucus|preference)\b", words):
        return Title(ANOTHER, stage=PRIMARY)
    codes = [code for code in re.findall(r"(?<![A-Za-z])[A-Z]{2}(?![A-Za-z])", text) if code in STATES]
    named = re.search(rf"\b(?:{_STATE_NAMES})\b", words)
    state = named[0] if named else next((code.lower() for code in codes if code != "IN" or "in cong" not in words), "")
    rest = re.sub(rf"\b{state}\b|\brun ?off\b", "", words) if state else re.sub(r"\brun ?off\b", "", words)
    core = " ".join(_AROUND.sub("", rest).split()).removesuffix(" congress")
    office = next((office for office, pattern in _OFFICES.items() if re.fullmatch(pattern, core)), None)
    office = office or ("house" if not core and "congressional" in words else None)
    if not office:
        near = any(get_close_matches(word, own, cutoff=0.85) for word in core.split() for own in _ITS_WORDS.values())
        return Title(None if near else ANOTHER)
    number = re.search(r"\b(\d\d?)(?:st|nd|rd|th)?\b", re.sub(r"vote for 1|\d{3,}", "", rest))
    return Title(
        office,
        federal=office == "president" or len(core) == 1 or bool(re.search(rf"\b{_FEDERAL}\b|congress|generic", words)),
        state="US" if "generic" in words else state,
        district=number[1] if number else "",
        special=bool(re.search(r"special|unexpired|partial", words)),
        stage=RUNOFF if re.search(r"run ?off", words) else GENERAL,
    )


@lru_cache(maxsize=256)
def stage_of(text: str) -> str | None:
    """None if it is not understood."""
    words = " ".join(re.sub(r"\b(?:special|elections?|\d{4}|nov(?:ember)?(?: \d\d?)?)\b", "", plain(text)).split())
    if re.fullmatch(r"|g|gen|ge|general|regular|(?:jungle|blanket) primary|jungle|first round|round 1", words):
        return GENERAL
    if re.fullmatch(r"(?:general |gen |december |january )?run ?off|gr|ro|second round|round 2", words):
        return RUNOFF
    return (
        PRIMARY if re.search(r"\b(?:p|pri|prim|primary|primaries|caucus(?:es)?|convention|recall)\b", words) else None
    )
