"""An author's own chart or table, from their CSV or from one of a forecast's tables."""

import csv
import io
import json
import re
from html import escape
from pathlib import Path
from typing import Any

from forecast.errors import HindsightError, InputError, UnavailableError, suggest
from forecast.files.limits import TOO_DEEP, refuse_deep
from forecast.files.text import read_text
from forecast.tables.cells import decimal
from forecast.tables.sheet import BLANKS
from site_src.cache.store import Cache
from site_src.cache.workspace import Workspace
from site_src.charts import own
from site_src.figures.parts import Cell, Column, Table
from site_src.forecasts.downloads import TABLE_NAMES, downloads, to_csv
from site_src.forecasts.shown import ShownForecast
from site_src.posts.chart_script import run_script
from site_src.posts.dotted_fields import escapes, with_fields_escaped
from site_src.project.digests import chart_code, digest

MOST_ROWS = 5_000
MAX_SPEC_BYTES = 16 << 20
Grid = list[list[str]]  # the headings, then the rows
Spec = dict[str, Any]
_THOUSANDS = re.compile(r"[-+−]?[1-9]\d{0,2}(,\d{3})+(\.\d+)?")
_CODE = re.compile(r"0\d")


def forecast_table(name: str, shown: ShownForecast) -> Grid:
    if name not in TABLE_NAMES:
        raise HindsightError(f"'{name}' is neither a file nor a forecast's table. {suggest(name, TABLE_NAMES)}")
    if not (text := downloads(shown).get(f"{name}.csv")):
        raise UnavailableError(f"this needs the forecast's {name} table")
    return list(csv.reader(io.StringIO(text)))


def limited(name: str, grid: Grid) -> Grid:
    if len(grid) > MOST_ROWS + 1:
        raise HindsightError(f"'{name}' has more than {MOST_ROWS:,} rows, too many for a page. Summarise it first.")
    return grid


def records(grid: Grid) -> list[dict[str, Any]]:
    """A column is numbers if all of it is. Codes with a leading zero stay text."""
    headings, *rows = grid
    columns: dict[str, list[Any]] = {}
    for index, heading in enumerate(headings):
        cells = [None if row[index].lower() in BLANKS else row[index] for row in rows]
        grouped = all(_THOUSANDS.fullmatch(cell) for cell in cells if cell and "," in cell)
        numbers = [decimal(cell.replace(",", "") if grouped else cell) if cell else None for cell in cells]
        is_text = any(
            cell and (number is None or _CODE.match(cell)) for cell, number in zip(cells, numbers, strict=True)
        )
        columns[heading] = [row[index] or None for row in rows] if is_text else numbers
    return [dict(zip(columns, values, strict=True)) for values in zip(*columns.values(), strict=True)]


def as_table(grid: Grid) -> Table:
    (headings, *rows), typed = grid, records(grid)
    columns = [Column(name, not any(isinstance(row[name], str) for row in typed)) for name in headings]
    cells = [
        [
            Cell(text or None, sort=row[column.heading] if column.numeric else None)
            for text, column in zip(texts, columns, strict=True)
        ]
        for texts, row in zip(rows, typed, strict=True)
    ]
    return Table(columns, cells, sortable=True)


def as_csv(grid: Grid) -> str:
    return to_csv(grid[0], (list(row.values()) for row in records(grid)))


def read_spec(path: Path, grid: Grid | None, workspace: Workspace) -> Spec:
    rows = records(grid) if grid else []
    if path.suffix.lower() == ".py":
        spec = run_script(path, rows, workspace)
    else:
        spec = _from_json(path) | ({"data": {"values": rows}} if grid else {})
    return with_fields_escaped(spec, escaped) if (escaped := escapes(spec)) else spec


def _from_json(path: Path) -> Spec:
    try:
        spec = json.loads(read_text(path, MAX_SPEC_BYTES))
    except RecursionError:
        raise InputError(path, None, TOO_DEEP) from None
    except json.JSONDecodeError as error:
        problem = "this is not valid JSON. Check the commas and quotes."
        raise InputError(path, error.lineno, problem) from None
    refuse_deep(path, spec)
    if not isinstance(spec, dict):
        raise InputError(path, 1, "a Vega-Lite spec is one object. Put it in braces.")
    return spec


def _has_links(part: object) -> bool:
    if isinstance(part, dict):
        return "href" in part or any(
            _has_links(value) for key, value in part.items() if key not in ("data", "datasets")
        )
    return isinstance(part, list) and any(map(_has_links, part))


def drawings(path: Path, spec: Spec, place: str, cache: Cache) -> list[tuple[str, str]]:
    """`place` tells apart two uses of one chart on a page."""
    # They would escape the link check, and one that Vega rejects also fails the next chart that it draws.
    if _has_links(spec):
        raise InputError(path, None, "your own chart cannot hold links. Remove its `href`.")
    try:
        drawn = cache.keep(digest(chart_code(), spec), lambda: own.draw_own(spec))
    except ValueError as error:
        reason = " ".join(str(error).split("\n")[:2])
        problem = f'Vega-Lite cannot draw this ({reason}). Check the spec, and give its rows with data="file.csv".'
        raise InputError(path, None, problem) from None
    for name, field in escapes(spec).items():  # a title that Vega-Lite makes from a field keeps its backslashes
        drawn = [svg.replace(escape(field, quote=False), escape(name, quote=False)) for svg in drawn]
    return [own.inline(svg, f"{place}-{index}") for index, svg in enumerate(drawn)]
