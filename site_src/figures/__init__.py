"""Every figure by name. Generated pages and posts ask for them in the same way."""

from site_src.figures import (
    campaign,
    checks,
    college,
    congress,
    league,
    maps,
    misses,
    race,
    record,
    snake,
    tables,
    workings,
)
from site_src.figures.parts import FIGURES, Figure

__all__ = [
    "FIGURES",
    "Figure",
    "campaign",
    "checks",
    "college",
    "congress",
    "league",
    "maps",
    "misses",
    "race",
    "record",
    "snake",
    "tables",
    "workings",
]
