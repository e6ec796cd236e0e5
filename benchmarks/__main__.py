"""`uv run python -m benchmarks [GROUP ...]`: time the work, and print each cost and each ratio as Markdown."""

import argparse
import tempfile
from pathlib import Path
from typing import NamedTuple

from benchmarks.generators import OURS
from benchmarks.measure import Cost
from benchmarks.work import COUNTS, GROUPS


class Target(NamedTuple):
    work: str
    against: str  # other work, or the same by another generator
    who: tuple[str, ...]  # the fastest of these
    most: float


US = (OURS.name,)
TARGETS = [
    Target("200 posts, cold", "200 posts, cold", ("MkDocs", "Pelican"), 1),
    Target("200 posts, one edited", "200 posts, one edited", ("MkDocs",), 1 / 4),
    Target("20 charts, cold", "20 charts, cold", ("Quarto",), 1 / 10),
    Target("20 charts, one post edited", "20 charts, one post edited", ("Quarto",), 1 / 4),
    Target("whole site, cold", "20 charts, cold", ("Quarto",), 2),
    Target("whole site, one post edited", "whole site, cold", US, 1 / 50),
    *(Target(f"whole site, {count}", "whole site, cold", US, 1 / 10) for count in (*COUNTS, "that count amended")),
    *(
        Target(f"{work}, ten times", f"{work}, usual", US, 10)
        for work in ("posts, cold", "posts, one edited", "polls", "draws")
    ),
]


def main() -> None:
    parser = argparse.ArgumentParser(description="Time Hindsight beside the generators that are on the PATH.")
    parser.add_argument("groups", nargs="*", metavar="GROUP", help=f"{', '.join(GROUPS)} (default: all)")
    groups = parser.parse_args().groups or list(GROUPS)
    if unknown := set(groups) - GROUPS.keys():
        parser.error(f"'{min(unknown)}' is not a group. Choose from: {', '.join(GROUPS)}.")

    costs: dict[tuple[str, str], Cost] = {}
    print("| Work | By | Wall, s | CPU, s | Peak, MB |\n|---|---|--:|--:|--:|")
    for group in groups:
        with tempfile.TemporaryDirectory() as folder:
            for work, who, cost in GROUPS[group](Path(folder)):
                costs[work, who] = cost
                rest = f"{cost.cpu:.2f} | {cost.megabytes:,.0f}" if cost.cpu else "|"
                print(f"| {work} | {who} | {cost.wall:.2f} | {rest} |", flush=True)

    print("\n| Work | Against | Wall ratio | Target | CPU ratio | Memory ratio |\n|---|---|--:|--:|--:|--:|")
    for work, against, rivals, most in TARGETS:
        theirs = [(costs[against, rival], rival) for rival in rivals if (against, rival) in costs]
        if theirs and (ours := costs.get((work, OURS.name))):
            best, who = min(theirs)
            wall, cpu, memory = (mine / other for mine, other in zip(ours, best, strict=True))
            name = who if against == work else f"{who}: {against}"
            print(f"| {work} | {name} | {wall:.3f} | {most:g}{', missed' * (wall > most)} | {cpu:.3f} | {memory:.2f} |")


if __name__ == "__main__":
    main()
