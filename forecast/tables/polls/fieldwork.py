"""What every poll says about itself: who asked whom, when, and for whom."""

import re
from functools import lru_cache

from forecast.elections.places import plain
from forecast.tables.cells import decimal, whole_number
from forecast.tables.headings import Field, Fields
from forecast.tables.parties import party_of
from forecast.tables.polls.conventions import POPULATION_SPELLINGS
from forecast.tables.sheet import Row, Sheet

FIELDWORK_FIELDS: Fields = {
    "rated_pollster": Field("the pollster, as FiveThirtyEight rates it", ["pollster rating name"]),
    "pollster": Field(
        "the pollster",
        [
            "pollster( name)?",
            "poll source|polling (institute|firm|organi[sz]ation|company)|firm|poll( name)?|survey house",
            "source",
        ],
    ),
    "start": Field("the first day of fieldwork", ["(poll |field )?start( ?date)?|begin( date)?|from"]),
    "end": Field(
        "the last day of fieldwork, or all its days",
        [
            "(poll |field )?end( ?date)?",
            "(poll |field |survey )?dates?( administered| conducted| range| of poll| in field)?|fieldwork( dates?)?"
            "|field period|administered|to",
        ],
    ),
    "middle": Field("the middle day of fieldwork", ["polldate"]),
    "published": Field(
        "the day of publication", ["created at|published|release date|released|createddate|entry date ?time.*"]
    ),
    "sample": Field(
        "the sample's size",
        [
            "raw sample size",
            "sample ?size|number of ?observations|respondents|observations",
            "sample( size \\w\\w)?|n|size",
        ],
    ),
    "comment": Field("notes, which may say that the sample's size is a guess", ["comments?"]),
    "population": Field("the voters who were asked", ["population|sample type|voter type|pop|voters"]),
    "subpopulation": Field(
        "the part of the sample, if not all",
        ["(sample )?sub ?(population|group|sample)|demographic|group|crosstab|subset|segment"],
    ),
    "sponsor": Field("the sponsor's party", ["(partisan )?affiliation", "partisan( sponsor)?|sponsor party"]),
    "tracking": Field("whether the poll overlaps the one before it", ["tracking"]),
    "poll_id": Field("which rows are one poll", ["poll (id|slug)"]),
    "question_id": Field("which rows are one question", ["question id"]),
    "pollster_id": Field("the pollster's id at FiveThirtyEight", ["pollster rating id"]),
}
_EVERYONE = ("", "all", "all voters", "all respondents", "all polls", "overall", "total", "topline")
_WHOLE_POPULATIONS = ("likely voters", "registered voters", "adults")
_SAMPLE = re.compile(r"(?i)(?:n ?= ?|[~≈<>+] ?)?(\d[\d,.' ’]*?|[-–—]|n/?a|unknown)?\+? ?\(?([a-z][a-z ]*)?\)?")
_SPONSOR = re.compile(r" ?\(([DR])\)")
_NO_POLL = re.compile(
    r"(?i)\b(averages?|aggregate|(final|actual|election) results?)\b"
    r"|^election \d{4}|^(rcp|actual|results?|total)$|^\d{4} results?"
    r"|^(fivethirtyeight|538|silver bulletin|270 ?to ?win|real ?clear ?(politics|polling)|race to the wh\w*( house)?"
    r"|decision desk hq/the hill|the hill/ddhq|votehub)$"
)


def keep_whole_polls(sheet: Sheet) -> None:
    if averages := set(filter(_NO_POLL.search, sheet.texts("pollster"))):
        sheet.keep(lambda row: row["pollster"] not in averages, "with an average or a result, not a poll")
    sheet.keep(lambda row: _asks_everyone(row["subpopulation"], row["population"]), "of a part of the sample")


@lru_cache(maxsize=1024)
def _asks_everyone(subpopulation: str, population: str) -> bool:
    """`lv-r` and `Likely Voters - Republican` are parts."""
    group, dash, _ = population.partition("-")
    is_whole = plain(subpopulation) in _EVERYONE or plain(subpopulation) in _WHOLE_POPULATIONS
    return is_whole and not (dash and plain(group) in POPULATION_SPELLINGS)


def sample_of(row: Row) -> tuple[float | None, str]:
    """Its size and population, from one cell such as `1,012 LV` or from two."""
    if (parsed := _sample(row["sample"])) is None:
        row.reject("sample", "is not a sample. Write it like 1012 or 1,012 LV, or leave it empty.")
    if (population := POPULATION_SPELLINGS.get(plain(row["population"]))) is None:
        row.reject("population", "is not a population. Write lv, rv or a, or leave it empty.")
    return parsed[0], population or parsed[1] or POPULATION_SPELLINGS.get(plain(row["subpopulation"]), "")


@lru_cache(maxsize=16384)
def _sample(text: str) -> tuple[float | None, str] | None:
    match = _SAMPLE.fullmatch(text[:60].partition("±")[0].strip())
    if not match or (population := POPULATION_SPELLINGS.get(plain(match[2] or ""))) is None:
        return None
    if not (digits := match[1] or "")[:1].isdigit():
        return None, population
    size = decimal(digits) if whole_number(digits) is None else whole_number(digits)  # a weighted size has decimals
    return None if size is None else (size or None, population)


def without_marks(pollster: str) -> str:
    return _SPONSOR.sub("", pollster).strip("* ") or pollster


def pollster_of(row: Row) -> tuple[str, str]:
    """Its name, and the party that it polled for, which listings write as in `Acme (R)`."""
    name = row["rated_pollster"] or row["pollster"]
    if not name:
        row.fail("the poll has no pollster. Name one, since each is weighed by its record.")
    marks = set(_SPONSOR.findall(name)) if "(" in name else set()
    sponsor = row["sponsor"] or (marks.pop() if len(marks) == 1 else "")
    return name[:120], party_of(sponsor) or ""
