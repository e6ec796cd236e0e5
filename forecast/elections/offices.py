"""What sets one office apart from another. Other code asks these records, and never which office it has."""

import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Literal


@dataclass(frozen=True)
class Words:
    title: str  # of one election
    lead_in: str  # before the title, where that does not name the office
    prize: str
    unit: str
    short_unit: str
    place: str  # what is won or lost
    race: str
    nation: str  # the national vote
    scored: str  # the races in the headline scores
    scored_in_full: str
    backtests: str
    dem: str  # each side, where no nominee's name stands for it
    rep: str
    challenger: str  # whoever may beat the Republican in a race


@dataclass(frozen=True)
class Office:
    id: str
    name: str
    every: int  # years between elections
    first_forecast: int
    first_race_pages: int
    first_compared: int  # with published forecasts
    races: Literal["states", "classes", "districts"]  # every state; a third of the Senate; each apportioned seat
    one_ticket: bool  # the same nominees run in every race, so there is a popular vote
    has_electors: bool  # races are worth different numbers of votes
    is_chamber: bool  # a party controls it, and the generic ballot measures its nation
    sources: tuple[str, ...]  # the parts of the registry that its forecasts read
    words: Words


def _read_offices() -> dict[str, Office]:
    tables = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    return {
        name: Office(id=name, **table | {"sources": tuple(table["sources"]), "words": Words(**table["words"])})
        for name, table in tables.items()
    }


OFFICES = _read_offices()
