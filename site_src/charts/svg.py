"""Cut Vega's SVG down to what a page needs: no ids, no empty groups, no defaults, short numbers."""

import re
from collections.abc import Sequence
from functools import lru_cache
from html import escape
from itertools import groupby, pairwise
from typing import NamedTuple
from xml.etree import ElementTree

GEOMETRY = ("transform", "d", "x2", "y2")
INHERITED = ("fill", "stroke", "stroke-width", "stroke-linejoin", "text-anchor", "font-size")
KEPT = (*GEOMETRY, *INHERITED, "font-weight", "opacity")
DEFAULTS = {"opacity": "1", "stroke-width": "1", "text-anchor": "start", "font-size": "12px"} | {
    "transform": "translate(0,0)"
}
_NUMBER = re.compile(r"-?\d+\.\d+(?:e-?\d+)?")


class Shape(NamedTuple):
    tag: str
    attributes: dict[str, str]
    text: str | None = None
    tip: str | None = None
    href: str | None = None


def read_layers(svg: str) -> list[dict[int, Shape]]:
    """Each layer's shapes, in the order of the numbers that they have as their descriptions."""
    layers: dict[str, dict[int, Shape]] = {}
    for group in ElementTree.fromstring(svg).iterfind(".//{*}g[@class]"):
        if "role-mark" in (name := group.attrib["class"]):  # each line of a layer has a group of its own
            layers.setdefault(name, {}).update(
                (int(element.attrib["aria-label"]), Shape(element.tag.rpartition("}")[2], _attributes(element)))
                for element in group
                if element.get("d") != ""
            )
    return [dict(sorted(shapes.items())) for shapes in layers.values()]


def _attributes(element: ElementTree.Element) -> dict[str, str]:
    given = element.attrib
    values = {name: _shortened(given[name]) if name in GEOMETRY else given[name] for name in KEPT if given.get(name)}
    if "stroke" not in values:
        values.pop("stroke-width", None)
    return {name: value for name, value in values.items() if DEFAULTS.get(name) != value}


@lru_cache(maxsize=4096)
def _shortened(numbers: str) -> str:
    return _NUMBER.sub(lambda number: f"{round(float(number[0]), 1) + 0.0:g}", numbers)


def markup(layer: Sequence[Shape]) -> str:
    """What the shapes of a layer agree on is written once, on a group. Labels are grouped by how they align."""
    parts = []
    for _, run in groupby(layer, lambda shape: shape.attributes.get("text-anchor")):
        first, *others = shapes = list(run)
        shared = {
            name: value
            for name, value in first.attributes.items()
            if others and name in INHERITED and all(other.attributes.get(name) == value for other in others)
        }
        inner = "".join(_element(shape, shared) for shape in shapes)
        parts.append(f"<g{_written(shared, {})}>{inner}</g>" if shared else inner)
    return "".join(parts)


def _element(shape: Shape, shared: dict[str, str]) -> str:
    tag, attributes, text, tip, href = shape
    inner = f"<title>{escape(tip, quote=False)}</title>" if tip else escape(text or "", quote=False)
    element = f"<{tag}{_written(attributes, shared)}" + (f">{inner}</{tag}>" if inner else "/>")
    return f'<a href="{escape(href)}">{element}</a>' if href else element


def _written(attributes: dict[str, str], shared: dict[str, str]) -> str:
    return "".join([f' {name}="{escape(value)}"' for name, value in attributes.items() if name not in shared])


def outline(path: str) -> str:
    """A map's polygons in whole pixels, each point relative to the last."""
    rings = []
    for ring in path.split("M")[1:]:
        points = [(round(float(x)), round(float(y))) for x, y in re.findall(r"(-?[\d.]+),(-?[\d.]+)", ring)]
        moves = [f"{b[0] - a[0]} {b[1] - a[1]}" for a, b in pairwise(points) if a != b]
        if len(moves) > 1:
            rings.append(f"M{points[0][0]} {points[0][1]}l{' '.join(moves)}z".replace(" -", "-"))
    return "".join(rings)
