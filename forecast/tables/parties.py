"""How files spell parties."""

import re
from difflib import get_close_matches
from functools import lru_cache

from forecast.elections.places import STATES, plain

OTHER = "other"
SIDE_WORDS = {"dem": "the Democrat", "rep": "the Republican", OTHER: "another candidate"}
MAJOR = {
    "dem": "democrat(?:ic)? (?:farmer labou?r|npl|non ?partisan league)|d npl|dnl|dfl|democrat(?:s|ic)?|dems?|d",
    "rep": "republicans?|grand old|gop|repub|reps?|r",
}
INDEPENDENT = "independents?|indep|ind|i|unaffiliated|non ?partisan|no party(?: affiliation| preference)?|npa|npp"
# Parties that lend their ballot lines to a Democrat or a Republican.
FUSION = (
    "working families|wfp?|wor|conservative|con|crv|libertarian|progressive|prog|liberal|independence|womens equality"
)
_MINOR = re.compile(
    rf"\b(?:{INDEPENDENT}|{FUSION}|lib|lbt|green|grn|constitution\w*|reform|socialis\w+|workers|working|labor|americans?"
    r"|taxpayers|unity|united|liberty|freedom|justice|peace|people|natural law|prohibition|marijuana|cannabis|alliance"
    r"|forward|moderate|petition\w*|unenrolled|affiliation|slogan|others?|oth|none|third|minor)\b"
)
_STATE_NAMES = "|".join(state.name.lower() for state in STATES.values())
_FILLER = re.compile(
    rf"\b(?:prefers|party|preference|the|nominees?|candidate|and|incumbent|(?:of )?(?:{_STATE_NAMES}))\b"
)
_HAS_MAJOR = re.compile(rf"\b(?:{MAJOR['dem']}|{MAJOR['rep']})\b")
_WRITE_IN = re.compile(r"write ?ins?")
_MAJOR_WORDS = ("democrat", "democratic", "republican")


@lru_cache(maxsize=16384)
def party_of(label: str) -> str | None:
    """dem or rep, for a label that plainly means one of them."""
    words = _words(label)
    if not _HAS_MAJOR.search(words):
        return None
    core = _FILLER.sub("", words)
    for spelling in (core, re.sub(rf"\b(?:{FUSION})\b", "", core)):
        for party, names in MAJOR.items():
            if re.fullmatch(f"(?:{names})(?: (?:{names}))?", " ".join(spelling.split())):
                return party
    return None


@lru_cache(maxsize=4096)
def side_of_label(label: str) -> str | None:
    """dem, rep or other; None if the label is blank or not understood."""
    if party := party_of(label):
        return party
    words = _words(label)
    is_code = label.isalpha() and label.isupper() and len(label) <= 3
    is_minor = (is_code or "party" in words or _MINOR.search(words)) and not resembles_major(label)
    return OTHER if is_minor or _WRITE_IN.search(words) else None


@lru_cache(maxsize=4096)
def resembles_major(label: str) -> bool:
    return any(
        sorted(word) in (sorted("dem"), sorted("rep"), sorted("gop"))
        or word.startswith(("democ", "repub"))
        or get_close_matches(word, _MAJOR_WORDS, cutoff=0.8)
        for word in plain(label).split()
    )


def is_independent(label: str) -> bool:
    return bool(re.fullmatch(INDEPENDENT, plain(label)))


def is_fusion_line(label: str) -> bool:
    return bool(re.fullmatch(FUSION, plain(label)))


def unknown_party(label: str) -> str:
    return f"'{label[:60]}' is not a party that Hindsight knows. Write dem, rep or independent."


def _words(label: str) -> str:
    return plain(label.replace("'", "").replace("’", ""))
