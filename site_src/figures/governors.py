"""Figures of an office that no party controls: how many races each side wins, and how many people it governs."""

from collections import Counter
from collections.abc import Collection
from functools import partial

from forecast.elections.places import state_of
from forecast.records.forecast import INTERVAL_LEVEL, UNKNOWN
from site_src.charts.marks import INK, NARROW, Axis, Bar, Label, Mark, Plot, Rule
from site_src.figures import shades
from site_src.figures.datasets import data, seat_odds_data, with_data
from site_src.figures.parts import Column, Figure, Key, at_both_widths, figure, table
from site_src.forecasts.shown import ShownForecast
from site_src.project.need import need
from site_src.project.words import Number, counted, fixed, odds, percent

SIDE_NAMES = {"dem": "Democratic", "other": "Independent", UNKNOWN: "Not known", "rep": "Republican"}
SIDE_COLORS = {"dem": "dem3", "other": "other3", UNKNOWN: "unknown-held", "rep": "rep3"}
EFFECT_WORDS = {
    "national mood": ("Of each point of the national mood", 1),
    "lean": ("Of each point of the state’s presidential lean", 1),
    "incumbency": ("Points for being the incumbent", 0),
    "past edge": ("Of each point by which the incumbent beat their party last time", 0),
}


def millions(people: float) -> Number:
    return Number(people / 1e6, f"{fixed(people / 1e6, 0)} million")


def counts_races_alone(shown: ShownForecast) -> bool:
    """With no majority to reach, a total that lacks some states would only mislead."""
    return UNKNOWN in shown.forecast.not_up and not shown.office.has_control


def governed(shown: ShownForecast, chances: dict[str, dict[str, float]]) -> Counter[str]:
    """Residents by the side that governs them, given each side's chance in each race."""
    stakes, people = shown.forecast.stakes, Counter[str]()
    by_state = {state_of(race): sides for race, sides in chances.items()}
    for state, residents in need(stakes.residents, "each state’s population, and an office that governs it").items():
        for side, chance in (by_state.get(state) or {stakes.holders.get(state, UNKNOWN): 1}).items():
            people[side] += round(chance * residents)
    return people


def _uncalled(shown: ShownForecast) -> set[str]:
    called = {row.race for row in shown.card.main if row.actual.winner} if shown.card else set()
    return shown.forecast.seats.keys() - called if called else set()


def expected_governed(shown: ShownForecast, without: Collection[str] = ()) -> Counter[str]:
    races = [(race, entry) for race, entry in shown.forecast.races.items() if race not in without]
    return governed(shown, {race: entry.odds or {entry.favourite or UNKNOWN: 1} for race, entry in races})


def actually_governed(shown: ShownForecast) -> Counter[str]:
    return governed(shown, {race: {row.actual.winner or UNKNOWN: 1} for race, row in shown.scorecard.rows.items()})


@figure("population-governed")
def population_governed(shown: ShownForecast) -> Figure:
    alone, stakes = counts_races_alone(shown), shown.forecast.stakes
    idle = Counter[str]()
    for state, side in stakes.holders.items() if alone else ():
        idle[side] += stakes.residents.get(state, 0)
    # Once there are calls, a race without one is left out of both bars.
    waiting = _uncalled(shown)
    expected = expected_governed(shown, waiting) - idle
    has_calls = bool(shown.card and shown.card.scores.called)
    bars = {"Expected": expected} | ({"Called": actually_governed(shown) - idle} if has_calls else {})
    total, sides = (
        expected.total(),
        [side for side in SIDE_NAMES if any(200 * bar[side] > bar.total() for bar in bars.values())],
    )
    states, people = ("states with a race", "these states’ people") if alone else ("50 states", "Americans")
    note = f"Residents of the {states} at the last census, after this election. Each race counts by its odds."
    dem, rep = (percent(expected[party] / total) for party in ("dem", "rep"))
    title = f"Democrats can expect to govern {dem} of {people}, and Republicans {rep}"
    if has_calls:
        called = f"{percent(bars['Called']['dem'] / total)}{' so far' * bool(waiting)}"
        title = f"Democrats were expected to govern {dem} of {people}, and the results give them {called}"
        note += f" Both bars leave out the {counted(len(waiting), 'race')} with no call or no forecast." * bool(waiting)
    rows = ([name, SIDE_NAMES[side], bar[side]] for name, bar in bars.items() for side in SIDE_NAMES if bar[side])
    return Figure(
        title=title,
        note=note + f" The governors of {percent(expected[UNKNOWN] / total)} are not known." * bool(expected[UNKNOWN]),
        alt=" ".join(
            f"{name}: {', '.join(f'{SIDE_NAMES[side]} {millions(bar[side])}' for side in sides)}."
            for name, bar in bars.items()
        ),
        charts=with_data(at_both_widths(partial(_population_bars, bars)), data(("bar", "governor", "residents"), rows)),
        legend=[Key(shades.color(SIDE_COLORS[side]), SIDE_NAMES[side]) for side in sides],
    )


def _population_bars(bars: dict[str, Counter[str]], width: int) -> Plot:
    marks: list[Mark] = []
    for row, (name, people) in enumerate(bars.items()):
        start, top = 0.0, row + 0.42
        for side in (side for side in SIDE_NAMES if people[side]):
            end, tip = start + people[side] / people.total(), f"{name}, {SIDE_NAMES[side]}: {millions(people[side])}"
            marks.append(Bar(round(start, 4), round(end, 4), top, row + 0.92, shades.color(SIDE_COLORS[side]), tip))
            start = end
        marks += [
            Label(0, top, str(millions(people["dem"])), shades.color("dem"), "left", dy=-11, bold=True, size=14),
            Label(0.5, top, name, dy=-11),
            Label(1, top, str(millions(people["rep"])), shades.color("rep"), "right", dy=-11, bold=True, size=14),
        ]
    return Plot(width, 58 * len(bars), Axis(0, 1), Axis(len(bars), 0), marks, (0, 0, 0, 0))


def wins_distribution(shown: ShownForecast) -> Figure:
    outcome, races = need(shown.forecast.outcome, "draws"), len(shown.forecast.seats)
    held = shown.forecast.not_up.get("dem", 0)
    chances = outcome.dem_seat_odds[held : held + races + 1]
    actual = shown.card.seats_won("dem") - held if shown.card and shown.card.all_called else None
    seen = [wins for wins, chance in enumerate(chances) if chance > max(chances) / 400 or wins == actual]
    low, high, top = seen[0], seen[-1], max(chances)
    marks: list[Mark] = [
        Bar(
            wins - 0.44, wins + 0.44, 0, round(chances[wins], 4), shades.color("dem3"), f"{wins}: {odds(chances[wins])}"
        )
        for wins in seen
    ]
    if actual is not None:
        marks += [
            Rule(actual, actual, 0, top * 1.1, INK, 2.5),
            Label(actual, top * 1.1, f"Actual: {actual}", INK, dy=-9, bold=True),
        ]
    step = 0.05 if top < 0.25 else 0.25
    y = Axis(0, top * 1.1, [(round(n * step, 2), str(percent(n * step))) for n in range(int(top / step) + 1)])
    ticks = [(wins, str(wins)) for wins in range(low, high + 1, 1 + (high - low) // 12)]
    x = Axis(low - 0.8, high + 0.8, ticks, grid=False)
    first, last = (seats - held for seats in outcome.seat_range(INTERVAL_LEVEL))
    span = f"{first} {'or' if last == first + 1 else 'to'} {last}" if first < last else f"exactly {first}"
    return Figure(
        title=f"In eight draws out of ten, the Democrats win {span} of the {counted(races, 'race')}",
        note=f"Share of {need(shown.forecast.recipe, 'draws').count:,} simulated elections, by the Democrats’ wins.",
        alt=f"Histogram. The Democrats win {fixed(outcome.mean_seats - held)} races on average.",
        charts=with_data(
            at_both_widths(lambda width: Plot(width, 200 if width == NARROW else 240, x, y, marks, (20, 10, 24, 36))),
            seat_odds_data(shown, chances)._replace(columns=("dem_wins", "probability")),
        ),
    )


@figure("office-effects")
def office_effects(shown: ShownForecast) -> Figure:
    """What the default model had learned by each office's latest election."""
    catalogue = shown.catalogue
    latest = (catalogue.last_forecastable(office) for office in catalogue.offices)
    learned = {one.rules.name: catalogue.forecaster.learned(one) for one in latest if one and not one.rules.one_ticket}
    rows = [
        [words, *(fixed(whole + effects.get(name, 0), 2) for effects in learned.values())]
        for name, (words, whole) in EFFECT_WORDS.items()
    ]
    return Figure(
        "How much of each thing shows in a race’s share, before its polls",
        "Learned from earlier elections. Congress is taken to follow the national mood point for point.",
        table=table([Column("", False), *map(Column, need(learned, "an office that is forecast seat by seat"))], rows),
        across_elections=True,
    )
