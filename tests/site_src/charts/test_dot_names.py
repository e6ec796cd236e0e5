"""A dot's name stands where it can be read."""

import random

import pytest

from site_src.charts.dot_names import with_dot_names
from site_src.charts.marks import INK, Axis, Dot, Label, Plot, Rule


def names_among(marks, names):
    """One unit is one pixel, and y runs downward as it does on a screen."""
    plot = Plot(300, 300, Axis(0, 300), Axis(300, 0), marks, (0, 0, 0, 0))
    return [mark for mark in with_dot_names(plot, names).marks if isinstance(mark, Label)]


@pytest.mark.parametrize(
    ("spot", "others", "place"),
    [
        ((100, 100), [], ("left", 7, 0)),
        ((100, 100), [Dot(116, 102, INK)], ("right", -7, 0)),
        ((295, 100), [], ("right", -7, 0)),
        ((100, 100), [Rule(0, 300, 100, 100)], ("center", 0, -12)),
    ],
    ids=["alone", "beside a dot", "at the edge", "on a line"],
)
def test_a_name_takes_the_first_free_side(spot, others, place):
    (name,) = names_among([Dot(*spot, INK), *others], {"WV": spot})
    assert (name.align, name.dx, name.dy) == place


@pytest.mark.parametrize("seed", range(20))
def test_no_name_lies_on_a_dot_or_on_another_name(seed):
    chance = random.Random(seed)
    spots = [(chance.gauss(150, 40), chance.gauss(150, 40)) for _ in range(60)]
    names = names_among([Dot(*spot, INK) for spot in spots], {f"{n:02}": spot for n, spot in enumerate(spots)})
    middles = [
        (name.x + name.dx + {"left": 8, "center": 0, "right": -8}[name.align], name.y + name.dy) for name in names
    ]
    assert 0 < len(names) < len(spots)
    for index, (x, y) in enumerate(middles):
        assert all(abs(x - across) > 10 or abs(y - down) > 8 for across, down in spots)
        assert all(abs(x - across) >= 16 or abs(y - down) >= 12 for across, down in middles[:index])
