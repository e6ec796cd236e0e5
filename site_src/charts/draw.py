"""Render one chart: its design compiled to Vega, with the chart's own data and ranges put in."""

from functools import cache
from typing import Any

import vl_convert

from site_src.charts import designs
from site_src.charts.marks import Chart, Point, StateMap
from site_src.charts.svg import tidy_svg


@cache
def _compiled(design: str, *arguments: Any) -> dict[str, Any]:
    return vl_convert.vegalite_to_vega(getattr(designs, design)(*arguments).to_dict(validate=False))


def draw(chart: Chart) -> str:
    """The inside of the chart's `<svg>` element."""
    svg = vl_convert.vega_to_svg(vega_spec(chart), allowed_base_urls=[])
    return tidy_svg(svg, whole_pixels=isinstance(chart, StateMap))


def vega_spec(chart: Chart) -> dict[str, Any]:
    data: dict[str, list[dict[str, Any]]] = {}
    for order, mark in enumerate(chart.areas if isinstance(chart, StateMap) else chart.marks):
        data.setdefault(type(mark).__name__, []).append(
            mark._asdict() | ({"order": order} if isinstance(mark, Point) else {})
        )
    signals: dict[str, Any] = {}
    if isinstance(chart, StateMap):
        vega, (top, right, bottom, left) = _compiled("state_map"), (2, 2, 2, 2)
    else:
        axes = ((bool(axis.ticks), axis.grid) for axis in (chart.x, chart.y))
        vega, (top, right, bottom, left) = _compiled("plot", tuple(sorted(data)), *axes), chart.margins
        for name, axis in (("x", chart.x), ("y", chart.y)):
            signals[f"{name}_range"] = [axis.start, axis.end]
            signals[f"{name}_ticks"] = [value for value, _ in axis.ticks]
            signals[f"{name}_labels"] = [label for _, label in axis.ticks]
    return vega | {
        "width": chart.width - left - right,
        "height": chart.height - top - bottom,
        "padding": {"top": top, "right": right, "bottom": bottom, "left": left},
        "data": [table | {"values": data[table["name"]]} if table["name"] in data else table for table in vega["data"]],
        "signals": [{"name": name, "value": value} for name, value in signals.items()],
    }
