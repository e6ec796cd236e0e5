"""Drawing charts together changes none of them."""

import json
import random
import re

import pytest
import vl_convert

from site_src.charts.draw import draw
from site_src.charts.marks import INK, Axis, Band, Bar, Dot, Label, Plot, Point, Rule
from site_src.charts.spec import vega_spec


def some_plot(chance):
    def at():
        return chance.uniform(10, 20)

    kinds = [
        lambda: Bar(at(), at(), at(), at(), INK, chance.choice([None, "<tip>"]), chance.choice([None, "/a/"])),
        lambda: Band(at(), at(), at(), INK),
        lambda: Rule(at(), at(), at(), at()),
        lambda: Point(at(), at(), INK, chance.choice("ab")),
        lambda: Dot(at(), at(), INK, tip="dot"),
        lambda: Label(at(), at(), "a & b", align=chance.choice(["left", "right"])),
    ]
    marks = [chance.choice(kinds)() for _ in range(chance.randrange(12))]
    return Plot(
        328, chance.randrange(100, 300), Axis(10, 20, [(15, "mid")]), Axis(20, 10, [(12, "y"), (99, "out")]), marks
    )


@pytest.mark.parametrize("seed", range(3))
def test_a_plot_is_the_same_alone_in_company_and_from_its_spec(seed):
    chance = random.Random(seed)
    plots = [some_plot(chance) for _ in range(8)]
    together = draw(plots)
    assert together == [draw([plot])[0] for plot in plots]
    for plot, svg in zip(plots, together, strict=True):
        placed, (top, _, _, left) = r'transform="translate\(([-\d.]+),([-\d.]+)\)"', plot.margins
        frame, *theirs = re.findall(
            rf"<(?:g fill|text|line|path)[^>]*? {placed}", vl_convert.vega_to_svg(json.dumps(vega_spec(plot)))
        )
        assert frame == (str(left), str(top))
        expected = [value for x, y in theirs for value in (float(x) + left, float(y) + top)]
        assert [float(value) for pair in re.findall(placed, svg) for value in pair] == pytest.approx(expected, abs=0.06)
        assert "out" not in svg and "<tip>" not in svg
