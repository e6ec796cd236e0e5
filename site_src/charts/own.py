"""Draw an author's Vega-Lite spec in the site's theme."""

import re
from typing import Any

from site_src.charts.marks import FAINT, INK, MUTED, NARROW, WIDE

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
    "range": {"category": SERIES},
}


def draw_own(spec: dict[str, Any]) -> list[str]:
    """For a phone and for a column, unless the spec sets its own size or has panels."""
    import vl_convert

    fits = {"mark", "layer"} & spec.keys() and not {"row", "column", "facet"} & spec.get("encoding", {}).keys()
    sizes: list[dict[str, Any]] = [{}]
    if fits and spec.get("width", "container") == "container":
        sizes = [{"width": width, "autosize": {"type": "fit-x", "contains": "padding"}} for width in (NARROW, WIDE)]
    return [vl_convert.vegalite_to_svg(spec | size, config=THEME, allowed_base_urls=[]) for size in sizes]


def inline(svg: str, prefix: str) -> tuple[str, str]:
    """The view box and the inside, with ids that no other chart on a page has, and with tips."""
    box, inside = re.search(r'(?s)viewBox="([^"]*)">(.*)</svg>', svg).groups()  # type: ignore[union-attr]
    ids = {name: f"{prefix}-{number}" for number, name in enumerate(re.findall(r' id="([^"]*)"', inside))}
    inside = re.sub(r'( id="|="url\(#)([^")]*)', lambda use: use[1] + ids.get(use[2], use[2]), inside)
    inside = re.sub(r'<path aria-label="([^"]*)"([^>]*)/>', r"<path\2><title>\1</title></path>", inside)
    return box, re.sub(r' (?:role|aria-[a-z]+|class|font-family)="[^"]*"|<image [^>]*/>', "", inside)
