"""The chart of one hypothesis test."""

from collections.abc import Mapping
from statistics import fmean
from typing import Any

from forecast.elections.places import race_name
from site_src.charts.dot_names import with_dot_names
from site_src.charts.marks import INK, MUTED, NARROW, Bar, Data, Dot, Label, Mark, Plot, Rule, row_axis, value_axis
from site_src.figures import shades
from site_src.figures.datasets import data, with_data
from site_src.figures.parts import Figure, Key, at_both_widths
from site_src.posts.hypotheses import Hypothesis, variable_words
from site_src.project.words import sentence


def _tick(value: float) -> str:
    return f"{value:g}".replace("-", "−")


def _pairs(unit: str, hypothesis: Hypothesis, points: Mapping[Any, tuple[float, float]]) -> Data:
    test = hypothesis.settings
    return data((unit, test.on, test.outcome), ([name, *point] for name, point in points.items()))


def evidence(hypothesis: Hypothesis) -> Figure | None:
    if not hypothesis.finding.effect.points:
        return None
    if hypothesis.scope.within:
        return _by_race(hypothesis) if hypothesis.finding.dots else None
    return _between(hypothesis) if hypothesis.finding.effect.between else _by_election(hypothesis)


def _by_race(hypothesis: Hypothesis) -> Figure:
    dots, test, slope = hypothesis.finding.dots, hypothesis.settings, hypothesis.finding.effect.size or 0
    xs, ys = zip(*dots.values(), strict=True)
    ends = [round(fmean(ys) + slope * (at - fmean(xs)), 3) for at in (min(xs), max(xs))]
    x, y, two_groups = value_axis(xs, _tick), value_axis([*ys, *ends], _tick), set(xs) <= {0, 1}
    x = x._replace(start=-0.6, end=1.6, ticks=[(0, "no"), (1, "yes")]) if two_groups else x
    marks: list[Mark] = [
        Label(x.end, y.start, sentence(variable_words(test.on)), align="right", dy=30),
        Rule(min(xs), max(xs), ends[0], ends[1], INK, 2),
    ]
    for index, (race, (across, up)) in enumerate(dots.items()):
        spread = 0.05 * (index % 9 - 4) * two_groups  # or each group would be one line of dots
        tip = f"{race_name(race)}: {_tick(round(up, 1))}"
        marks.append(Dot(round(across + spread, 3), up, shades.color("under3"), 26, tip, opacity=0.6))
    return Figure(
        title=f"{sentence(variable_words(test.outcome))}, one dot for each race",
        alt=f"Scatter plot of {len(dots)} races, with the fitted line.",
        charts=[Plot(NARROW, 250, x, y, marks, (8, 24, 40, 34), _pairs("race", hypothesis, dots))],
    )


def _by_election(hypothesis: Hypothesis) -> Figure:
    effect, sign = hypothesis.finding.effect, hypothesis.settings.expected_sign
    values = {year: round(value, 5) for year, (_, value) in effect.points.items()}
    last, agree, disagree = len(values), shades.color("under3"), shades.color("over3")
    marks: list[Mark] = [Rule(0, 0, -0.5, last + 0.5, INK)]
    marks += [
        Dot(value, row, agree if value * sign > 0 else disagree, 60, f"{year}: {hypothesis.number(value)}")
        for row, (year, value) in enumerate(values.items())
    ]
    if effect.interval:
        marks.append(Bar(*effect.interval, last - 0.25, last + 0.25, shades.color("band")))
    marks.append(Dot(effect.size or 0, last, INK, 110, shape="diamond"))
    x, y = value_axis([0, *values.values(), *(effect.interval or ())], _tick), row_axis([*map(str, values), "All"])
    return Figure(
        title=f"It went the claim’s way in {hypothesis.held_in}",
        alt="By election: " + "; ".join(f"{year} {hypothesis.number(value)}" for year, value in values.items()) + ".",
        charts=with_data(
            at_both_widths(lambda width: Plot(width, 19 * last + 48, x, y, marks, (2, 20, 24, 42))),
            data(("year", "effect"), values.items()),
        ),
        legend=[
            Key(agree, "For", "dot"),
            Key(disagree, "Against", "dot"),
            Key(INK, "Mean and 95% interval", "diamond"),
        ],
    )


def _between(hypothesis: Hypothesis) -> Figure:
    effect, test = hypothesis.finding.effect, hypothesis.settings
    xs, ys = zip(*effect.points.values(), strict=True)
    two_groups = set(xs) <= {0, 1}
    x, y = value_axis(xs, _tick), value_axis([0, *ys], _tick)
    x = x._replace(start=-0.6, end=1.6, ticks=[(0, "no"), (1, "yes")]) if two_groups else x
    marks: list[Mark] = [Label(x.end, y.start, f"{sentence(variable_words(test.on))}", align="right", dy=30)]
    if effect.size is not None:
        ends = [fmean(ys) + effect.size * (at - fmean(xs)) for at in (min(xs), max(xs))]
        marks.append(Rule(min(xs), max(xs), ends[0], ends[1], MUTED, 2))
    marks += [Dot(*spot, shades.color("under3"), 50, str(year)) for year, spot in effect.points.items()]
    plot = Plot(NARROW, 250, x, y, marks, (8, 24, 40, 34), _pairs("year", hypothesis, effect.points))
    return Figure(
        title=f"{sentence(variable_words(test.outcome))}, one dot for each election",
        alt=f"Scatter plot of {len(xs)} elections, with the fitted line.",
        charts=[with_dot_names(plot, {f"’{year % 100:02}": spot for year, spot in effect.points.items()})],
    )
