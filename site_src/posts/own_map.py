"""One column of an author's rows, as a map of states, districts or counties."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from forecast.elections.places import STATES, race_id, race_name
from forecast.errors import HindsightError, UnavailableError, suggest
from forecast.tables.cells import decimal
from forecast.tables.headings import heading_words
from forecast.tables.sheet import BLANKS
from site_src.cache.workspace import Workspace
from site_src.charts.county_map import Paint, county_map
from site_src.charts.marks import Area, Axis, Bar, Label, Mark, Plot, StateMap
from site_src.figures import shades
from site_src.figures.layouts import HOUSE_COLUMNS, LABEL_ROWS, house_tiles
from site_src.figures.own_scales import Scale, Shade, category_scale, number_scale
from site_src.figures.parts import Cell, Column, Figure, Key, Table, at_both_widths
from site_src.figures.precision import column_places
from site_src.forecasts.counties import first_few
from site_src.forecasts.downloads import to_csv
from site_src.posts.map_places import Placed, name_of, place_rows
from site_src.posts.own_rows import OwnRows
from site_src.project.words import fixed

MOST_TABLE_ROWS = 500  # a longer table is left to the download
NO_VALUE = "no data"
BLANK = shades.color(shades.NO_DATA)


@dataclass(frozen=True)
class MapOptions:
    by: str = ""
    place: str = ""
    state: str = ""
    label: str = ""
    colors: str = ""
    center: float | None = None
    breaks: Sequence[float] = ()
    tips: Sequence[str] | str = ()

    def __post_init__(self) -> None:
        numbers = [*self.breaks, self.center or 0] if isinstance(self.breaks, list | tuple) else [None]
        if not all(isinstance(number, int | float) for number in numbers):
            raise HindsightError("write center and breaks as numbers, as in center=50, breaks=[45, 50, 55].")
        if self.state and race_id("".join(self.state)) not in STATES:
            raise HindsightError(f"'{self.state}' is not a state. {suggest(self.state, map(race_name, STATES))}")


def own_map(
    data: OwnRows, column: str, words: Figure, options: MapOptions, year: int, workspace: Workspace
) -> tuple[Figure, str]:
    """`words` has its title and note. The CSV holds only the columns that it shows."""
    headings = data.grid[0]
    column = _heading(column, headings) if column or len(headings) != 2 else headings[1]
    extras = [_heading(name, headings) for name in ([options.tips] if isinstance(options.tips, str) else options.tips)]
    placed = place_rows(data, _naming(data, column, options), options.by, _state(options), year, workspace.report.warn)
    values = {name: _values(data, name, placed.rows, is_mapped=name == column) for name in (column, *extras)}
    if not (mapped := values[column]):
        raise UnavailableError(f"this needs a value in the column '{column}'")
    texts = {name: _texts(own, _unit(data, name)) for name, own in values.items()}
    scale, label = _scale(list(mapped.values()), options, _unit(data, column)), str(options.label or column)

    def tip(shape: str) -> str:
        more = (f"{name} {texts[name][shape]}" for name in extras if shape in texts[name])
        return "; ".join([texts[column].get(shape, NO_VALUE), *more])

    drawn, has_blanks = _drawn(words, placed, {shape: scale.shade(v) for shape, v in mapped.items()}, tip, workspace)
    notes = [
        words.note or f"Shaded by {label}.",
        "Each square is one district." * (placed.by == "district"),
        f"The map leaves out {first_few(placed.left_out)}." if placed.left_out else "",
    ]
    names, shapes = [label if name == column else name for name in values], sorted(placed.rows)
    figure = replace(
        drawn,
        note=" ".join(filter(None, notes)),
        alt=words.alt or f"Map of {label} by {placed.by}. {words.title}",
        legend=[*scale.legend, *[Key(BLANK, NO_VALUE.capitalize())] * has_blanks],
        table=_table(placed, names, values, texts) if drawn.drawn and len(shapes) <= MOST_TABLE_ROWS else None,
    )
    rows = ([shape, name_of(shape), *(own.get(shape) for own in values.values())] for shape in shapes)
    return figure, to_csv(["fips" if placed.by == "county" else placed.by, "name", *names], rows)


def _state(options: MapOptions) -> str | None:
    return race_id("".join(options.state)) if options.state else None


def _heading(name: str, headings: list[str]) -> str:
    if not name:
        raise HindsightError(f'say which column to map, as in column="turnout". {suggest("", headings)}')
    alike = [heading for heading in headings if heading_words(heading) == heading_words(str(name))]
    if name not in headings and len(alike) != 1:
        raise HindsightError(f"'{name}' is not a column. {suggest(str(name), headings)}")
    return name if name in headings else alike[0]


def _naming(data: OwnRows, column: str, options: MapOptions) -> list[str]:
    """The columns that may name a row's place."""
    headings = data.grid[0]
    if not options.place:
        return [heading for heading in headings if heading != column]
    return [_heading(options.place, headings)]


def _values(data: OwnRows, column: str, rows: Mapping[str, int], is_mapped: bool) -> dict[str, Any]:
    """By shape, where there is one: all numbers, or all text."""
    values = {shape: data.records[index][column] for shape, index in rows.items()}
    values = {shape: value for shape, value in values.items() if str(value).lower() not in BLANKS}
    if any(isinstance(value, bool) for value in values.values()):
        return {shape: "Yes" if value else "No" for shape, value in values.items()}
    words = [shape for shape, value in values.items() if isinstance(value, str) and decimal(value) is None]
    if is_mapped and 0 < 2 * len(words) < len(values):
        problem = f"'{values[words[0]][:40]}' in column '{column}' is not a number. Write it like 48.5, or clear it."
        raise HindsightError(data.about(rows[words[0]], problem))
    is_text = any(isinstance(value, str) for value in values.values())
    return {shape: str(value) for shape, value in values.items()} if is_text else values


def _unit(data: OwnRows, column: str) -> str:
    place = data.grid[0].index(column)
    return "%" if any(row[place].endswith("%") for row in data.grid[1:]) else ""


def _texts(values: Mapping[str, Any], unit: str) -> dict[str, str]:
    if any(isinstance(value, str) for value in values.values()):
        return dict(values)
    places = column_places(values.values())
    return {shape: f"{fixed(value, places)}{unit}" for shape, value in values.items()}


def _scale(values: list[Any], options: MapOptions, unit: str) -> Scale:
    if isinstance(values[0], str):
        return category_scale(values)
    return number_scale(values, str(options.colors), options.center, options.breaks, unit)


def _drawn(
    words: Figure, placed: Placed, shade_of: Mapping[str, Shade], tip: Callable[[str], str], workspace: Workspace
) -> tuple[Figure, bool]:
    """And whether any shape is left blank."""
    colors = {shape: shade.color for shape, shade in shade_of.items()}
    if placed.by == "county":
        painted = {code: Paint(colors.get(code, BLANK), tip(code)) for code in placed.rows}
        drawn = county_map(painted, Paint(BLANK, NO_VALUE), placed.state, workspace.cache)
        return replace(words, drawn=[drawn]), BLANK in drawn[1]
    paints = {shape: Paint(colors.get(shape, BLANK), f"{race_name(shape)}: {tip(shape)}") for shape in placed.shapes}
    if placed.by == "district":
        return replace(words, charts=at_both_widths(lambda width: _tiles(paints, width))), len(colors) < len(paints)
    inks = {
        code: shade_of[code].label_color if code in colors else shades.label_color(shades.NO_DATA) for code in paints
    }
    areas = [
        Area(STATES[code].fips, code, color, inks[code], text, None, False) for code, (color, text) in paints.items()
    ]
    return replace(words, charts=[StateMap(areas)]), bool(paints.keys() - colors.keys() - {"DC"})


def _tiles(paints: Mapping[str, Paint], width: int) -> Plot:
    """Districts are redrawn too often to have shapes, so they are laid out as on the House's own map."""
    cells, corners = house_tiles(tuple(paints))
    top, bottom = min(y for _, y in cells.values()) - LABEL_ROWS, max(y for _, y in cells.values()) + 1
    cell = width / (HOUSE_COLUMNS + 1)
    marks: list[Mark] = [Bar(x, x + 0.88, y, y + 0.88, *paints[seat]) for seat, (x, y) in cells.items()]
    size, rise = (10, 6) if cell < 10 else (12, 8)
    marks += [Label(x, y, state, align="left", dy=-rise, size=size) for state, (x, y) in corners.items()]
    return Plot(width, round(cell * (bottom - top)), Axis(0, HOUSE_COLUMNS + 1), Axis(bottom, top), marks, (0, 0, 0, 0))


def _table(
    placed: Placed, names: list[str], values: dict[str, dict[str, Any]], texts: dict[str, dict[str, str]]
) -> Table:
    numeric = {name: not any(isinstance(value, str) for value in own.values()) for name, own in values.items()}
    rows = [
        [Cell(name_of(shape))]
        + [Cell(texts[name].get(shape), sort=own.get(shape) if numeric[name] else None) for name, own in values.items()]
        for shape in sorted(placed.rows)
    ]
    return Table([Column("County", False), *map(Column, names, numeric.values(), strict=True)], rows, sortable=True)
