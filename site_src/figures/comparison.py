"""Figures that compare models over all past elections."""

from forecast.models import DEFAULT_MODEL
from forecast.records.hypothesis import Effect
from forecast.scoring import Scorecard, scores_of
from site_src.charts.marks import INK, MUTED, NARROW, Axis, Bar, Dot, Label, Mark, Plot, Point, Rule, value_axis
from site_src.figures import shades
from site_src.figures.datasets import data, with_data
from site_src.figures.misses import points_label
from site_src.figures.parts import Cell, Column, Figure, Key, at_both_widths, figure, table
from site_src.figures.tables import optional
from site_src.figures.track_record import calibration_chart
from site_src.forecasts.comparison import FIRST_LEFT_OUT_YEAR, LONG_LEFT_OUT, Entry
from site_src.forecasts.shown import ShownForecast
from site_src.project.model_names import model_title
from site_src.project.need import need
from site_src.project.ties import standing
from site_src.project.urls import model_url
from site_src.project.words import counted, fixed, listed, percent, sentence, signed, some_of

MODEL = Column("Model", numeric=False)
RMSE_STEPS = (2.5, 3.5, 5)
WIDEST_GAP = 6  # points; the few models beyond this would squeeze the rest together


def _scope(shown: ShownForecast) -> str:
    return shown.office.words.backtests


def _name(entry: Entry) -> Cell:
    return Cell(model_title(entry.name), model_url(entry.name))


def _rmse(value: float | None, places: int = 2) -> Cell:
    level = sum((value or 0) > step for step in RMSE_STEPS)
    return Cell(
        optional(value, lambda rmse: fixed(rmse, places)),
        shade=f"over{level}" if level else None,
    )


def _difference(effect: Effect) -> Cell:
    """An effect is a gain, and readers expect a difference in error."""
    if effect.size is None:
        return Cell(None)
    span = (
        f"{signed(-effect.interval[1], 2)} to {signed(-effect.interval[0], 2)}" if effect.interval else "too few years"
    )
    clear = effect.interval is not None and effect.interval[0] * effect.interval[1] > 0
    return Cell(signed(-effect.size, 2), note=span, strong=clear)


def _own_entry(shown: ShownForecast) -> Entry:
    return shown.comparison.entry(need(None if shown.kind == "imported" else shown.forecast.model, "a model"))


def _smallest_error(ranked: list[Entry]) -> str:
    least = ranked[0].scores.rmse or 0
    best = [model_title(entry.name) for entry in ranked if standing(entry.scores.rmse or 0, least) == "level"]
    if best[1:]:
        return f"{sentence(counted(len(best), 'model')) if best[2:] else listed(best)} tie for the smallest error"
    return f"{best[0]} has the smallest error" if ranked[1:] else f"The scores of {best[0]}"


@figure("model-ranking")
def model_ranking(shown: ShownForecast) -> Figure:
    ranked = shown.comparison.ranked
    rows = [
        [
            _name(entry),
            _rmse(entry.scores.rmse),
            _rmse(entry.left_out_scores.rmse),
            optional(entry.scores.brier, lambda brier: fixed(brier, 4)),
            len(entry.scores.missed),
            fixed(sum(min(odds := row.predicted.win_prob or 0, 1 - odds) for row in entry.rows), 0),
            optional(entry.scores.coverage, percent),
        ]
        for entry in ranked
    ]
    columns = [MODEL, Column("Typical error"), Column("One left out", optional=True), Column("Brier", optional=True)]
    columns.append(Column("Missed calls"))
    columns += [Column("Misses expected", optional=True), Column("In 80% interval", optional=True)]
    years = list(ranked[0].cards)
    return Figure(
        _smallest_error(ranked),
        f"{_scope(shown)}, {years[0]} to {years[-1]}: the same {ranked[0].scores.races:,} races for every model. The "
        "typical error (RMSE) is in points of vote share. Honest odds miss about as often as they expect to.",
        table=table(columns, rows, sortable=True),
        across_elections=True,
    )


def _differences(shown: ShownForecast, left_out: bool) -> Figure:
    comparison = shown.comparison
    effects = {
        e.name: comparison.effect(comparison.gains(e.name, DEFAULT_MODEL, left_out=left_out)) for e in comparison.ranked
    }
    gaps = need(
        {name: (-e.size, -e.interval[1], -e.interval[0]) for name, e in effects.items() if e.size and e.interval},
        "three elections",
    )
    order = sorted(gaps, key=lambda name: gaps[name][0])
    x = value_axis([0, *(max(min(end, WIDEST_GAP), -2) for gap in gaps.values() for end in gap)], points_label)
    marks: list[Mark] = []
    for row, name in enumerate(order):
        size, low, high = (round(max(min(value, x.end), x.start), 3) for value in gaps[name])
        clear, title = gaps[name][1] * gaps[name][2] > 0, model_title(name)
        marks += [
            Rule(0, 0, row - 0.02, row + 0.46, INK),
            Bar(
                low, high, row + 0.1, row + 0.34, shades.color("over-tint" if clear else "band"), title, model_url(name)
            ),
            Dot(size, row + 0.22, INK, 45),
            Label(x.start, row - 0.22, title, INK, "left"),
            Label(x.end, row - 0.22, str(signed(gaps[name][0], 2)), MUTED, "right"),
        ]
    worse = sum(low > 0 for _, low, _ in gaps.values())
    y, ours = Axis(len(order) - 0.5, -0.5), model_title(DEFAULT_MODEL)
    numbers = data(("model", "rmse_difference", "lo_95", "hi_95"), ([name, *gaps[name]] for name in order))
    title = f"{ours} is clearly better than {some_of(worse, len(gaps), 'other models')}"
    title = title if worse else f"{ours} is not clearly better than any other model"
    return Figure(
        title=f"With one election left out, {title}" if left_out else title,
        note=f"Each model’s typical error minus {ours}’s, averaged over elections. Bars that reach the edge go on.",
        alt="; ".join(f"{model_title(name)} {signed(gaps[name][0], 2)}" for name in order) + ".",
        charts=[Plot(NARROW, 33 * len(order) + 26, x._replace(grid=False), y, marks, (2, 8, 24, 8), numbers)],
        legend=[
            Key(shades.color("over-tint"), "95% interval excludes zero"),
            Key(shades.color("band"), "Includes zero"),
        ],
        across_elections=True,
    )


@figure("model-differences")
def model_differences(shown: ShownForecast) -> Figure:
    return _differences(shown, left_out=False)


@figure("model-differences-left-out")
def model_differences_left_out(shown: ShownForecast) -> Figure:
    return _differences(shown, left_out=True)


def _by_year(shown: ShownForecast, left_out: bool) -> Figure:
    ranked = shown.comparison.ranked
    cards = [need(entry.left_out if left_out else entry.cards, "a presidential election") for entry in ranked]
    rows = [
        [_name(entry), *(_rmse(card.scores.rmse, 1) for card in years.values())]
        for entry, years in zip(ranked, cards, strict=True)
    ]
    columns = [MODEL, *(Column(f"’{year % 100:02}") for year in cards[0])]
    title = "The typical error in each year" + ", with that election left out" * left_out
    return Figure(
        title,
        f"{_scope(shown)}. The stronger the shade, the larger the error.",
        table=table(columns, rows, True),
        across_elections=True,
    )


@figure("model-years")
def model_years(shown: ShownForecast) -> Figure:
    return _by_year(shown, left_out=False)


@figure("model-years-left-out")
def model_years_left_out(shown: ShownForecast) -> Figure:
    return _by_year(shown, left_out=True)


@figure("variants")
def variants(shown: ShownForecast) -> Figure:
    comparison, models, name = shown.comparison, shown.catalogue.workspace.settings.all_models, _own_entry(shown).name
    while models[name].parent:
        name = models[name].parent
    rows = []
    for entry in map(comparison.entry, [name, *need(comparison.variants(name), "a variant of this model")]):
        parent = models[entry.name].parent
        gains = [
            comparison.effect(comparison.gains(entry.name, parent, left_out=way)) if parent else Effect(None)
            for way in (False, True)
        ]
        note = f"against {model_title(parent)}" if parent not in ("", name) else ""
        rows.append(
            [
                _name(entry)._replace(note=note),
                optional(entry.scores.rmse, lambda rmse: fixed(rmse, 2)),
                *map(_difference, gains),
                optional(entry.scores.brier, lambda brier: fixed(brier, 4)),
                optional(entry.scores.coverage, percent),
            ]
        )
    columns = [MODEL, Column("RMSE"), Column("Change"), Column("Change, one left out", optional=True)]
    columns += [Column("Brier", optional=True), Column("In 80% interval")]
    note = (
        f"{_scope(shown)}. Change is in RMSE, averaged over elections, with its 95% interval; below zero is "
        "better, and bold is clear of zero."
    )
    return Figure(f"{model_title(name)} and its variants", note, table=table(columns, rows), across_elections=True)


@figure("model-record")
def model_record(shown: ShownForecast) -> Figure:
    entry = _own_entry(shown)
    frozen = [year.year for year in shown.catalogue.beside_backtests(shown.office.id) if year.year in entry.cards]
    rows = [
        [
            Cell(f"{year}{' backtest' * (year in frozen)}", note=", ".join(card.scores.missed) or "no missed call"),
            optional(card.scores.mae, lambda mae: fixed(mae, 2)),
            _rmse(card.scores.rmse),
            _rmse(entry.left_out[year].scores.rmse if entry.left_out else None),
            optional(card.scores.bias, lambda bias: signed(bias, 2)),
            optional(card.scores.brier, lambda brier: fixed(brier, 4)),
            optional(card.scores.coverage, percent),
        ]
        for year, card in reversed(entry.cards.items())
    ]
    columns = [
        Column("Election, and missed calls", False),
        Column("MAE", optional=True),
        Column("RMSE"),
        Column("One left out"),
        Column("Bias", optional=True),
    ]
    columns += [Column("Brier", optional=True), Column("In 80% interval")]
    title = f"{model_title(entry.name)} missed {some_of(len(entry.scores.missed), entry.scores.called, 'calls')}"
    return Figure(
        title,
        f"{_scope(shown)}, each made from earlier elections alone."
        + " “One left out” learns from later ones too." * bool(entry.left_out)
        + f" What we really forecast for {listed(frozen)} is on the record page." * bool(frozen),
        table=table(columns, rows),
        across_elections=True,
    )


@figure("model-calibration")
def model_calibration(shown: ShownForecast) -> Figure:
    return calibration_chart(_own_entry(shown).rows, " These are backtests.")


def _binomial_cards(shown: ShownForecast) -> dict[str, dict[int, Scorecard]]:
    need(shown.forecast.details.get("deviance"), "a binomial model")
    return {name: shown.comparison.long_left_out(name) for name in LONG_LEFT_OUT}


@figure("left-out-accuracy")
def left_out_accuracy(shown: ShownForecast) -> Figure:
    cards, colors = _binomial_cards(shown), (shades.color("over3"), shades.color("under3"))
    marks: list[Mark] = []
    right, rows = {}, []
    for (name, years), color in zip(cards.items(), colors, strict=True):
        for year, card in years.items():
            accuracy = round(1 - len(card.scores.missed) / card.scores.called, 4)
            marks += [
                Point(year, accuracy, color, name),
                Dot(year, accuracy, color, 40, f"{model_title(name)}, {year}: {percent(accuracy)}"),
            ]
            rows.append([name, year, accuracy])
        pooled = scores_of(row for card in years.values() for row in card.main)
        right[name] = percent(1 - len(pooled.missed) / pooled.called)
    span = [mark.x for mark in marks]
    x = Axis(
        min(span) - 2,
        max(span) + 2,
        [(year, str(year)) for year in range(FIRST_LEFT_OUT_YEAR, int(max(span)) + 1, 12)],
        False,
    )
    y = value_axis([1, *(mark.y for mark in marks)], lambda value: str(percent(value)))
    return Figure(
        title="Split by incumbency the model calls {} of states, and by party {}".format(*right.values()),
        note="Each election is predicted from all the others, later ones included.",
        alt=f"Line chart of the share of states called, by election since {FIRST_LEFT_OUT_YEAR}.",
        charts=with_data(
            at_both_widths(lambda width: Plot(width, 220, x, y, marks, (8, 14, 24, 44))),
            data(("model", "year", "fraction_called"), rows),
        ),
        legend=[Key(color, model_title(name), "line") for name, color in zip(cards, colors, strict=True)],
        across_elections=True,
    )


@figure("left-out-misses")
def left_out_misses(shown: ShownForecast) -> Figure:
    cards = _binomial_cards(shown)
    rows = [
        [str(year), *(", ".join(years[year].scores.missed) or "none" for years in cards.values())]
        for year in cards["binomial-party"]
    ]
    columns = [Column(heading, numeric=False) for heading in ("Election", *map(model_title, cards))]
    note = "Each election is predicted from all the others, later ones included."
    return Figure(
        "The states that each binomial model gets wrong", note, table=table(columns, rows), across_elections=True
    )
