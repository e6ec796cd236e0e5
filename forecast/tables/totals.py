"""Labels that stand for no one candidate or place: totals, turnout, spoilt ballots and scattered votes."""

import re
from functools import lru_cache

from forecast.elections.places import plain

A_TOTAL = "with a total"
_TOTAL = re.compile(
    r"(.+ )?(sub)?totals?( .+)?|sum|all( states| counties| precincts)?|overall|percent(age)?s?|pv"
    r"|(.+ )?(state|county|district) ?wide( .+)?"
)
_NO_VOTES = re.compile(
    r"\b(?:ballots?|(?:under|over) ?votes?|turn ?out|registered|registration|eligible|electorate|voters|precincts"
    r"|spoil(?:ed|t)|invalid|rejected|exhausted"
    r"|continuing|inactive|abstentions?|abstain\w*|void|votes cast|population|public counter)\b"
    r"|^(?:.+ )?(?:sub)?totals?\b|^blanks?\b|^(?:majority|plurality|margin|swing|difference|lead|sum|valid votes)\b"
    r"|^(?:all|all candidates|overall|null|under|over|times (?:cast|counted|blank voted))$|\b(?:hold|gain from .*)$"
)
_MANY = re.compile(
    r"(?:all |total |misc\w* |unresolved |unassigned )?(?:others?|write ?ins?|scatter(?:ing|ed)?|misc\w*)"
    r"(?: (?:votes?|candidates?|parties|totals?|others?|write ?ins?|scattering))*|none of (?:these|the) .*"
)


@lru_cache(maxsize=16384)
def is_total(text: str) -> bool:
    return bool(_TOTAL.fullmatch(plain(text)))


@lru_cache(maxsize=16384)
def is_no_votes(name: str) -> bool:
    """A total, the turnout, spoilt ballots and the like."""
    return bool(_NO_VOTES.search(plain(name))) and not is_many(name)


@lru_cache(maxsize=16384)
def is_many(name: str) -> bool:
    """Votes that went to no one candidate, such as write-ins."""
    return bool(_MANY.fullmatch(plain(name)))
