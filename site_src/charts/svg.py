"""Cut Vega's SVG down to what a page needs: no ids, no empty groups, no defaults, short numbers."""

import re
from html import escape
from itertools import pairwise
from xml.etree import ElementTree

from site_src.charts.marks import MUTED

VEGA_BASE_URL = "https://vega.github.io/vega-datasets/"
KEPT = (
    *("transform", "d", "x2", "y2", "text-anchor", "font-size", "font-weight"),
    *("fill", "stroke", "stroke-width", "stroke-linejoin", "opacity"),
)
DEFAULTS = {"opacity": "1", "stroke-width": "1", "text-anchor": "start", "font-size": "12px"} | {
    "transform": "translate(0,0)"
}
INHERITED = ("fill", "stroke", "stroke-width", "stroke-linejoin", "text-anchor", "font-size")
_NUMBER = re.compile(r"-?\d+\.\d+(?:e-?\d+)?")


def tidy_svg(svg: str, whole_pixels: bool) -> str:
    return "".join(_markup(child, whole_pixels) for child in ElementTree.fromstring(svg))


def _markup(element: ElementTree.Element, whole_pixels: bool, hoisted: frozenset[str] = frozenset()) -> str:
    tag = element.tag.rpartition("}")[2]
    if tag == "rect" or element.get("class") in ("background", "foreground") or element.get("d") == "":
        return ""
    attributes = {name: value for name, value in _attributes(element).items() if name not in hoisted}
    if tag == "a":
        href = next(value for name, value in element.items() if name.endswith("href")).removeprefix(VEGA_BASE_URL)
        mark = _markup(element[0], whole_pixels, hoisted)
        return mark if href == "null" else f'<a href="{escape(href)}">{mark}</a>'
    if tag == "g":
        shared = _shared(element)
        attributes = {name: value for name, value in attributes.items() if name == "transform"} | shared
        inner = "".join(_markup(child, whole_pixels, frozenset(shared)) for child in element)
        if not inner or not attributes:
            return inner
    elif tag == "text":
        inner = escape(element.text or "", quote=False)
    else:
        tip = element.get("aria-label", "null")
        inner = "" if tip == "null" else f"<title>{escape(tip, quote=False)}</title>"
        if whole_pixels:
            attributes["d"] = _outline(attributes["d"])
    written = "".join(f' {name}="{escape(value)}"' for name, value in attributes.items())
    return f"<{tag}{written}>{inner}</{tag}>" if inner else f"<{tag}{written}/>"


def _attributes(element: ElementTree.Element) -> dict[str, str]:
    values = {name: value for name in KEPT if (value := element.get(name))}
    for name in {"transform", "d", "x2", "y2"} & values.keys():
        values[name] = _NUMBER.sub(lambda number: f"{round(float(number[0]), 1) + 0.0:g}", values[name])
    if element.tag.endswith("text"):
        values.setdefault("fill", MUTED)
    if "stroke" not in values:
        values.pop("stroke-width", None)
    return {name: value for name, value in values.items() if DEFAULTS.get(name) != value}


def _shared(group: ElementTree.Element) -> dict[str, str]:
    """What all the marks of one layer agree on is written once, on their group."""
    marks = [_attributes(child[0] if child.tag.endswith("}a") else child) for child in group]
    if len(marks) < 2 or any(child.tag.endswith("}g") for child in group):
        return {}
    return {
        name: value for name in INHERITED if (value := marks[0].get(name)) and all(m.get(name) == value for m in marks)
    }


def _outline(path: str) -> str:
    """A map's polygons in whole pixels, each point relative to the last."""
    rings = []
    for ring in path.split("M")[1:]:
        points = [(round(float(x)), round(float(y))) for x, y in re.findall(r"(-?[\d.]+),(-?[\d.]+)", ring)]
        moves = [f"{b[0] - a[0]} {b[1] - a[1]}" for a, b in pairwise(points) if a != b]
        if len(moves) > 1:
            rings.append(f"M{points[0][0]} {points[0][1]}l{' '.join(moves)}z".replace(" -", "-"))
    return "".join(rings)
