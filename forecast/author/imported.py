"""A forecast made elsewhere: a race and a share on each row, with a probability and an interval if it has them."""

import re
from pathlib import Path

from forecast.author.cells import dates, decimal, small_number
from forecast.author.sheet import Fields, Row, Sheet, read_sheet
from forecast.author.vocabulary import (
    PERCENT,
    PLACE_FIELDS,
    is_outside,
    party_headings,
    race_of,
    rows_for,
    unknown_race,
)
from forecast.elections import Election
from forecast.errors import InputError, Warn, located
from forecast.places import NATION
from forecast.records import Forecast, RaceForecast
from forecast.tickets import PARTIES

EXPECTED = "columns for race and dem_share"
PREDICTION = "pred|prediction|predicted|forecast|fit|mean|estimate"
PROBABILITY = "(win )?(prob|probability|chance|odds)( pct)?|p win|win pct"
LEVEL_SUFFIX = r"( ?(50|66|68|80|90|95|99))?( pct)?"


def read_forecast(path: Path, election: Election, name: str, seats: dict[str, int], warn: Warn, note: Warn) -> Forecast:
    """Rows that look wrong go to `warn`; races that the forecast does not cover go to `note`."""
    sheet = rows_for(read_sheet(path, _fields(election), _enough, EXPECTED), election)
    rows: dict[str, Row] = {}
    for row in sheet.rows:
        if not (row["dem"] or row["probability"]) or is_outside(row["race"]):
            continue
        if not (race := race_of(row, election)):
            warn(located(path, row.line, f"{unknown_race(row, election)} The row is left out."))
        elif (first := rows.setdefault(race, row)) is not row:
            row.fail(f"{race} is given twice, here and on line {first.line}. Delete one of the rows.")
    if not rows.keys() - {NATION}:
        raise InputError(path, None, f"no row forecasts a race in {election}. Give one row for each state.")
    sheet = Sheet(path, sheet.headings, list(rows.values()))

    share_scale, probability_scale = _percent_scale(sheet, "dem", 1.5), _percent_scale(sheet, "probability", 1)
    races = {race: _entry(row, share_scale, probability_scale / 100) for race, row in sorted(rows.items())}
    for race, entry in races.items():
        if entry.share is not None and not 0 <= entry.share <= 100:
            side = "over 100" if entry.share > 100 else "under 0"
            warn(
                located(path, rows[race].line, f"{race}'s share of {entry.share:.1f} is {side}. It is scored as given.")
            )
    for kind, absent in (
        ("", [race for race in election.races if race not in races and not election.scored_apart(race)]),
        ("the districts ", [race for race in election.races if race not in races and election.scored_apart(race)]),
    ):
        if absent:
            verb = "is" if len(absent) == 1 else "are"
            note(
                located(
                    path,
                    None,
                    f"{kind}{', '.join(absent[:60])}{' and more' * (len(absent) > 60)} {verb} absent, "
                    "and so not forecast or scored.",
                )
            )

    days = dates(sheet, {"as_of": lambda day: election.previous.day < day <= election.day})
    national = races.pop(NATION, None)
    return Forecast(
        election=election,
        model=name,
        as_of=max((found["as_of"] for found in days if found), default=None),
        races=races,
        seats=seats,
        interval_level=_interval_level(sheet),
        national=national,
        origin="imported",
    )


def _fields(election: Election) -> Fields:
    def sided(party: str, qualifier: str) -> str:
        return party_headings(election, party, qualifier)

    shares = {
        party: [sided(party, f"(?:(?:{PREDICTION}) )?(?:{PERCENT})|{PREDICTION}"), sided(party, "")]
        for party in PARTIES
    }
    return {
        **PLACE_FIELDS,
        "dem": [*shares["dem"], f"(({PREDICTION}) )?({PERCENT})", PREDICTION],
        "rep": shares["rep"],
        "probability": [sided("dem", PROBABILITY) + "|p dem( win)?", PROBABILITY],
        "lo": [f"(dem |ci |conf )?(lo|low|lower|lwr)( bound)?{LEVEL_SUFFIX}"],
        "hi": [f"(dem |ci |conf )?(hi|high|upper|upr)( bound)?{LEVEL_SUFFIX}"],
        "level": ["interval level|level|confidence"],
        "as_of": ["as ?of( date)?|forecast date|model ?date"],
    }


def _enough(found: set[str]) -> bool:
    return "race" in found and bool(found & {"dem", "probability"})


def _percent_scale(sheet: Sheet, field: str, largest_fraction: float) -> int:
    """100 if the column holds fractions, 1 if it holds percentages."""
    in_percent = any("%" in row[field] or (decimal(row[field]) or 0) > largest_fraction for row in sheet.rows)
    return 1 if in_percent else 100


def _entry(row: Row, share_scale: float, probability_scale: float) -> RaceForecast:
    # A regression can predict a share outside 0-100, and its author should see what that costs.
    dem, rep, lo, hi = (small_number(row, field, -1000, 1000) for field in ("dem", "rep", "lo", "hi"))
    if dem is not None and rep is not None and dem + rep > 0:
        share_scale = 100 / (dem + rep)  # shares of all votes become two-party shares
    if (lo is None) != (hi is None) or (lo or 0) > (hi or 0):
        row.fail("an interval needs both ends, with the lower one first. Check lo and hi.")
    probability = small_number(row, "probability", 0, 1 / probability_scale)
    return RaceForecast(
        share=None if dem is None else round(dem * share_scale, 8),
        win_prob=None if probability is None else round(probability * probability_scale, 10),
        interval=None if lo is None or hi is None else (round(lo * share_scale, 8), round(hi * share_scale, 8)),
    )


def _interval_level(sheet: Sheet) -> float | None:
    levels = {level: row for row in sheet.rows if (level := small_number(row, "level"))}
    if len(levels) > 1:
        list(levels.values())[1].reject("level", "differs from other rows. Give every interval at one level.")
    in_heading = re.search(r"\d\d", sheet.headings.get("lo", ""))
    level = next(iter(levels), float(in_heading[0]) if in_heading else None)
    return level / 100 if level and level > 1 else level
