"""Maps of the forecast, the result and the error, by geography or as equal tiles."""

from collections.abc import Callable, Collection
from dataclasses import replace
from functools import partial

from forecast.places import STATES, state_of
from site_src.charts.marks import INK, NARROW, WIDE, Area, Axis, Bar, Chart, Label, Mark, Plot, StateMap
from site_src.figures import shades
from site_src.figures.layouts import COLUMNS, HOUSE_COLUMNS, LABEL_ROWS, ROWS, TILES, house_tiles, senate_tiles
from site_src.figures.parts import Figure, Key, at_both_widths, figure
from site_src.subject import Subject, need
from site_src.words import Races, counted, fixed, sentence

MISSED_KEY = Key(INK, "Missed call", "outline")


def state_map(
    subject: Subject, shade_of: Callable[[str], str], tip: Callable[[Subject, str], str], outlined: Collection[str] = ()
) -> StateMap:
    return StateMap(
        [
            Area(
                fips=state.fips,
                code=code,
                color=shades.color(shade_of(code)),
                label_color=shades.label_color(shade_of(code)),
                tip=tip(subject, code),
                href=subject.race_url(code),
                outlined=code in outlined,
            )
            for code, state in STATES.items()
        ]
    )


def race_map(
    subject: Subject, shade_of: Callable[[str], str], tip: Callable[[Subject, str], str], outlined: Collection[str] = ()
) -> list[Chart]:
    """States for the presidency, and equal tiles for a chamber, whose seats all count the same."""
    if subject.election.office == "house":
        return at_both_widths(partial(_house_map, subject, shade_of, tip, outlined))
    return [(_tiles if subject.election.is_congress else state_map)(subject, shade_of, tip, outlined)]


def _tiles(
    subject: Subject, shade_of: Callable[[str], str], tip: Callable[[Subject, str], str], outlined: Collection[str] = ()
) -> Plot:
    seats, is_senate = subject.forecast.seats, subject.election.is_congress
    cells = senate_tiles(list(seats)) if is_senate else {race: TILES[race] for race in seats}
    idle = [cell for state in STATES if state != "DC" and (cell := TILES[state]) not in cells.values()]
    marks: list[Mark] = [Bar(x + 0.03, x + 0.97, y + 0.03, y + 0.97, shades.color("wash")) for x, y in idle]
    for race, (x, y) in sorted(cells.items(), key=lambda item: item[0] in outlined):
        shade, below = shade_of(race), "sp." * race.endswith("-S") if is_senate else str(seats[race])
        ink, name = shades.label_color(shade), state_of(race) if is_senate else race.replace("-", "")
        outline = INK if race in outlined else None
        marks.append(
            Bar(
                x + 0.03,
                x + 0.97,
                y + 0.03,
                y + 0.97,
                shades.color(shade),
                tip(subject, race),
                subject.race_url(race),
                outline,
            )
        )
        marks.append(Label(x + 0.5, y + (0.33 if below else 0.5), name, ink, bold=True, size=11))
        marks += [Label(x + 0.5, y + 0.72, below, ink, size=10)] if below else []
    return Plot(NARROW, 240, Axis(0, COLUMNS), Axis(ROWS, 0), marks, (0, 0, 0, 0))


def _house_map(
    subject: Subject,
    shade_of: Callable[[str], str],
    tip: Callable[[Subject, str], str],
    outlined: Collection[str],
    width: int,
) -> Plot:
    """On a phone a seat is too small to tap, so only the wide map has links."""
    cells, corners = house_tiles(tuple(subject.forecast.seats))
    top, bottom = min(y for _, y in cells.values()) - LABEL_ROWS, max(y for _, y in cells.values()) + 1
    marks: list[Mark] = [
        Bar(
            x,
            x + 0.88,
            y,
            y + 0.88,
            shades.color(shade_of(race)),
            tip(subject, race) if width == WIDE else None,
            subject.race_url(race) if width == WIDE else None,
            INK if race in outlined else None,
        )
        for race, (x, y) in sorted(cells.items(), key=lambda item: item[0] in outlined)
    ]
    marks += [
        Label(x, y, state, align="left", dy=-6 if width == NARROW else -8, size=10 if width == NARROW else 12)
        for state, (x, y) in corners.items()
    ]
    height = round(width * (bottom - top) / (HOUSE_COLUMNS + 1))
    return Plot(width, height, Axis(0, HOUSE_COLUMNS + 1), Axis(bottom, top), marks, (0, 0, 0, 0))


def _in_prose(races: Races) -> str:
    return str(races) if len(races) <= len(STATES) else f"{len(races)} seats"


def _states_favouring(subject: Subject, party: str) -> Races:
    races = subject.forecast.races
    return Races(race for race in races if races[race].favourite == party and not subject.election.scored_apart(race))


def _forecast_alt(subject: Subject) -> str:
    return " ".join(
        f"{sentence(subject.names[party])} {subject.verb('is', 'are')} favoured in "
        f"{_in_prose(_states_favouring(subject, party))}."
        for party in ("dem", "rep")
    )


@figure("map")
def forecast_map(subject: Subject) -> Figure:
    states = [race for race in _states_favouring(subject, "dem") if race != "DC"]
    return Figure(
        title=f"{sentence(subject.names['dem'])} {subject.verb('is', 'are')} favoured in "
        f"{counted(len(states), 'race' if subject.election.is_congress else 'state')}",
        note=("Each square is one seat. " * subject.election.is_congress)
        + f"The stronger the colour, the safer the {subject.place}.",
        alt=f"Map of the forecast. {_forecast_alt(subject)}",
        charts=race_map(
            subject, lambda race: shades.forecast_shade(subject.forecast.races.get(race)), shades.forecast_tip
        ),
        legend=shades.forecast_legend(subject),
    )


@figure("tile-map")
def tile_map(subject: Subject) -> Figure:
    seats = need(None if subject.election.is_congress else subject.forecast.seats, "a presidential election")
    return Figure(
        title=f"All {len(seats)} contests, with their electoral votes",
        note="Maine and Nebraska give one vote for each district and two statewide.",
        alt=f"Grid of equal tiles, one for each contest. {_forecast_alt(subject)}",
        charts=[
            _tiles(subject, lambda race: shades.forecast_shade(subject.forecast.races.get(race)), shades.forecast_tip)
        ],
        legend=shades.forecast_legend(subject),
    )


@figure("result-map")
def result_map(subject: Subject) -> Figure:
    card = subject.scorecard
    carried = Races(
        race
        for race, result in card.results.items()
        if result.winner == "dem" and not subject.election.scored_apart(race)
    )
    return Figure(
        title="Count so far" if card.provisional else "Actual",
        alt=f"Map of the result. {sentence(subject.names['dem'])} won {_in_prose(carried)}.",
        charts=race_map(
            subject, lambda r: shades.result_shade(card.results.get(r)), shades.result_tip, card.scores.missed
        ),
        legend=[*shades.lead_legend(subject), *shades.count_legend(subject), *[MISSED_KEY][: len(card.scores.missed)]],
    )


@figure("maps-compared")
def maps_compared(subject: Subject) -> Figure:
    """Both by lead, since odds and a result cannot be compared by eye."""
    races, scores, actual = subject.forecast.races, subject.scorecard.scores, result_map(subject)

    def shade_of(race: str) -> str:
        entry = races.get(race)
        return shades.lead_shade(entry.share) if entry and entry.share is not None else shades.forecast_shade(entry)

    predicted = Figure(
        "Predicted",
        alt=_forecast_alt(subject),
        charts=race_map(subject, shade_of, shades.forecast_tip, scores.missed),
    )
    right = f"The favourite won {scores.called - len(scores.missed)} of {scores.called} called races"
    return Figure(
        title=right if scores.called else "No race has been called yet",
        note="Shaded by lead, in points of the two-party vote.",
        panels=[predicted, replace(actual, legend=())],
        legend=actual.legend,
    )


@figure("error-map")
def error_map(subject: Subject) -> Figure:
    card = subject.scorecard
    errors = need({row.race: row.error for row in card.main if row.error is not None}, "vote shares")
    over = sum(error > 0 for error in errors.values())
    party, count = ("dem", over) if 2 * over >= len(errors) else ("rep", sum(error < 0 for error in errors.values()))
    worst = max(errors, key=lambda race: abs(errors[race]))
    return Figure(
        title=f"The forecast overrated {subject.names[party]} in {count} of {len(errors)} races",
        note="Predicted minus actual share, in points.",
        alt=f"Map of errors. The largest is {fixed(abs(errors[worst]))} points, in {Races([worst])}.",
        charts=race_map(
            subject, lambda race: shades.error_shade(errors.get(race)), shades.error_tip, card.scores.missed
        ),
        legend=[*shades.error_legend(subject), *[MISSED_KEY][: len(card.scores.missed)]],
    )
