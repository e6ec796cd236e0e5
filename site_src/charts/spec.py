"""A chart as a Vega spec: its design, compiled once, with the chart's own data and ranges put in."""

from collections.abc import Iterator
from functools import cache
from typing import Any

import vl_convert

from site_src.cache.store import Cache
from site_src.charts.marks import FAINT, Axis, Chart, Label, Mark, Plot, Rule, StateMap
from site_src.project.digests import chart_code, digest
lazy from site_src.charts import designs

Rows = dict[str, list[dict[str, Any]]]  # by layer
MAP_MARGINS = (2, 2, 2, 2)


@cache
def _compiled(design: str) -> dict[str, Any]:
    """It is cached, since importing Altair takes longer than drawing the few charts that a new count changes."""

    def compile_design() -> dict[str, Any]:
        return vl_convert.vegalite_to_vega(getattr(designs, design)().to_dict(validate=False))

    return Cache().keep(digest(chart_code(), design), compile_design)


def vega_spec(chart: Chart) -> dict[str, Any]:
    if isinstance(chart, StateMap):
        return _filled("state_map", chart, MAP_MARGINS, {"Area": [area._asdict() for area in chart.areas]})
    rows: Rows = {}
    for order, (layer, mark) in enumerate(layered(chart)):
        rows.setdefault(layer, []).append({"tip": ""} | mark._asdict() | ({"order": order} if layer == "Point" else {}))
    return plot_spec(chart, rows)


def plot_spec(frame: Plot, rows: Rows) -> dict[str, Any]:
    ranges = [{"name": f"{name}_range", "value": axis[:2]} for name, axis in (("x", frame.x), ("y", frame.y))]
    return _filled("plot", frame, frame.margins, rows) | {"signals": ranges}


def _filled(design: str, chart: Chart, margins: tuple[int, int, int, int], rows: Rows) -> dict[str, Any]:
    vega, (top, right, bottom, left) = _compiled(design), margins
    return vega | {
        "width": chart.width - left - right,
        "height": chart.height - top - bottom,
        "padding": {"top": top, "right": right, "bottom": bottom, "left": left},
        "data": [table | {"values": rows[table["name"]]} if table["name"] in rows else table for table in vega["data"]],
    }


def layered(plot: Plot) -> Iterator[tuple[str, Mark]]:
    """Every mark with its layer's name, the axes' grid lines and labels included."""
    x, y = plot.x, plot.y
    for value, text in _ticks(x):
        if x.grid:
            yield "Grid", Rule(value, value, y.start, y.end, FAINT)
        yield "Tick", Label(value, y.start, text, dy=11.5)
    for value, text in _ticks(y):
        if y.grid:
            yield "Grid", Rule(x.start, x.end, value, value, FAINT)
        yield "Tick", Label(x.start, value, text, align="right", dx=-5.5)
    yield from ((type(mark).__name__, mark) for mark in plot.marks)


def _ticks(axis: Axis) -> list[tuple[float, str]]:
    low, high = sorted(axis[:2])
    return [(value, text) for value, text in axis.ticks if low <= value <= high]
