"""`uv run python -m benchmarks [GROUP ...]`: time the work, and print each cost and each target as Markdown."""

import argparse
import sys
import tempfile
from pathlib import Path

from benchmarks import work
from benchmarks.features import api, cycle, draws, live, model, night
from benchmarks.measure import CommandError
from benchmarks.targets import Costs, standing

SETS = {
    "targets": (work.posts, work.charts, work.site, work.first, work.scaling),
    "features": (cycle, live, night, draws, model, api),
    "others": (work.commands, work.tests),
}
GROUPS = {group.__name__: group for groups in SETS.values() for group in groups}


def main() -> None:
    choices = "; ".join(f"{name} ({', '.join(one.__name__ for one in groups)})" for name, groups in SETS.items())
    parser = argparse.ArgumentParser(description="Time Hindsight beside the generators that are on the PATH.")
    parser.add_argument("groups", nargs="*", metavar="GROUP", help=f"{choices} (default: all)")
    names = parser.parse_args().groups or list(SETS)
    if unknown := set(names) - GROUPS.keys() - SETS.keys():
        parser.error(f"'{min(unknown)}' is not a group. Choose from: {choices}.")

    costs: Costs = {}
    failed = []
    print("| Work | By | Wall, s | CPU, s | Peak, MB |\n|---|---|--:|--:|--:|")
    for group in dict.fromkeys(group for name in names for group in SETS.get(name) or [GROUPS[name]]):
        with tempfile.TemporaryDirectory() as folder:
            try:
                for what, who, cost in group(Path(folder)):
                    costs[what, who] = cost
                    rest = f"{cost.cpu:.2f} | {cost.megabytes:,.0f}" if cost.cpu else "|"
                    print(f"| {what} | {who} | {cost.wall:.2f} | {rest} |", flush=True)
            except CommandError as error:  # the other groups are still worth their minutes
                print(error, file=sys.stderr)
                failed.append(group.__name__)
    print(*standing(costs), sep="\n")
    if failed:
        sys.exit(f"These groups stopped at a command that failed: {', '.join(failed)}.")


if __name__ == "__main__":
    main()
