"""Name the dots of a scatter plot where there is room, so that no name lies on a dot, a line or another name."""

from collections.abc import Iterator, Mapping
from math import hypot

from site_src.charts.marks import INK, Dot, Label, Plot, Rule

Spot = tuple[float, float]
Box = tuple[float, float, float, float]  # left, top, right, bottom, in pixels

LETTER_WIDTH, TEXT_HEIGHT = 8, 12
RULE_STEP = 4  # a line is avoided as a row of points this many pixels apart
# Where a name may stand, best first: its alignment and its offset from the dot.
PLACES = (
    ("left", 7, 0),
    ("right", -7, 0),
    ("center", 0, -12),
    ("center", 0, 12),
    ("left", 4, -9),
    ("right", -4, -9),
    ("left", 4, 9),
    ("right", -4, 9),
)


def with_dot_names(plot: Plot, names: Mapping[str, Spot]) -> Plot:
    """Earlier names have first choice of place. One that has no room is left to its dot's tip."""
    taken, labels = list(_covered(plot)), []
    for name, spot in names.items():
        across, down = _pixel(plot, *spot)
        width = LETTER_WIDTH * len(name)
        for align, dx, dy in PLACES:
            left = across + dx - width * {"left": 0, "center": 0.5, "right": 1}[align]
            box = left, down + dy - TEXT_HEIGHT / 2, left + width, down + dy + TEXT_HEIGHT / 2
            if _is_inside(box, plot) and not any(_overlap(box, other) for other in taken):
                labels.append(Label(*spot, name, INK, align, dx, dy))
                taken.append(box)
                break
    return plot._replace(marks=[*plot.marks, *labels])


def _pixel(plot: Plot, x: float, y: float) -> Spot:
    top, right, bottom, left = plot.margins
    return (
        left + (plot.width - left - right) * (x - plot.x.start) / (plot.x.end - plot.x.start),
        top + (plot.height - top - bottom) * (plot.y.end - y) / (plot.y.end - plot.y.start),
    )


def _covered(plot: Plot) -> Iterator[Box]:
    for mark in plot.marks:
        if isinstance(mark, Dot):
            yield _around(*_pixel(plot, mark.x, mark.y), mark.size**0.5 / 2)
        elif isinstance(mark, Rule):
            (x, y), (x2, y2) = _pixel(plot, mark.x, mark.y), _pixel(plot, mark.x2, mark.y2)
            steps = int(hypot(x2 - x, y2 - y) / RULE_STEP) + 1
            for step in range(steps + 1):
                yield _around(x + (x2 - x) * step / steps, y + (y2 - y) * step / steps, mark.width / 2)


def _around(x: float, y: float, reach: float) -> Box:
    return x - reach, y - reach, x + reach, y + reach


def _overlap(box: Box, other: Box) -> bool:
    return box[0] < other[2] and other[0] < box[2] and box[1] < other[3] and other[1] < box[3]


def _is_inside(box: Box, plot: Plot) -> bool:
    """The margins hold the axes' text, except on the right."""
    top, _, bottom, left = plot.margins
    return left <= box[0] and box[2] <= plot.width and top <= box[1] and box[3] <= plot.height - bottom
