"""The day on which each poll, figure and candidate first went into a recorded forecast.

A poll may arrive days after its date, so nothing else can say what was new between two days of history.
"""

import csv
import io
from collections.abc import Iterable
from datetime import date
from pathlib import Path
from typing import NamedTuple

from forecast.errors import InputError
from forecast.files.text import read_text
from forecast.records.history import DAMAGED, append_day

COLUMNS = ["date", "kind", "race", "what", "of", "value"]
FORMULA_STARTS = "=+-@ "


class Input(NamedTuple):
    kind: str  # poll, approval, economy, candidate or withdrawal
    race: str  # or the state or the nation that it is about
    what: str  # the pollster, the series or the person
    of: date  # its own date
    value: float | None  # a poll's share, net approval, or a series' level


class Arrival(NamedTuple):
    day: date
    input: Input


def read_arrivals(path: Path) -> list[Arrival]:
    lines = csv.reader(io.StringIO(read_text(path) if path.is_file() else ""))
    try:
        return [
            Arrival(
                date.fromisoformat(day),
                Input(kind, race, what, date.fromisoformat(of), float(value) if value else None),
            )
            for day, kind, race, what, of, value in filter(any, lines)
            if day != COLUMNS[0]
        ]
    except ValueError, csv.Error:
        raise InputError(path, lines.line_num, DAMAGED) from None


def record_arrivals(path: Path, day: date, inputs: Iterable[Input]) -> None:
    # A spreadsheet would run a name that starts like a formula.
    plain = (each._replace(what=" ".join(each.what.split()).lstrip(FORMULA_STARTS)) for each in inputs)
    arrivals = read_arrivals(path)
    earlier = {arrival.input for arrival in arrivals if arrival.day < day}
    if (new := [list[object](each) for each in dict.fromkeys(plain) if each not in earlier]) or arrivals:
        append_day(path, COLUMNS, day, new)
