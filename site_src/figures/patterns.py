"""Figures of a forecast's errors against the traits of each place."""

from functools import partial
from statistics import fmean

from forecast.predictors.variables import TRAITS
from forecast.scoring.patterns import Pattern
from site_src.charts.dot_names import with_dot_names
from site_src.charts.marks import INK, MUTED, NARROW, Dot, Label, Mark, Plot, Rule, share_label, value_axis
from site_src.figures import findings, shades
from site_src.figures.datasets import error_data
from site_src.figures.misses import MANY_DOTS, direction_color, direction_legend, points_label
from site_src.figures.parts import FIGURES, Cell, Column, Figure, Key, figure, table
from site_src.forecasts.shown import ShownForecast
from site_src.project.need import need
from site_src.project.words import Races, counted, listed, percent, sentence

LABELLED = 4
# The places at the low and the high end of each trait.
WHERE = {
    "hispanic": ("fewer people are Hispanic", "more people are Hispanic"),
    "black": ("fewer people are Black", "more people are Black"),
    "college": ("fewer people have a degree", "more people have a degree"),
    "past_swing": (
        "the last presidential vote had swung Republican",
        "the last presidential vote had swung Democratic",
    ),
    "lean": ("voters lean Republican", "voters lean Democratic"),
    "incumbent": ("the incumbent was a Republican", "the incumbent was a Democrat"),
    "redrawn": ("the lines were unchanged", "the lines were redrawn"),
    "open_seat": ("an incumbent ran", "the seat was open"),
}
ROW_NAMES = {"past_swing": "Last swing to Democrats", "lean": "Democratic lean", "incumbent": "Democratic incumbent"}
SWITCH_TICKS = {
    "incumbent": [(-1.0, "Republican"), (0.0, "None"), (1.0, "Democrat")],
    "redrawn": [(0.0, "Same lines"), (1.0, "Redrawn")],
    "open_seat": [(0.0, "Incumbent running"), (1.0, "Open seat")],
}


def _range(found: Pattern) -> str:
    return " to ".join(str(findings.effect_of(found, end)) for end in found.interval)


@figure("error-patterns")
def error_patterns(shown: ShownForecast) -> Figure:
    patterns = shown.analysis.post_mortem.patterns
    clear = [TRAITS[found.trait] for found in patterns if found.stands_out]
    rows = [
        [
            Cell(
                ROW_NAMES.get(found.trait) or sentence(TRAITS[found.trait]),
                note="stands out" * found.stands_out,
                strong=found.stands_out,
            ),
            Cell(findings.effect_of(found, found.slope), strong=found.stands_out),
            _range(found),
            percent(found.explained),
        ]
        for found in patterns
    ]
    return Figure(
        title=f"The errors followed {listed(clear)}" if clear else "No trait of the place stands out from chance",
        note=f"The change in error, in points, with {findings.STEP} more points of a trait"
        + ", or with a yes-or-no one" * any(found.trait in findings.SWITCHES for found in patterns)
        + f". Above zero is kinder to {shown.naming.sides['dem']}. A trait stands out if its range leaves out zero. "
        f"The ranges allow for trying {counted(len(patterns), 'trait')}"
        + " and for a state’s races erring together" * shown.office.by_district
        + ".",
        table=table(
            [Column("Trait", False), Column("Change"), Column("95% range"), Column("Explains", optional=True)], rows
        ),
    )


@figure("strongest-pattern")
def strongest_pattern(shown: ShownForecast) -> Figure:
    found = shown.analysis.post_mortem.patterns[0]
    return _error_against(need(found.trait if found.stands_out else None, "a pattern that stands out"), shown)


def _error_against(trait: str, shown: ShownForecast) -> Figure:
    post_mortem = shown.analysis.post_mortem
    found, values = post_mortem.pattern(trait), post_mortem.setting.traits[trait]
    errors = {race: error for race, error in post_mortem.errors.items() if race in values}
    xs, ticks = [values[race] for race in errors], SWITCH_TICKS.get(trait)
    ends = [fmean(errors.values()) + found.slope * (at - fmean(xs)) for at in (min(xs), max(xs))]
    x = value_axis(xs, points_label if trait in findings.SIGNED else share_label, 6)
    x = x._replace(start=ticks[0][0] - 0.5, end=ticks[-1][0] + 0.5, ticks=ticks, grid=False) if ticks else x
    y = value_axis([0, *errors.values(), *ends], points_label, 6)
    # Races with the same value of a yes-or-no trait are spread sideways, so that they can be seen.
    across = {race: values[race] + 0.05 * (index % 9 - 4) * bool(ticks) for index, race in enumerate(errors)}
    largest = sorted(errors, key=lambda race: -abs(errors[race]))
    marks: list[Mark] = [
        Rule(x.start, x.end, 0, 0, MUTED),
        Rule(min(xs), max(xs), round(ends[0], 2), round(ends[1], 2), INK if found.stands_out else MUTED, 2.5),
        Label(x.start, y.end, "↑ Error", align="left", dx=-34, dy=-10),
    ]
    if not ticks:
        toward = ", toward the Democrats" * (trait in findings.SIGNED)
        marks.append(Label(x.end, y.start, f"{sentence(TRAITS[trait])}{toward} →", align="right", dy=30))
    size = 22 if len(errors) > MANY_DOTS else 44
    for race in largest:
        tip, href = shades.error_tip(shown, race), shown.race_url(race)
        place = round(across[race], 2), round(errors[race], 2)
        marks.append(Dot(*place, direction_color(errors[race]), size, tip, href, opacity=0.7))
    plot = Plot(NARROW, 300, x, y, marks, (20, 14, 40, 38), error_data(shown, errors, **{trait: values}))
    effect, per = findings.effect_of(found, found.slope), findings.effect_is_for(trait)
    return Figure(
        title=_title(shown, found),
        note=f"Each dot is a race. The line changes by {effect} {per}, in a 95% range of {_range(found)}."
        + " It rests most on how one state’s seats differ from each other." * _differs_from_plain(found),
        alt=f"Scatter plot of error against {TRAITS[trait]}. The largest errors are {Races(largest[:LABELLED])}.",
        charts=[with_dot_names(plot, {race: (across[race], errors[race]) for race in largest[:LABELLED]})],
        legend=[*direction_legend(shown), Key(INK if found.stands_out else MUTED, "Trend", "line")],
    )


def _title(shown: ShownForecast, found: Pattern) -> str:
    """It is told from the end of the trait at which the errors were larger."""
    if not found.stands_out:
        return f"No clear link between the errors and {TRAITS[found.trait]}"
    side = "dem" if (shown.scorecard.scores.bias or 0) > 0 else "rep"
    where = WHERE[found.trait][(found.slope > 0) == (side == "dem")]
    return f"The forecast was kinder to {shown.naming.sides[side]} where {where}"


def _differs_from_plain(found: Pattern) -> bool:
    """Enough for a reader to see that the line is not the one that they would draw through the dots."""
    return found.stands_out and abs(found.slope - found.plain_slope) > abs(found.slope) / 4


FIGURES.update({f"error-against-{trait.replace('_', '-')}": partial(_error_against, trait) for trait in TRAITS})
