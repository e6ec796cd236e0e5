"""Charts of where a forecast was wrong."""

from collections.abc import Sequence
from functools import partial

from forecast.elections.places import race_name
from forecast.scoring import ScoredRace, diagnosis
from site_src.charts.dot_names import with_dot_names
from site_src.charts.marks import (
    INK,
    MUTED,
    NARROW,
    Axis,
    Bar,
    Dot,
    Label,
    Mark,
    Plot,
    Rule,
    row_axis,
    share_label,
    value_axis,
)
from site_src.figures import shades
from site_src.figures.datasets import error_data, with_data
from site_src.figures.parts import FIGURES, SHARE, Figure, Key, at_both_widths, figure
from site_src.forecasts.shown import ShownForecast
from site_src.project.need import need
from site_src.project.ties import largest
from site_src.project.words import Races, fixed, listed, numbered, percent, signed, some_of

LARGEST_SHOWN, CLOSEST_SHOWN, LABELLED = 10, 14, 4
MANY_DOTS = 120  # with more, a chart is drawn for one width only, which keeps a House scorecard light
GROUP_PLACES = {"region": "in the {}", "lean": "in {} races", "favourite": "with the {}", "battleground": "in {}"}


def points_label(value: float) -> str:
    return str(signed(value, 0 if value == int(value) else 1))


def short_name(race: str) -> str:
    return "D.C." if race == "DC" else race if "-" in race else race_name(race)


def _measured(shown: ShownForecast) -> list[tuple[ScoredRace, float, float]]:
    """Each race with its predicted and actual share."""
    rows = need(diagnosis.measured(shown.scorecard), "vote shares")
    return [(row, row.predicted.share or 0, row.actual.share or 0) for row in rows]


def direction_legend(shown: ShownForecast) -> list[Key]:
    return [
        Key(shades.color("under"), f"Overrated {shown.naming.sides['rep']}", "dot"),
        Key(shades.color("over"), f"Overrated {shown.naming.sides['dem']}", "dot"),
    ]


def direction_color(error: float) -> str:
    return shades.color("over" if error > 0 else "under")


@figure("predicted-actual")
def predicted_actual(shown: ShownForecast) -> Figure:
    rows, scores = _measured(shown), shown.scorecard.scores
    # DC is so far from every state that it would squeeze them into a corner.
    plotted = [entry for entry in rows if entry[0].race != "DC"] or rows
    axis = value_axis([50, *(share for _, *shares in plotted for share in shares)], share_label, 6)
    worst = sorted(plotted, key=lambda entry: -abs(entry[1] - entry[2]))[:LABELLED]
    marks: list[Mark] = [
        Rule(axis.start, axis.end, axis.start, axis.end, MUTED),
        Label(axis.start, axis.end, "↑ Actual", align="left", dx=-34, dy=-10),
        Label(axis.end, axis.start, "Predicted →", align="right", dy=30),
    ]
    for row, predicted, actual in sorted(plotted, key=lambda entry: entry[0].missed):
        tone = INK if row.missed else shades.party_color(actual) if row.actual.winner else MUTED
        tip, href = shades.error_tip(shown, row.race), shown.race_url(row.race)
        marks.append(
            Dot(
                predicted,
                actual,
                tone,
                (70 if row.missed else 44) / (1 + (len(plotted) > 100)),
                tip,
                href,
                "diamond" if row.missed else "circle",
                0.85,
            )
        )
    plot = Plot(NARROW, 310, axis, axis, marks, (20, 14, 40, 38), error_data(shown, (r.race for r, *_ in rows)))
    legend = [Key(INK, "Missed call", "diamond")] if scores.missed else []
    return Figure(
        title=f"The average miss was {fixed(need(scores.mae, 'vote shares'))} points",
        note=f"{SHARE}; a perfect forecast lies on the line."
        + (" D.C. is off the chart." if len(plotted) < len(rows) else ""),
        alt="Scatter plot of predicted against actual share. The largest misses are "
        f"{Races(row.race for row, _, _ in worst)}.",
        charts=[with_dot_names(plot, {row.race: (predicted, actual) for row, predicted, actual in worst})],
        legend=legend + ([Key(MUTED, "Not called", "dot")] if scores.called < scores.races else []),
    )


@figure("intervals")
def intervals(shown: ShownForecast) -> Figure:
    scores, level = shown.scorecard.scores, shown.forecast.interval_level
    coverage = need(scores.coverage, "intervals")
    closest = sorted(_measured(shown), key=lambda entry: abs(entry[1] - 50))[:CLOSEST_SHOWN]
    rows = sorted((entry for entry in closest if entry[0].predicted.interval), key=lambda entry: -entry[1])
    marks: list[Mark] = [Rule(50, 50, -0.5, len(rows) - 0.5, MUTED)]
    ends = [50.0]
    for y, (row, predicted, actual) in enumerate(need(rows, "intervals")):
        span, party = need(row.predicted.interval, "intervals"), "dem" if predicted > 50 else "rep"
        ends += [*span, actual]
        marks += [
            Bar(
                *span,
                y - 0.26,
                y + 0.26,
                shades.color(f"{party}-tint"),
                shades.error_tip(shown, row.race),
                shown.race_url(row.race),
            ),
            Rule(predicted, predicted, y - 0.32, y + 0.32, shades.color(party), 2),
            Dot(actual, y, INK, 70, shape="diamond"),
        ]
    x, y_axis = value_axis(ends, share_label), row_axis([short_name(row.race) for row, _, _ in rows])
    name = f"{percent(level)} interval" if level else "interval"
    spans = {row.race: row.predicted.interval for row, *_ in _measured(shown) if row.predicted.interval}
    lows, highs = ({race: span[end] for race, span in spans.items()} for end in (0, 1))
    outside = Races(row.race for row, _, _ in rows if not row.inside(row.predicted.interval))
    return Figure(
        title=f"{percent(coverage)} of results fell inside their {name}",
        note=f"That is {round(coverage * len(spans))} of {numbered(len(spans), 'races')}. {SHARE}"
        + f" in the {len(rows)} that were predicted to be closest" * (len(rows) < len(spans))
        + ".",
        alt=f"Of these, the result fell outside in {outside}." if outside else "All these results fell inside.",
        charts=with_data(
            at_both_widths(lambda width: Plot(width, 21 * len(rows) + 26, x, y_axis, marks, (2, 14, 24, 104))),
            error_data(shown, spans, lo=lows, hi=highs),
        ),
        legend=[Key(shades.color("dem-tint"), f"Forecast and {name}"), Key(INK, "Actual", "diamond")],
    )


def _largest_errors(by: str, sizes: dict[str, float]) -> str:
    worst = largest(sizes, 1)
    names = worst if by in ("region", "favourite") else [name[0].lower() + name[1:] for name in worst]
    places = listed(map(GROUP_PLACES[by].format, names))
    points = f"{fixed(sizes[worst[0]])} points"
    if len(worst) == len(sizes):
        return f"The typical error was {points} {'in every group' if worst[1:] else places}"
    return f"Errors were largest {places}, at {points}{' each' * (len(worst) > 1)}"


def _error_by(by: str, shown: ShownForecast) -> Figure:
    groups = need(shown.analysis.groups(by), "vote shares")
    x = value_axis([0, *(row.error or 0 for group in groups for row in group.rows)], points_label, 6)
    sizes = {group.name: group.scores.rmse or 0 for group in groups}
    marks: list[Mark] = []
    for y, group in enumerate(groups):
        bias = group.scores.bias or 0
        marks += [
            *(
                Dot(
                    round(row.error or 0, 2),
                    y + 0.15 + 0.07 * (index % 3 - 1),
                    direction_color(row.error or 0),
                    50,
                    shades.error_tip(shown, row.race),
                    shown.race_url(row.race),
                    opacity=0.7,
                )
                for index, row in enumerate(group.rows)
            ),
            Rule(0, 0, y - 0.12, y + 0.42, MUTED),
            Rule(bias, bias, y - 0.07, y + 0.37, INK, 3),
            Label(x.start, y - 0.3, f"{group.name} ({len(group.rows)})", INK, "left", bold=True),
            Label(x.end, y - 0.3, f"{fixed(sizes[group.name])} points", INK, "right", bold=True),
        ]
    names = {row.race: group.name for group in groups for row in group.rows}
    y_axis = Axis(len(groups) - 0.5, -0.5)
    charts = at_both_widths(
        lambda width: Plot(width, 58 * len(groups) + 26, x._replace(grid=False), y_axis, marks, (2, 8, 24, 8))
    )
    return Figure(
        title=_largest_errors(by, sizes),
        note="Beside each group is its typical error (RMSE). Each dot is a race’s predicted minus actual Democratic "
        "share" + (", grouped by how it voted before." if by == "lean" else "."),
        alt="Typical error. " + "; ".join(f"{name} {fixed(size)}" for name, size in sizes.items()) + ".",
        charts=with_data(charts[:1] if len(names) > MANY_DOTS else charts, error_data(shown, names, group=names)),
        legend=[*direction_legend(shown), Key(INK, "Mean", "line")],
    )


FIGURES.update({f"error-by-{by}": partial(_error_by, by) for by in GROUP_PLACES})


def _rows_chart(names: Sequence[str], values: Sequence[float], marks: Sequence[Mark], width: int) -> Plot:
    x = value_axis([0, *values], points_label, 5 if width == NARROW else 9)
    zero = Rule(0, 0, -0.5, len(names) - 0.5, MUTED)
    return Plot(width, 24 * len(names) + 26, x, row_axis(names), [zero, *marks], (2, 14, 24, 104))


@figure("own-misses")
def own_misses(shown: ShownForecast) -> Figure:
    split = need(diagnosis.split_miss(shown.scorecard), "vote shares")
    own = dict(list(split.own.items())[:LARGEST_SHOWN])
    races = sorted(own, key=lambda race: -own[race])
    marks = [
        Bar(
            0,
            round(own[race], 2),
            y - 0.3,
            y + 0.3,
            direction_color(own[race]),
            f"{race_name(race)}: {signed(own[race])}",
            shown.race_url(race),
        )
        for y, race in enumerate(races)
    ]
    return Figure(
        title=f"The races that strayed furthest from the average error of {signed(split.shared)}",
        note="Each race’s error minus the mean error, in points.",
        alt="; ".join(f"{race_name(race)} {signed(own[race])}" for race in races) + ".",
        charts=with_data(
            at_both_widths(partial(_rows_chart, [short_name(race) for race in races], list(own.values()), marks)),
            error_data(shown, split.own, own_error=split.own),
        ),
        legend=direction_legend(shown),
    )


@figure("polls-or-model")
def polls_or_model(shown: ShownForecast) -> Figure:
    blame = need(shown.analysis.blame, "polls")
    closest = sorted(
        (e for e in _measured(shown) if e[0].race in shown.analysis.averages), key=lambda e: abs(e[1] - 50)
    )
    errors = {
        row.race: (shown.analysis.averages[row.race] - actual, predicted - actual)
        for row, predicted, actual in closest[:CLOSEST_SHOWN]
    }
    races = sorted(errors, key=lambda race: -errors[race][0])
    marks: list[Mark] = []
    for y, race in enumerate(races):
        polls, ours = (round(error, 2) for error in errors[race])
        tip = f"{race_name(race)}: polls {signed(polls)}, forecast {signed(ours)}"
        marks += [
            Rule(polls, ours, y, y, MUTED, 1.5),
            Dot(polls, y, shades.color("over3"), 70, tip, shape="square"),
            Dot(ours, y, INK, 70, tip),
        ]
    values = [error for pair in errors.values() for error in pair]
    polled, averages = [row.race for row, _, _ in closest], shown.analysis.averages
    return Figure(
        title=f"The forecast was nearer than the polls in {some_of(len(blame.helped), len(polled), 'polled races')}"
        if blame.helped
        else "The forecast was never nearer than the polls",
        note=f"Error{f' in the {len(races)} closest of them,' * (len(races) < len(polled))} in points; above zero "
        f"overrates {shown.naming.sides['dem']}.",
        alt=f"RMSE of the polls {fixed(blame.polls.rmse or 0, 2)}, of the forecast "
        f"{fixed(blame.forecast.rmse or 0, 2)}.",
        charts=with_data(
            at_both_widths(partial(_rows_chart, [short_name(race) for race in races], values, marks)),
            error_data(shown, polled, poll_average=averages),
        ),
        legend=[Key(shades.color("over3"), "Poll average"), Key(INK, "Forecast", "dot")],
    )
