"""A map of the counties of one state or of all. Vega draws it once, blank, and each use gives it colours and tips."""

import json
import re
from collections import defaultdict
from collections.abc import Mapping
from html import escape
from itertools import accumulate
from typing import Any, NamedTuple

lazy import vl_convert

from forecast.elections.counties import STATE_BY_FIPS, county_name
from site_src.cache.store import Cache
from site_src.charts.marks import MUTED, PAPER
from site_src.charts.svg import outline
from site_src.charts.us_shapes import topology
from site_src.project.digests import chart_code, digest

# Points are whole units, so the nation is drawn large enough to keep its smallest counties.
NATION_BOX, STATE_BOX = (1600, 960), (900, 720)
# The places that have taken over counties' ground, and those counties.
SUCCESSORS = (
    ({"02063", "02066"}, {"02261"}),
    ({f"091{number}0" for number in range(1, 10)}, {f"09{number:03}" for number in range(1, 16, 2)}),
)


class Paint(NamedTuple):
    color: str
    tip: str


def county_map(painted: Mapping[str, Paint], blank: Paint, state: str | None, cache: Cache) -> tuple[str, str]:
    """The view box and the SVG, by FIPS code. A county that is not `painted` has its name before `blank`'s tip."""
    unused = sorted(code for new, old in SUCCESSORS for code in (old if new & painted.keys() else new))
    counties, borders = cache.keep(digest(chart_code(), "counties", state, unused), lambda: _outlines(state, unused))
    by_color = defaultdict(list)
    for code, path in counties.items():
        name = county_name(code) + ("" if state else f", {STATE_BY_FIPS[code[:2]]}")
        color, tip = painted.get(code, blank)
        by_color[color].append(f'<path d="{path}"><title>{escape(f"{name}: {tip}", quote=False)}</title></path>')
    fills = "".join(f'<g fill="{color}">{"".join(paths)}</g>' for color, paths in by_color.items())
    lines = f'<path d="{borders}" stroke="{MUTED}" stroke-width="1.5" pointer-events="none"/>' * (not state)
    left, top, right, bottom = _extent(borders)
    width = (STATE_BOX if state else NATION_BOX)[0]  # a tall state is centred, and a wide one needs less height
    box = f"{(left + right - width) // 2 - 4} {top - 4} {width + 8} {bottom - top + 8}"
    return box, f'<g stroke="{PAPER}" stroke-width="{1.5 if state else 0.4}" stroke-linejoin="round">{fills}{lines}</g>'


def _outlines(state: str | None, unused: list[str]) -> tuple[dict[str, str], str]:
    """Each county's path, and one for the states' borders."""
    shapes = topology()
    layers = shapes["objects"]
    codes = {f"{shape['id']:05}": shape for name in ("counties", "newer") for shape in layers[name]["geometries"]}
    counties = [shape for code, shape in sorted(codes.items()) if code not in unused and _is_in(code, state)]
    states = [shape for shape in layers["states"]["geometries"] if _is_in(f"{shape['id']:02}", state)]
    shapes["objects"] = {"all": {"type": "GeometryCollection", "geometries": [*counties, *states]}}
    svg = vl_convert.vega_to_svg(json.dumps(_spec(shapes, state)), allowed_base_urls=[])
    paths = {int(code): outline(path) for code, path in re.findall(r'<path aria-label="(\d+)"[^>]*? d="([^"]*)"', svg)}
    borders = "".join(paths.pop(shape["id"]) for shape in states)
    return {f"{code:05}": path for code, path in paths.items() if path}, borders


def _extent(path: str) -> tuple[int, int, int, int]:
    """The left, top, right and bottom of an `outline`."""
    rings = [list(map(int, re.findall(r"-?\d+", ring))) for ring in path.split("M")[1:]]
    across, down = ([at for ring in rings for at in accumulate(ring[axis::2])] for axis in (0, 1))
    return min(across), min(down), max(across), max(down)


def _is_in(code: str, state: str | None) -> bool:
    return state in (None, STATE_BY_FIPS[code[:2]])


def _spec(shapes: dict[str, Any], state: str | None) -> dict[str, Any]:
    """One state is seen from straight above, so that its north is up."""
    centre = [{"signal": f"-geoCentroid(null, peek(data('shapes')))[{axis}]"} for axis in (0, 1)]
    view = {"type": "azimuthalEqualArea", "rotate": centre} if state else {"type": "albersUsa"}
    fit = {"fit": {"signal": "data('shapes')"}, "size": STATE_BOX if state else NATION_BOX, "precision": 0}
    mark = {
        "type": "shape",
        "from": {"data": "shapes"},
        "encode": {"enter": {"description": {"signal": "'' + datum.id"}}},
        "transform": [{"type": "geoshape", "projection": "view"}],
    }
    return {
        "data": [{"name": "shapes", "values": shapes, "format": {"type": "topojson", "feature": "all"}}],
        "projections": [{"name": "view", **view, **fit}],
        "marks": [mark],
    }
