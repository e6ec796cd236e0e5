"""Draw an author's Vega-Lite spec in the site's theme."""

import re
from typing import Any

lazy import vl_convert

from site_src.charts.marks import FAINT, INK, MUTED, NARROW, PAPER, WIDE
from site_src.charts.us_shapes import names_shapes, parts_of, with_shapes

COUNTIES_WIDTH = 480  # so many shapes are drawn only once, for every screen
MAP_SHAPE = 0.62  # the nation's height over its width
_POLYGON = re.compile(r' d="M[-\d.,LMZ]*Z"')
SERIES = [f"var(--{name})" for name in ("dem3", "over3", "under3", "rep3", "muted", "dem2", "over2", "under2")]
_GUIDE = {"labelColor": MUTED, "titleColor": MUTED, "labelFontSize": 12, "titleFontSize": 12, "titleFontWeight": 600}
THEME = {
    "background": "transparent",
    "view": {"stroke": None},
    "axis": _GUIDE | {"gridColor": FAINT, "domain": False, "ticks": False, "labelPadding": 6},
    "legend": _GUIDE | {"orient": "bottom"},
    "header": _GUIDE,
    "title": {"color": INK, "subtitleColor": MUTED, "anchor": "start"},
    "mark": {"color": SERIES[0]},
    "text": {"color": INK},
    "rule": {"color": INK},
    "geoshape": {"stroke": PAPER, "strokeWidth": 0.3},
    "range": {"category": SERIES},
}


def draw_own(spec: dict[str, Any]) -> list[str]:
    """For a phone and for a column, unless the spec sets its own size or has panels."""
    fits = {"mark", "layer"} & spec.keys() and not {"row", "column", "facet"} & spec.get("encoding", {}).keys()
    shapes = [part.get("format", {}).get("feature") for part in parts_of(spec) if names_shapes(part)]
    sizes: list[dict[str, Any]] = [{}]
    if fits and spec.get("width", "container") == "container":
        widths = [COUNTIES_WIDTH] if "counties" in shapes else [NARROW, WIDE]
        sizes = [{"width": width, "autosize": {"type": "fit-x", "contains": "padding"}} for width in widths]
        if shapes and "height" not in spec:
            sizes = [size | {"height": round(size["width"] * MAP_SHAPE)} for size in sizes]
    spec = with_shapes(spec) if shapes else spec
    drawn = [vl_convert.vegalite_to_svg(spec | size, config=THEME, allowed_base_urls=[]) for size in sizes]
    return [_POLYGON.sub(_shortened, svg) for svg in drawn] if shapes else drawn


def _shortened(path: re.Match[str]) -> str:
    """To a tenth of a pixel. Vega's thousandths would make a map of counties twice the size."""
    return re.sub(r"\d+\.\d+", lambda number: f"{round(float(number[0]), 1):g}", path[0])


def inline(svg: str, prefix: str) -> tuple[str, str]:
    """The view box and the inside, with ids that no other chart on a page has, and with tips."""
    box, inside = re.search(r'(?s)viewBox="([^"]*)">(.*)</svg>', svg).groups()  # type: ignore[union-attr]
    ids = {name: f"{prefix}-{number}" for number, name in enumerate(re.findall(r' id="([^"]*)"', inside))}
    inside = re.sub(r'( id="|="url\(#)([^")]*)', lambda use: use[1] + ids.get(use[2], use[2]), inside)
    inside = re.sub(r'<path aria-label="([^"]*)"([^>]*)/>', r"<path\2><title>\1</title></path>", inside)
    return box, re.sub(r' (?:role|aria-[a-z]+|class|font-family)="[^"]*"|<image [^>]*/>', "", inside)
