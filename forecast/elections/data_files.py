"""Read the files of `data/`, each on first use."""

import csv
from collections.abc import Callable
from functools import cache, wraps
from pathlib import Path

FOLDER = Path(__file__).with_name("data")


def per_folder[**P, T](compute: Callable[P, T]) -> Callable[P, T]:
    """As `cache`, but it starts afresh if `FOLDER` is pointed elsewhere. Callers must not change the result."""
    kept: Callable[..., T] = cache(lambda folder, *arguments, **options: compute(*arguments, **options))

    @wraps(compute)
    def remembered(*arguments: P.args, **options: P.kwargs) -> T:
        return kept(FOLDER, *arguments, **options)

    return remembered


def read_rows(path: Path) -> list[dict[str, str]]:
    """A line that starts with `#` is a comment."""
    lines = path.read_text(encoding="utf-8").splitlines()
    return list(csv.DictReader(line for line in lines if not line.startswith("#")))


@per_folder
def rows(name: str) -> list[dict[str, str]]:
    return read_rows(FOLDER / f"{name}.csv")


@per_folder
def by_race(name: str, office: str) -> dict[tuple[int, str], dict[str, str]]:
    """One office's rows, by year and race."""
    return {(int(row["year"]), row["race"]): row for row in rows(name) if row["office"] == office}
