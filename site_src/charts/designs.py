"""The Altair charts. Data and ranges are named and filled in later, so that each is compiled only once."""

import json
from pathlib import Path
from typing import Any

import altair as alt

from site_src.charts.marks import INK, PAPER

SMALLEST_LABELLED_STATE = 0.0012  # steradians: West Virginia is named, Maryland is not
LABEL_SHIFTS = {"FL": (0.8, 0), "MI": (0.8, -1.1), "LA": (-0.6, 0.2), "CA": (-0.3, -0.4), "VA": (0.5, 0)}  # degrees


def _datum(field: str) -> alt.ExprRef:
    return alt.ExprRef(f"datum.{field}")


def plot() -> alt.LayerChart:
    """A layer for each kind of mark, lowest first. Axes are marks too, so that many plots can be drawn as one."""

    def layer(kind: str) -> alt.Chart:
        x, y = (alt.Scale(domain=alt.ExprRef(f"{axis}_range"), nice=False, zero=False) for axis in "xy")
        return alt.Chart(alt.NamedData(kind)).encode(
            alt.X("x:Q", scale=x, axis=None),
            alt.Y("y:Q", scale=y, axis=None),
            alt.Color("color:N", scale=None),
            alt.Description("tip:N"),
        )

    def rule(kind: str) -> alt.Chart:
        return layer(kind).mark_rule(strokeWidth=_datum("width")).encode(x2="x2", y2="y2")

    def text(kind: str) -> alt.Chart:
        placed: dict[str, Any] = {name: _datum(name) for name in ("align", "dx", "dy")}
        weight = alt.ExprRef("datum.bold ? 700 : null")
        return layer(kind).mark_text(**placed, fontSize=_datum("size"), fontWeight=weight).encode(text="text:N")

    dot: dict[str, Any] = {name: _datum(name) for name in ("size", "shape", "opacity")}
    layers = (
        rule("Grid"),
        text("Tick"),
        layer("Band").mark_area().encode(y2="y2", detail="series:N"),
        layer("Bar").mark_rect(stroke=_datum("outline"), strokeWidth=2).encode(x2="x2", y2="y2"),
        rule("Rule"),
        layer("Point")
        .mark_line(strokeWidth=_datum("width"), strokeJoin="round")
        .encode(detail="series:N", order="order:Q"),
        layer("Dot").mark_point(filled=True, **dot),
        text("Label"),
    )
    return _themed(alt.layer(*layers).add_params(*(alt.param(f"{axis}_range", value=[]) for axis in "xy")))


def state_map() -> alt.LayerChart:
    shapes = json.loads(Path(__file__).with_name("states.topo.json").read_bytes())
    fields = ["code", "color", "label_color", "tip", "outlined"]
    states = (
        alt.Chart(alt.InlineData(shapes, format=alt.TopoDataFormat(type="topojson", feature="states")))
        .transform_lookup("id", from_=alt.LookupData(alt.NamedData("Area"), "fips", fields))
        .transform_filter("datum.code")
        .encode(description="tip:N")
    )
    shift = f"({json.dumps(LABEL_SHIFTS)}[datum.code] || [0, 0])"
    return _themed(
        alt.layer(
            states.mark_geoshape(stroke=PAPER, strokeWidth=1).encode(alt.Color("color:N", scale=None)),
            states.transform_filter("datum.outlined").mark_geoshape(
                filled=False, stroke=INK, strokeWidth=3, strokeJoin="round"
            ),
            states.transform_filter(f"geoArea(null, datum) > {SMALLEST_LABELLED_STATE}")
            .transform_calculate(**{f"at{n}": f"geoCentroid(null, datum)[{n}] + {shift}[{n}]" for n in (0, 1)})
            .mark_text(fontSize=15)
            .encode(alt.Color("label_color:N", scale=None), longitude="at0:Q", latitude="at1:Q", text="code:N"),
        ).project("albersUsa", precision=0)
    )


def _themed(chart: Any) -> alt.LayerChart:
    """Margins are fixed rather than fitted to text, so the fonts on the building machine cannot change a byte."""
    return (
        chart.properties(width=100, height=100, autosize=alt.AutoSizeParams(type="none"), padding=0)
        .configure(background="transparent")
        .configure_view(stroke=None)
    )
