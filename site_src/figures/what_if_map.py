"""The draws behind the what-if map, a bit for each, and the odds given one race."""

from dataclasses import dataclass

lazy import numpy as np

from forecast.records.forecast import Forecast
from site_src.figures.contest import Contest
from site_src.figures.layouts import TILES, state_tiles
from site_src.figures.parts import Column, Figure, table
from site_src.figures.tables import RACE, race_cell
from site_src.forecasts import engine
from site_src.forecasts.shown import ShownForecast
from site_src.project.digests import digest, forecast_code, module_digest
from site_src.project.words import odds

FEWEST_DRAWS = 50  # below this, odds are too noisy to show
MOST_RACES = 84  # the House's closest seats; the rest are almost never in doubt


@dataclass(frozen=True)
class WhatIfMap:
    races: dict[str, list[str]]  # each one's sides
    cells: dict[str, tuple[int, int]]  # empty for the House, whose seats are listed in order of odds
    count: int
    bits: bytes  # rows for a Democratic win, a Republican win, then for each race a win by each side but its last
    elsewhere: dict[str, int]  # each side's seats that are not up, or not on the map and favoured

    def _row(self, index: int) -> int:
        size = (self.count + 7) // 8
        return int.from_bytes(self.bits[index * size : (index + 1) * size], "little")

    @property
    def neither_wins(self) -> bool:
        """In any draw."""
        return (self._row(0) | self._row(1)).bit_count() < self.count

    def dem_odds(self) -> dict[str, tuple[float, float]]:
        """By race: if the Republican loses it, and if they win it. Both must happen often enough."""
        found, row = {}, 2
        for race, sides in self.races.items():
            lost = 0
            for _ in sides[:-1]:
                lost, row = lost | self._row(row), row + 1
            won = ~lost & ((1 << self.count) - 1)
            if sides[-1] == "rep" and min(lost.bit_count(), won.bit_count()) >= FEWEST_DRAWS:
                if_lost, if_won = ((draws & self._row(0)).bit_count() / draws.bit_count() for draws in (lost, won))
                found[race] = if_lost, if_won
        return found


def what_if_map(shown: ShownForecast) -> WhatIfMap | None:
    forecast, catalogue = shown.forecast, shown.catalogue
    if not forecast.recipe:
        return None
    mean = dict(zip(forecast.recipe.races, forecast.recipe.mean, strict=True))
    contested = [race for race in mean if not forecast.races[race].unopposed]
    closest = sorted(contested, key=lambda race: abs(mean[race] - 50))[:MOST_RACES]
    races = {race: Contest(shown, race).sides for race in sorted(closest, key=lambda race: -mean[race])}
    other = shown.election.tie_breaker
    beside = catalogue.forecaster.forecast(other) if other and catalogue.forecaster.can_forecast(other) else None
    what = (forecast.recipe, forecast.seats, forecast.stakes, forecast.election, beside and beside.recipe, races)
    key = digest(forecast_code(), module_digest(__name__), what)
    bits = catalogue.workspace.cache.keep(key, lambda: _bits(forecast, races, beside))
    cells = {} if shown.office.by_district else TILES if shown.office.has_electors else state_tiles(sorted(races))
    elsewhere = {
        side: forecast.not_up.get(side, 0) * shown.office.has_control
        + sum(forecast.seats[r] for r, entry in forecast.races.items() if r not in races and entry.favourite == side)
        for side in ("dem", "other", "rep")
    }
    return WhatIfMap(races, dict(cells), forecast.recipe.count, bits, elsewhere)


def _bits(forecast: Forecast, races: dict[str, list[str]], tie_breaker: Forecast | None) -> bytes:
    assert forecast.recipe
    recipe, simulation = forecast.recipe, engine.simulation
    casting_vote = simulation.controls(tie_breaker)[1] if tie_breaker and tie_breaker.recipe else None
    winner = simulation.controls(forecast, tie_breakers=casting_vote)[1]
    drawn = zip(races, simulation.by_race(recipe, races), strict=True)
    won = {race: simulation.race_winners(recipe, race, shares) for race, shares in drawn}
    rows = [won[race] == simulation.SIGNS.get(side, 0) for race, sides in races.items() for side in sides[:-1]]
    return np.packbits([winner > 0, winner < 0, *rows], axis=1, bitorder="little").tobytes()


def given_one_race(shown: ShownForecast, board: WhatIfMap) -> Figure | None:
    """What the map shows, for one pick at a time. It needs no script."""
    given = sorted(board.dem_odds().items(), key=lambda item: shown.entry(item[0]).favourite_odds or 0)
    rows = [
        [race_cell(shown, race), odds(lost), odds(won), round(100 * lost) - round(100 * won)]
        for race, (lost, won) in given
    ]
    dem = shown.naming.sides["dem"]
    whose = f"for {dem}" if shown.office.has_control else f"that {dem} win more of the races"
    columns = [
        RACE,
        Column("If the Republican loses it"),
        Column("If the Republican wins it"),
        Column("Gap, in points"),
    ]
    note = f"Races that go each way in at least {FEWEST_DRAWS} of the {board.count:,} simulations, closest first."
    return Figure(f"The odds {whose}, given one race", note, table=table(columns, rows, True)) if rows else None
