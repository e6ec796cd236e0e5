"""Tables with a row for each candidate, whether of results or of polls."""

import re
from collections.abc import Container

from forecast.elections.places import plain
from forecast.tables.headings import Field, Fields
from forecast.tables.sheet import Row

CANDIDATE_FIELDS: Fields = {
    "candidate": Field(
        "the candidate",
        ["candidates?|candidate (full )?name|choice( name)?", "(candidate )?last name|last|answer|nominee", "name"],
    ),
    "party": Field(
        "the candidate's party",
        [
            "party detailed|ballot party|(candidate|choice) party|party line|ballot line",
            "party",
            "party (name|code|id|affiliation|abbreviation)|(individual|political) party",
        ],
    ),
    "party_kind": Field("the party, where its own column is blank or unclear", ["party simplified"]),
    "round": Field("the round of a ranked-choice count", ["(ranked choice |rcv )?round"]),
}
LAST_ROUND, RUNOFF_ROUND = 99, 100  # later than any round that has a number
_ROUNDS = {"first": 1, "first choice": 1, "second": 2, "final": LAST_ROUND, "last": LAST_ROUND, "runoff": RUNOFF_ROUND}


def names_candidates(fields: Container[str]) -> bool:
    return "candidate" in fields or "party" in fields


def round_of(row: Row) -> int:
    if not row["round"]:
        return 1
    words = plain(row["round"].removesuffix(".0")).replace("round", "").strip()
    if number := re.fullmatch(r"(\d\d?)(?:st|nd|rd|th)?", words):
        return max(1, int(number[1]))
    return _ROUNDS.get(words) or row.reject("round", "is not a round. Write 1, 2 or final.")
