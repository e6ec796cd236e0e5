"""How files spell parties, nominees, leads, and the rows and columns that are no candidate."""

import re
import unicodedata
from difflib import get_close_matches
from functools import lru_cache
from typing import NamedTuple

from forecast.elections import Election
from forecast.elections.nominees import PARTIES, Ticket, tickets
from forecast.elections.places import STATES, plain
from forecast.tables.headings import heading_words

OTHER = "other"
MAJOR = {
    "dem": "democrat(?:ic)? (?:farmer labou?r|npl|non ?partisan league)|d npl|dnl|dfl|democrat(?:s|ic)?|dems?|d",
    "rep": "republicans?|grand old|gop|repub|reps?|r",
}
INDEPENDENT = "independents?|indep|ind|i|unaffiliated|non ?partisan|no party(?: affiliation| preference)?|npa|npp"
# Parties that lend their ballot lines to a Democrat or a Republican.
_FUSION = (
    "working families|wfp?|wor|conservative|con|crv|libertarian|progressive|prog|liberal|independence|womens equality"
)
_MINOR = re.compile(
    rf"\b(?:{INDEPENDENT}|{_FUSION}|lib|lbt|green|grn|constitution\w*|reform|socialis\w+|workers|working|labor|americans?"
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
_GIVEN_NAMES = {"Bill": "William", "Bob": "Robert", "Jimmy": "James", "Mitt": "Willard"}
_BEFORE_A_NAME = (
    r"(?:electors?|presidential|president|vice|former|sen|senator|gov|for|dem|rep|republican|democratic|[dr])"
)
_NAMESAKE = re.compile(r"trump jr")

VOTES, TWO_PARTY, PERCENT = "votes", "two-party share", "percent"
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


@lru_cache(maxsize=16384)
def party_of(label: str) -> str | None:
    """dem or rep, for a label that plainly means one of them."""
    words = plain(label.replace("'", "").replace("’", ""))
    if not _HAS_MAJOR.search(words):
        return None
    core = _FILLER.sub("", words)
    spellings = (" ".join(each.split()) for each in (core, re.sub(rf"\b(?:{_FUSION})\b", "", core)))
    return next(
        (
            party
            for each in spellings
            for party, names in MAJOR.items()
            if re.fullmatch(f"(?:{names})(?: (?:{names}))?", each)
        ),
        None,
    )


@lru_cache(maxsize=4096)
def side_of_label(label: str) -> str | None:
    """dem, rep or other; None if the label is blank or not understood."""
    words = plain(label.replace("'", "").replace("’", ""))
    if party := party_of(label) or (OTHER if _WRITE_IN.search(words) else None):
        return party
    is_code = label.isalpha() and label.isupper() and len(label) <= 3
    return OTHER if (is_code or "party" in words or _MINOR.search(words)) and not resembles_major(label) else None


@lru_cache(maxsize=4096)
def resembles_major(label: str) -> bool:
    return any(
        sorted(word) in (sorted("dem"), sorted("rep"), sorted("gop"))
        or word.startswith(("democ", "repub"))
        or get_close_matches(word, _MAJOR_WORDS, cutoff=0.8)
        for word in plain(label).split()
    )


@lru_cache(maxsize=16384)
def is_no_votes(name: str) -> bool:
    """A total, the turnout, spoilt ballots and the like."""
    return bool(_NO_VOTES.search(plain(name))) and not is_many(name)


@lru_cache(maxsize=16384)
def is_many(name: str) -> bool:
    """Votes that went to no one candidate, such as write-ins."""
    return bool(_MANY.fullmatch(plain(name)))


def is_fusion_line(label: str) -> bool:
    return bool(re.fullmatch(_FUSION, plain(label)))


def is_total(text: str) -> bool:
    return bool(
        re.fullmatch(
            r"(.+ )?(sub)?totals?( .+)?|sum|all( states| counties| precincts)?|overall|percent(age)?s?|pv"
            r"|(.+ )?(state|county|district) ?wide( .+)?",
            plain(text),
        )
    )


def folded(name: str) -> str:
    """A name without its accents, case or punctuation."""
    return plain("".join(c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c)))


@lru_cache(maxsize=16384)
def split_label(name: str) -> tuple[str, str]:
    """`Jon Ossoff (D)` as a name and a party's label. A mark of incumbency is dropped."""
    name = re.sub(r"(?i) ?\((?:incumbent|inc\.?)\)|[✓✔]", "", name).strip()
    match = re.fullmatch(r"(.+?) ?\(([^()]+?)(?:-[A-Z]{2})?\)", name)
    return (match[1], match[2]) if match and side_of_label(match[2]) else (name, "")


@lru_cache(maxsize=16384)
def nominee_named(election: Election, text: str) -> tuple[str, str] | None:
    """The party and surname of the presidential nominee, at any time in the campaign, whom `text` names."""
    entries = ((party, entry) for party in PARTIES for entry in tickets(election.year, party))
    found = ((party, entry.surname) for party, entry in entries if _names(entry, text))
    return None if election.is_congress else next(found, None)


def _names(entry: Ticket, text: str) -> bool:
    """The surname must be there, and a given name beside it must not be someone else's."""
    head = plain(re.split(r"(?i)[/&+]| and ", text)[0])
    before, found, after = f" {head} ".partition(f" {entry.surname.lower()} ")
    given = re.sub(rf"\b{_BEFORE_A_NAME}\b", "", before or after * ("," in text)).split()
    own = (first := entry.nominee.split()[0]).lower(), _GIVEN_NAMES.get(first, first).lower()
    fits = not given or any(name.startswith(word[:2]) for word in given for name in own)
    return bool(found) and fits and not _NAMESAKE.search(head)


class CandidateColumn(NamedTuple):
    name: str  # empty where the heading gives the party alone
    label: str
    kind: str  # VOTES, TWO_PARTY, PERCENT, or empty where the heading does not say


@lru_cache(maxsize=4096)
def candidate_column(heading: str) -> CandidateColumn | None:
    """From `dem`, `votes_gop`, `Harris %` or `Jon Ossoff (D)`. With no label, the name may be no candidate's."""
    words, kind = heading_words(heading), ""
    for each, pattern in _KINDS.items():
        if match := re.fullmatch(rf"(?:{pattern})(?: for)? (.+)|(.+?) (?:{pattern})|(dem|rep|gop)(?:{pattern})", words):
            words, kind = match[1] or match[2] or match[3], each
            break
    words = re.sub(r" (?:party|incumbent)\b", "", words)
    labels = f"{MAJOR['dem']}|{MAJOR['rep']}|{INDEPENDENT}|libertarian|lib|green|constitution|{_FUSION}"
    if re.fullmatch(labels, words):
        return CandidateColumn("", words, kind)
    if is_many(words) or words in ("oth", "third", "various"):
        return CandidateColumn("others", "", kind)
    if _NO_NAME.search(words) or is_no_votes(words):
        return None
    match = re.fullmatch(rf"(?P<name>.+?) (?P<label>{labels}|[lg])", words) or re.fullmatch(
        r"(?P<label>democrat(?:ic)?|republican) (?P<name>.+)", words
    )
    return CandidateColumn(match["name"], match["label"].upper(), kind) if match else CandidateColumn(words, "", kind)


def lead_in(text: str) -> tuple[str, float] | None:
    """Who leads and by how many points, from `D+4`, `Harris +2.5` or `Tie`."""
    if plain(text) in ("even", "tie", "tied"):
        return "dem", 0.0
    match = re.fullmatch(r"([^\W\d][^+\d]*?) ?(?:\+|by ) ?(\d\d?(?:[.,]\d+)?|100|\.\d+) ?(?:%|pts?\.?|points?)?", text)
    return (match[1], float(match[2].replace(",", "."))) if match else None
