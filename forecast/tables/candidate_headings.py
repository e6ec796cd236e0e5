"""What the heading of a candidate's column says: whose figures are under it, and of what kind."""

import re
from functools import lru_cache
from typing import NamedTuple

from forecast.tables.headings import heading_words
from forecast.tables.parties import FUSION, INDEPENDENT, MAJOR
from forecast.tables.totals import is_many, is_no_votes

VOTES, TWO_PARTY, PERCENT, UNSAID = "votes", "two-party share", "percent", ""
PERCENT_WORDS = "pct|percent|percentage|per|share|vote share|voteshare|pv2p|pv|2p|(?:two|2) party(?: vote)?(?: share)?"
_KINDS = {
    TWO_PARTY: r"pv2p|2p|(?:two|2) party(?: vote)?(?: share)?",
    PERCENT: r"(?:votes? )?(?:pct|percent(?:age)?|share)|per|voteshare|pv|rawpoll|support",
    VOTES: r"(?:total |popular |raw )?votes?(?: totals?| count)?|total|count",
}
_NO_NAME = re.compile(
    r"\d|\b(?:votes?|electoral|electors|evs?|ec|seats?|swing|shift|lean|margin|lead|change|diff|gain|incumbent|cand|name|id"
    r"|win|wins|won|winner|prob\w*|odds|chance|adj\w*|lag|prev\w*|last|registered|voters|turnout|primary|squared|state"
    r"|us|lo|low|lower|hi|high|upper|sd|se|error|actual|result|funds|money|raised|spent|early|mail|absentee"
    r"|pop|vep|vap|fips|code|year|area|income)\b"
)
_LABELS = f"{MAJOR['dem']}|{MAJOR['rep']}|{INDEPENDENT}|libertarian|lib|green|constitution|{FUSION}"
_NAME_THEN_LABEL = re.compile(rf"(?P<name>.+?) (?P<label>{_LABELS}|[lg])")
_LABEL_THEN_NAME = re.compile(r"(?P<label>democrat(?:ic)?|republican) (?P<name>.+)")


class CandidateHeading(NamedTuple):
    name: str  # empty where the heading gives the party alone
    label: str
    kind: str  # VOTES, TWO_PARTY, PERCENT or UNSAID


@lru_cache(maxsize=4096)
def candidate_heading(heading: str) -> CandidateHeading | None:
    """From `dem`, `votes_gop`, `Harris %` or `Jon Ossoff (D)`. With no label, the name may be no candidate's."""
    words, kind = _split_kind(heading_words(heading))
    words = re.sub(r" (?:party|incumbent)\b", "", words)
    if re.fullmatch(_LABELS, words):
        return CandidateHeading("", words, kind)
    if is_many(words) or words in ("oth", "third", "various"):
        return CandidateHeading("others", "", kind)
    if _NO_NAME.search(words) or is_no_votes(words):
        return None
    if match := _NAME_THEN_LABEL.fullmatch(words) or _LABEL_THEN_NAME.fullmatch(words):
        return CandidateHeading(match["name"], match["label"].upper(), kind)
    return CandidateHeading(words, "", kind)


def _split_kind(words: str) -> tuple[str, str]:
    for kind, pattern in _KINDS.items():
        if match := re.fullmatch(rf"(?:{pattern})(?: for)? (.+)|(.+?) (?:{pattern})|(dem|rep|gop)(?:{pattern})", words):
            return match[1] or match[2] or match[3], kind
    return words, UNSAID
