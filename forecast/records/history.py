"""What the forecast was on each day: `history/<election>.csv`, to which days are only ever added."""

import csv
import io
from array import array
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import date
from itertools import groupby
from math import isnan, nan
from pathlib import Path
from typing import NamedTuple

from forecast.elections.places import NATION
from forecast.errors import HindsightError, InputError
from forecast.files.text import read_text
from forecast.files.writing import write_whole
from forecast.records.forecast import INTERVAL_LEVEL, Forecast, Moment, RaceForecast

# An interval is one figure, and the totals are on the nation's row alone, so that a House row is about 42 bytes.
COLUMNS = [
    "date",
    "race",
    "dem_share",
    "dem_win_prob",
    "plus_minus",
    "other_prob",
    "code",
    "seats",
    "seats_lo",
    "seats_hi",
]
DAMAGED = "is not as `update` wrote it. Restore it from version control."


# The Democrats' mean, and the ends of its 80% range. An import without draws has only the mean, or nothing.
Seats = tuple[float, ...]


class Said(NamedTuple):
    """Of one race. For the nation, the odds are of the whole election, and `other_prob` is that neither side wins."""

    share: float | None
    win_prob: float | None
    plus_minus: float | None  # half the width of the 80% interval
    other_prob: float | None


@dataclass(frozen=True)
class Day:
    as_of: date
    code: str  # of the model; empty where nothing records it
    seats: Seats
    places: dict[str, int]  # each race's place in `figures`; days with the same races share one
    figures: array[float]  # a `Said` for each race, end to end, with NaN for None
    reconstructed: bool = False  # the model was run later, on what was known by then

    def said(self, race: str = NATION) -> Said | None:
        if race not in self.places:
            return None
        start = len(Said._fields) * self.places[race]
        values = self.figures[start : start + len(Said._fields)]
        return Said(*(None if isnan(value) else round(value, 4) for value in values))

    @property
    def dem_win(self) -> float:
        return self.whole_odds or 0.0

    @property
    def whole_odds(self) -> float | None:
        """An import without draws has none."""
        return (self.said() or Said(None, None, None, None)).win_prob


@dataclass
class _Packer:
    orders: dict[tuple[str, ...], dict[str, int]] = field(default_factory=dict)

    def __call__(self, races: Iterable[str], values: Iterable[float]) -> tuple[dict[str, int], array[float]]:
        if (order := tuple(races)) not in self.orders:
            self.orders[order] = {race: place for place, race in enumerate(order)}
        return self.orders[order], array("f", values)


def _day(as_of: date, code: str, seats: Seats, said: dict[str, Said]) -> Day:
    values = (nan if value is None else value for each in said.values() for value in each)
    return Day(as_of, code, seats, *_Packer()(said, values))


def day_of(forecast: Forecast, code: str = "") -> Day:
    """Rounded as it is stored."""
    outcome, national = forecast.outcome, forecast.national or RaceForecast(None)
    assert forecast.as_of and outcome
    whole = _said(national)._replace(win_prob=round(outcome.dem_win, 3), other_prob=round(outcome.tie, 3))
    if whole.share is None and national.poll_average is not None:
        whole = whole._replace(share=round(national.poll_average, 2))
    said = {NATION: whole} | {race: _said(entry) for race, entry in forecast.races.items()}
    # Where there is nothing to control, the total is of these races, since the other holders may not be known yet.
    others = 0 if forecast.election.rules.has_control else forecast.not_up.get("dem", 0)
    low, high = outcome.seat_range(INTERVAL_LEVEL)
    return _day(forecast.as_of, code, (round(outcome.mean_seats - others, 1), low - others, high - others), said)


def day_of_moment(moment: Moment) -> Day:
    said = {race: Said(share, None, (high - low) / 2, None) for race, (share, low, high) in moment.shares.items()}
    for race, (dem, other) in (moment.odds | {NATION: (moment.dem_win, None)}).items():
        said[race] = said.get(race, Said(None, None, None, None))._replace(win_prob=dem, other_prob=other)
    seats = () if moment.mean_seats is None else (moment.mean_seats, *(moment.seat_range or ()))
    return _day(moment.as_of, "", seats, said)


def _said(entry: RaceForecast) -> Said:
    half = (entry.interval[1] - entry.interval[0]) / 2 if entry.interval else None
    figures = zip((entry.share, entry.win_prob, half, entry.other_prob), (2, 3, 1, 3), strict=True)
    return Said(*(None if value is None else round(value, places) for value, places in figures))


def read_days(path: Path) -> list[Day]:
    """Oldest first."""
    if not path.is_file():
        return []
    lines, days, pack = csv.reader(io.StringIO(read_text(path))), list[Day](), _Packer()
    try:
        if next(lines, None) != COLUMNS:
            raise ValueError
        for text, group in groupby(filter(any, lines), lambda row: row[0]):
            rows, as_of = list(group), date.fromisoformat(text)
            _, race, *_, code, mean, low, high = rows[0]
            if race != NATION or {*map(len, rows)} != {len(COLUMNS)} or (days and days[-1].as_of >= as_of):
                raise ValueError
            values = (float(cell) if cell else nan for row in rows for cell in row[2:6])
            days.append(Day(as_of, code, (float(mean), int(low), int(high)), *pack((row[1] for row in rows), values)))
    except ValueError, csv.Error:
        raise InputError(path, max(lines.line_num, 1), DAMAGED) from None
    return days


def record_day(path: Path, day: Day) -> None:
    append_day(path, COLUMNS, day.as_of, _rows(day))


def _rows(day: Day) -> Iterator[list[object]]:
    for race in day.places:
        figures = ("" if value is None else f"{value:g}" for value in day.said(race) or ())
        yield [race, *figures, day.code, *(day.seats if race == NATION else ("", "", ""))]


def append_day(path: Path, columns: list[str], day: date, rows: Iterable[list[object]]) -> None:
    """Earlier days keep their bytes. The rows replace any that this same day already has."""
    kept = path.read_bytes() if path.is_file() else ",".join(columns).encode()
    if (last := kept.rstrip().rpartition(b"\n")[2][:10].decode(errors="replace"))[:1].isdigit() and last > str(day):
        raise HindsightError(f"{path} already has {last}, and today is {day}. Check this machine's clock.")
    kept = kept.partition(f"\n{day},".encode())[0]
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([day, *row] for row in rows)
    write_whole(path, kept + b"\n" * (not kept.endswith(b"\n")) + text.getvalue().encode())
