"""What a feed's last download cannot say: when a row was first seen, and what it replaced.

The ledger has a line for each such version of a row, with the days from which and until which it held. It wins over the
download, so the two give the same rows whichever of them was written last.
"""

import json
from collections.abc import Callable, Hashable
from datetime import date
from pathlib import Path
from typing import Any, NamedTuple

from forecast.errors import InputError
from forecast.files.text import read_text

Row = dict[str, Any]
DATING = ("known", "until", "is_dated")
DAYS = ("known", "until", "date", "start", "end")


class Changes(NamedTuple):
    """Each is a set of the things that rows are about, such as polls."""

    new: set[Hashable]
    revised: set[Hashable]
    withdrawn: set[Hashable]


def _version(row: Row) -> tuple[Any, ...]:
    return tuple(sorted((key, value) for key, value in row.items() if key not in DATING))


def read_ledger(path: Path) -> list[Row]:
    rows = []
    for number, line in enumerate(read_text(path).splitlines() if path.is_file() else (), 1):
        try:
            row = json.loads(line) if line.strip() else {}
            rows.append(row | {key: date.fromisoformat(row[key]) for key in DAYS if row.get(key)})
        except ValueError, TypeError, AttributeError, RecursionError:
            raise InputError(
                path, number, "is damaged. `update` writes it, so restore it from version control."
            ) from None
    return list(filter(None, rows))


def ledger_text(ledger: list[Row]) -> str:
    return "".join(json.dumps(row, default=str, separators=(",", ":")) + "\n" for row in ledger)


def dated(downloaded: list[Row], ledger: list[Row]) -> list[Row]:
    """Every version of every row."""
    recorded = set(map(_version, ledger))
    return [*ledger, *(row for row in downloaded if _version(row) not in recorded)]


def revise(
    before: list[Row],
    ledger: list[Row],
    after: list[Row],
    today: date,
    about: Callable[[Row], Hashable],
    is_over: Callable[[Row], bool],
) -> tuple[list[Row], Changes]:
    """The ledger once the download `after` replaces `before`. A row that `is_over` stays, though its feed drops it."""
    versions = dated(before, ledger)
    held = {_version(row): row for row in versions if not row.get("until")}
    now, recorded = {_version(row): row for row in after}, set(map(_version, ledger))
    was, still = set(map(about, versions)), set(map(about, after))
    kept = [row for row in ledger if row.get("until")]
    gone, new = [], [row for version, row in now.items() if version not in held]
    for version, row in held.items():
        if version not in now and (about(row) in still or not is_over(row)):
            kept.append(row | {"until": today})
            gone.append(row)
        elif version in recorded or version not in now or now[version]["known"] != row["known"]:
            kept.append(row)
    kept += [row | {"known": max(today, row["known"])} for row in new if about(row) in was or not row["is_dated"]]
    touched = set(map(about, new))
    return kept, Changes(
        touched - was, (touched & was) | (set(map(about, gone)) & still), set(map(about, gone)) - still
    )
