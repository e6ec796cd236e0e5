"""What a figure is made of. A figure is a function that raises `UnavailableError` if it lacks an input."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from site_src.charts.marks import NARROW, WIDE, Chart

F = TypeVar("F", bound=Callable[..., "Figure"])
FIGURES: dict[str, Callable[..., "Figure"]] = {}
SHARE = "Democratic share of the two-party vote"


class Key(NamedTuple):
    """One entry in a legend."""

    color: str
    text: str
    shape: str = "square"  # square, dot, diamond, line or outline


class Column(NamedTuple):
    heading: str
    numeric: bool = True
    optional: bool = False  # left off on a phone


class Cell(NamedTuple):
    value: object
    href: str | None = None
    shade: str | None = None  # a colour's name in the stylesheet
    note: str = ""
    strong: bool = False
    sort: float | None = None

    @property
    def sort_value(self) -> float | None:
        value = self.value if self.sort is None else self.sort
        return round(float(value), 4) if isinstance(value, int | float) else None


class Table(NamedTuple):
    columns: Sequence[Column]
    rows: Sequence[Sequence[Cell]]
    sortable: bool = False


@dataclass(frozen=True)
class Figure:
    title: str
    note: str = ""
    alt: str = ""
    charts: Sequence[Chart] = ()  # one for all widths, or a narrow and a wide one
    table: Table | None = None
    legend: Sequence[Key] = ()
    panels: Sequence["Figure"] = ()  # side by side where there is room
    across_elections: bool = False
    drawn: Sequence[tuple[str, str]] = ()  # an author's chart, as view boxes and SVG


def figure(name: str) -> Callable[[F], F]:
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
