"""The limits on time and memory, and how a run stands against them."""

from collections.abc import Iterator
from typing import NamedTuple

from benchmarks.generators import OURS
from benchmarks.measure import Cost
from benchmarks.work import EARLIER
from forecast.elections.offices import OFFICES

Costs = dict[tuple[str, str], Cost]  # by the work and who did it


class Target(NamedTuple):
    work: str
    against: str  # other work, or the same by another generator
    who: str
    most: float


TIMES = [
    Target("200 posts, cold", "200 posts, cold", "MkDocs", 0.5),
    Target("200 posts, one edited", "200 posts, one edited", "Hugo", 0.5),
    Target("whole site, save to reload", "200 posts, cold", "Hugo", 1),
    Target("20 charts, cold", "20 charts, cold", "Quarto", 0.04),
    Target("whole site, cold", "20 charts, cold", "Quarto", 1),
    Target("embedded edition, cold", "20 charts, cold", "Quarto", 0.1),
    Target("whole site, final presidential count", "whole site, cold", OURS.name, 0.1),
    Target("whole site, that count amended", "whole site, cold", OURS.name, 0.1),
    Target("`forecast house-2024`, cold", "whole site, cold", EARLIER, 0.04),
    Target("a live cycle, next day's `update` and build", "a live cycle, cold", OURS.name, 0.2),
    *(Target(f"a live cycle, later count of {one}-2028", "a live cycle, cold", OURS.name, 0.05) for one in OFFICES),
]
MEGABYTES = {"whole site, cold": 900, "400,000 draws, cold": 700, "200,000 polls, cold": 700}


def standing(costs: Costs) -> Iterator[str]:
    """As lines of Markdown. A target whose work was not timed has no row."""
    yield "\n| Work | Against | Wall ratio | Target | CPU ratio |\n|---|---|--:|--:|--:|"
    for work, against, who, most in TIMES:
        if (ours := costs.get((work, OURS.name))) and (theirs := costs.get((against, who))):
            wall, cpu = ours.wall / theirs.wall, f"{ours.cpu / theirs.cpu:.3f}" if ours.cpu else ""
            name = who if against == work else f"{who}: {against}"
            yield f"| {work} | {name} | {wall:.3f} | {_limit(wall, most)} | {cpu} |"
    yield "\n| Work | Peak, MB | Target |\n|---|--:|--:|"
    for work, most in MEGABYTES.items():
        if ours := costs.get((work, OURS.name)):
            yield f"| {work} | {ours.megabytes:,.0f} | {_limit(ours.megabytes, most)} |"


def _limit(value: float, most: float) -> str:
    return f"{most:g}" + ", missed" * (value > most)
