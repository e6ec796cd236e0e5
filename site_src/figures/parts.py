"""What a figure is made of. A figure is a function that raises `UnavailableError` if it lacks an input."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from site_src.charts.marks import NARROW, WIDE, Axis, Chart, Dot

FIGURES: dict[str, Callable[..., Figure]] = {}
SHARE = "Democratic share of the two-party vote"
LONG_TABLE = 24  # rows; a longer one shows its first rows until it is opened
FEWEST_SORTED = 10


class Key(NamedTuple):
    """One entry in a legend."""

    color: str
    text: str
    shape: str = "square"  # square, dot, diamond, line or outline


class Column(NamedTuple):
    heading: str
    numeric: bool = True
    optional: bool = False  # on a phone, shown only once the reader asks for every column


class Cell(NamedTuple):
    value: object
    href: str | None = None
    shade: str | None = None  # a colour's name in the stylesheet
    note: str = ""
    strong: bool = False
    sort: float | None = None
    keywords: str = ""  # more words by which a filter finds the row

    @property
    def sort_value(self) -> float | None:
        """None where the text sorts as it stands."""
        if self.sort is None and re.fullmatch(r"[+−]?[\d,.]+", str(self.value)):
            return None
        value = self.value if self.sort is None else self.sort
        if not isinstance(value, int | float):
            return None
        # A lead or a range sorts as it is shown. More digits would only add to the weight of a House page.
        shown = re.search(r"\.(\d+)$", str(self.value)) if self.sort is None else None
        return round(float(value), len(shown[1]) if shown else 4)


class Table(NamedTuple):
    columns: Sequence[Column]
    rows: Sequence[Sequence[Cell]]
    sortable: bool = False

    @property
    def is_long(self) -> bool:
        return len(self.rows) > LONG_TABLE

    @property
    def can_sort(self) -> bool:
        """So can any table of some length, unless its last row is a total."""
        return self.sortable or (len(self.rows) >= FEWEST_SORTED and not self.rows[-1][0].strong)


class Runner(NamedTuple):
    """One side in the picture of a race's odds."""

    side: str
    name: str
    role: str
    chance: float | None
    odds: str
    vote: str


class Piece(NamedTuple):
    shape: str  # bar, move, dot, tick or diamond
    start: float
    end: float
    color: str
    text: str = ""


class Strip(NamedTuple):
    pieces: Sequence[Piece]
    label: str = ""
    note: str = ""
    value: str = ""
    detail: str = ""


class Strips(NamedTuple):
    """Rows along one scale of shares, which the stylesheet draws. That is far cheaper than a chart."""

    axis: Axis
    rows: Sequence[Strip]

    def at(self, share: float) -> float:
        """In percent from the left, where the Democrat is."""
        return round(100 * (self.axis.end - share) / (self.axis.end - self.axis.start), 1)


class Trend(NamedTuple):
    """A line through dots. It stretches to any width, and is a third of the size of a chart drawn at two."""

    x: Axis
    y: Axis
    dots: Sequence[Dot]
    line: Sequence[tuple[float, float]]
    label: str  # at the line's end
    faint: Sequence[tuple[float, float]] = ()  # a second line
    breaks: Sequence[float] = ()  # places along it that are marked

    def across(self, value: float) -> float:
        return round(100 * (value - self.x.start) / (self.x.end - self.x.start), 1)

    def down(self, value: float) -> float:
        return round(100 * (self.y.end - value) / (self.y.end - self.y.start), 1)


@dataclass(frozen=True)
class Figure:
    title: str
    note: str = ""
    alt: str = ""
    charts: Sequence[Chart] = ()  # one for all widths, or a narrow and a wide one
    table: Table | None = None
    legend: Sequence[Key] = ()
    panels: Sequence[Figure] = ()  # side by side where there is room
    across_elections: bool = False
    drawn: Sequence[tuple[str, str]] = ()  # an author's chart, as view boxes and SVG
    runners: Sequence[Runner] = ()
    strips: Strips | None = None
    trend: Trend | None = None


def figure[F: Callable[..., Figure]](name: str) -> Callable[[F], F]:
    def register(function: F) -> F:
        FIGURES[name] = function
        return function

    return register


def at_both_widths(chart_at: Callable[[int], Chart]) -> list[Chart]:
    return [chart_at(NARROW), chart_at(WIDE)]


def table(columns: Sequence[Column], rows: Sequence[Sequence[object]], sortable: bool = False) -> Table:
    """Plain values become cells, and a column with nothing in it is dropped."""
    cells = [[value if isinstance(value, Cell) else Cell(value) for value in row] for row in rows]
    kept = [index for index in range(len(columns)) if any(row[index].value is not None for row in cells)]
    return Table([columns[index] for index in kept], [[row[index] for index in kept] for row in cells], sortable)
