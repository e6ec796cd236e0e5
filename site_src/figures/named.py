"""Every figure by name. Generated pages and posts ask for them in the same way."""

import inspect
from functools import cache
from importlib import import_module

from forecast.errors import HindsightError, suggest
from site_src.figures.parts import FIGURES, Figure
from site_src.subject import Subject
from site_src.values import race_of

MODULES = "campaign checks college congress league maps misses race record snake tables workings"
for module in MODULES.split():
    import_module(f"site_src.figures.{module}")  # which registers its figures


@cache
def _takes_race(name: str) -> bool:
    return "race" in inspect.signature(FIGURES[name]).parameters


def make_figure(name: str, subject: Subject, race: str | None = None) -> Figure:
    if name not in FIGURES:
        raise HindsightError(f"'{name}' is not a figure. {suggest(str(name), FIGURES)}")
    takes_race = _takes_race(name)
    if takes_race != (race is not None):
        raise HindsightError(
            f"the figure '{name}' " + ('needs a race, as in race="PA".' if takes_race else "takes no race.")
        )
    return FIGURES[name](subject) if race is None else FIGURES[name](subject, race_of(subject, race))
