"""The Altair charts. Data and ranges are named and filled in later, so that each design is compiled only once."""

import json
from pathlib import Path
from typing import Any

import altair as alt

from site_src.charts.marks import FAINT, INK, MUTED, PAPER

SMALLEST_LABELLED_STATE = 0.0012  # steradians: West Virginia is named, Maryland is not
LABEL_SHIFTS = {"FL": (0.8, 0), "MI": (0.8, -1.1), "LA": (-0.6, 0.2), "CA": (-0.3, -0.4), "VA": (0.5, 0)}  # degrees


def _datum(field: str) -> alt.ExprRef:
    return alt.ExprRef(f"datum.{field}")


def _position(name: str, ticks: bool, grid: bool) -> Any:
    axis = alt.Axis(
        values=alt.ExprRef(f"{name}_ticks"),
        labelExpr=f"{name}_labels[indexof({name}_ticks, datum.value)]",
        title=None,
        grid=grid,
    )
    scale = alt.Scale(domain=alt.ExprRef(f"{name}_range"), nice=False, zero=False)
    return {"x": alt.X, "y": alt.Y}[name](f"{name}:Q", scale=scale, axis=axis if ticks else None)


def plot(layers: tuple[str, ...], x_axis: tuple[bool, bool], y_axis: tuple[bool, bool]) -> alt.LayerChart:
    """A layer for each kind of mark present. An axis is (has ticks, has grid)."""

    def layer(kind: str) -> alt.Chart:
        return alt.Chart(alt.NamedData(kind)).encode(
            _position("x", *x_axis), _position("y", *y_axis), alt.Color("color:N", scale=None)
        )

    linked = {"description": alt.Description("tip:N"), "href": alt.Href("href:N")}
    designs = {
        "Band": lambda base: base.mark_area(aria=False).encode(y2="y2"),
        "Bar": lambda base: base.mark_rect(stroke=_datum("outline"), strokeWidth=2).encode(x2="x2", y2="y2", **linked),
        "Rule": lambda base: base.mark_rule(strokeWidth=_datum("width"), aria=False).encode(x2="x2", y2="y2"),
        "Point": lambda base: base.mark_line(strokeWidth=_datum("width"), strokeJoin="round").encode(
            detail="series:N", order="order:Q", **linked
        ),
        "Dot": lambda base: base.mark_point(
            filled=True, size=_datum("size"), shape=_datum("shape"), opacity=_datum("opacity")
        ).encode(**linked),
        "Label": lambda base: base.mark_text(
            **{name: _datum(name) for name in ("align", "dx", "dy")},
            fontSize=_datum("size"),
            fontWeight=alt.ExprRef("datum.bold ? 700 : null"),
            aria=False,
        ).encode(text="text:N"),
    }
    ranges = [alt.param(f"{axis}_{part}", value=[]) for axis in "xy" for part in ("range", "ticks", "labels")]
    return _themed(
        alt.layer(*(design(layer(kind)) for kind, design in designs.items() if kind in layers)).add_params(*ranges)
    )


def state_map() -> alt.LayerChart:
    shapes = json.loads(Path(__file__).with_name("states.topo.json").read_bytes())
    fields = ["code", "color", "label_color", "tip", "href", "outlined"]
    states = (
        alt.Chart(alt.InlineData(shapes, format=alt.TopoDataFormat(type="topojson", feature="states")))
        .transform_lookup("id", from_=alt.LookupData(alt.NamedData("Area"), "fips", fields))
        .transform_filter("datum.code")
    )
    shift = f"({json.dumps(LABEL_SHIFTS)}[datum.code] || [0, 0])"
    return _themed(
        alt.layer(
            states.mark_geoshape(stroke=PAPER, strokeWidth=1).encode(
                alt.Color("color:N", scale=None), description="tip:N", href="href:N"
            ),
            states.transform_filter("datum.outlined").mark_geoshape(
                filled=False, stroke=INK, strokeWidth=3, strokeJoin="round", aria=False
            ),
            states.transform_filter(f"geoArea(null, datum) > {SMALLEST_LABELLED_STATE}")
            .transform_calculate(**{f"at{n}": f"geoCentroid(null, datum)[{n}] + {shift}[{n}]" for n in (0, 1)})
            .mark_text(fontSize=15, aria=False)
            .encode(alt.Color("label_color:N", scale=None), longitude="at0:Q", latitude="at1:Q", text="code:N"),
        ).project("albersUsa", precision=0)
    )


def _themed(chart: Any) -> alt.LayerChart:
    """Margins are fixed rather than fitted to text, so the fonts on the building machine cannot change a byte."""
    return (
        chart.properties(width=100, height=100, autosize=alt.AutoSizeParams(type="none"), padding=0)
        .configure(background="transparent")
        .configure_view(stroke=None)
        .configure_axis(
            aria=False,
            domain=False,
            ticks=False,
            gridColor=FAINT,
            labelColor=MUTED,
            labelFontSize=12,
            labelPadding=6,
            labelFlush=False,
            labelOverlap=False,
            labelLimit=0,
        )
    )
