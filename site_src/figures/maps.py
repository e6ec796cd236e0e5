"""Maps of the forecast, the result and the error, by geography or as equal tiles."""

from collections.abc import Callable, Collection
from dataclasses import replace

from forecast.places import STATES, is_district
from site_src.charts.marks import INK, NARROW, Area, Axis, Bar, Label, Mark, Plot, StateMap
from site_src.figures import shades
from site_src.figures.parts import Figure, Key, figure
from site_src.subject import Subject, need
from site_src.words import Races, counted, fixed, sentence

TILES = """
AK  .   .   NE-1 NE-2 NE-3 .  .   ME-1 ME-2 ME
.   .   .   .    .    WI   .  .   .    VT   NH
WA  ID  MT  ND   MN   IL   MI .   NY   MA   .
OR  NV  WY  SD   IA   IN   OH PA  NJ   CT   RI
CA  UT  CO  NE   MO   KY   WV VA  MD   DE   .
.   AZ  NM  KS   AR   TN   NC SC  DC   .    .
.   .   .   OK   LA   MS   AL GA  .    .    .
HI  .   .   TX   .    .    .  .   FL   .    .
"""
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


def _states_favouring(subject: Subject, party: str) -> Races:
    races = subject.forecast.races
    return Races(race for race in races if races[race].favourite == party and not is_district(race))


def _forecast_alt(subject: Subject) -> str:
    return " ".join(
        f"{sentence(subject.names[party])} is favoured in {_states_favouring(subject, party)}."
        for party in ("dem", "rep")
    )


@figure("map")
def forecast_map(subject: Subject) -> Figure:
    states = [race for race in _states_favouring(subject, "dem") if race != "DC"]
    return Figure(
        title=f"{sentence(subject.names['dem'])} is favoured in {counted(len(states), 'state')}",
        note="The stronger the colour, the safer the state.",
        alt=f"Map of the forecast. {_forecast_alt(subject)}",
        charts=[
            state_map(
                subject, lambda race: shades.forecast_shade(subject.forecast.races.get(race)), shades.forecast_tip
            )
        ],
        legend=shades.forecast_legend(subject),
    )


@figure("tile-map")
def tile_map(subject: Subject) -> Figure:
    rows = [line.split() for line in TILES.strip().splitlines()]
    seats = subject.forecast.seats
    marks: list[Mark] = []
    for y, row in enumerate(rows):
        for x, race in ((x, race) for x, race in enumerate(row) if race in seats):
            shade = shades.forecast_shade(subject.forecast.races.get(race))
            tip, ink = shades.forecast_tip(subject, race), shades.label_color(shade)
            marks += [
                Bar(x + 0.03, x + 0.97, y + 0.03, y + 0.97, shades.color(shade), tip, subject.race_url(race)),
                Label(x + 0.5, y + 0.33, race.replace("-", ""), ink, bold=True, size=11),
                Label(x + 0.5, y + 0.72, str(seats[race]), ink, size=10),
            ]
    return Figure(
        title=f"All {len(seats)} contests, with their electoral votes",
        note="Maine and Nebraska give one vote for each district and two statewide.",
        alt=f"Grid of equal tiles, one for each contest. {_forecast_alt(subject)}",
        charts=[Plot(NARROW, 240, Axis(0, len(rows[0])), Axis(len(rows), 0), marks, (0, 0, 0, 0))],
        legend=shades.forecast_legend(subject),
    )


@figure("result-map")
def result_map(subject: Subject) -> Figure:
    card = subject.scorecard
    carried = Races(race for race, result in card.results.items() if result.winner == "dem" and not is_district(race))
    return Figure(
        title="Count so far" if card.provisional else "Actual",
        alt=f"Map of the result. {sentence(subject.names['dem'])} won {carried}.",
        charts=[
            state_map(
                subject, lambda r: shades.result_shade(card.results.get(r)), shades.result_tip, card.scores.missed
            )
        ],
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
        charts=[state_map(subject, shade_of, shades.forecast_tip, scores.missed)],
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
        charts=[
            state_map(subject, lambda race: shades.error_shade(errors.get(race)), shades.error_tip, card.scores.missed)
        ],
        legend=[*shades.error_legend(subject), *[MISSED_KEY][: len(card.scores.missed)]],
    )
