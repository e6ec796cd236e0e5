"""The draws behind the what-if map, a bit for each, and the odds given one race."""

from collections.abc import Sequence
from dataclasses import dataclass

from forecast.records.forecast import Forecast
from site_src.figures.layouts import TILES, senate_tiles
from site_src.forecasts import engine
from site_src.forecasts.shown import ShownForecast
from site_src.project.digests import digest, forecast_code, module_digest

FEWEST_DRAWS = 50  # below this, odds are too noisy to show
MOST_RACES = 84  # the House's closest seats; the rest are almost never in doubt


@dataclass(frozen=True)
class WhatIfMap:
    races: Sequence[str]
    cells: dict[str, tuple[int, int]]  # empty for the House, whose seats are listed in order of odds
    count: int
    bits: bytes  # rows for a Democratic win, a Republican win, then each race that the Republican loses

    def _row(self, index: int) -> int:
        size = (self.count + 7) // 8
        return int.from_bytes(self.bits[index * size : (index + 1) * size], "little")

    def dem_odds(self, race: str, republican_loses: bool) -> float | None:
        row = self._row(2 + self.races.index(race))
        draws = row if republican_loses else ~row & ((1 << self.count) - 1)
        return (draws & self._row(0)).bit_count() / draws.bit_count() if draws.bit_count() >= FEWEST_DRAWS else None


def what_if_map(shown: ShownForecast) -> WhatIfMap | None:
    forecast, catalogue = shown.forecast, shown.catalogue
    if not forecast.recipe:
        return None
    mean = dict(zip(forecast.recipe.races, forecast.recipe.mean, strict=True))
    races = sorted(sorted(mean, key=lambda race: abs(mean[race] - 50))[:MOST_RACES], key=lambda race: -mean[race])
    other = shown.election.tie_breaker
    beside = catalogue.forecaster.forecast(other) if other and other in catalogue.sources.computable else None
    independents = [entry.other_prob for entry in forecast.races.values()]
    what = (forecast.recipe, forecast.seats, independents, forecast.election, beside and beside.recipe)
    key = digest(forecast_code(), module_digest(__name__), what)
    bits = catalogue.workspace.cache.keep(key, lambda: _bits(forecast, races, beside))
    cells = senate_tiles(sorted(races)) if shown.office.races == "classes" else TILES
    return WhatIfMap(races, {} if shown.office.races == "districts" else dict(cells), forecast.recipe.count, bits)


def _bits(forecast: Forecast, races: list[str], tie_breaker: Forecast | None) -> bytes:
    import numpy as np

    assert forecast.recipe
    draw, controls = engine.simulation.draw, engine.simulation.controls
    shares = draw(forecast.recipe)
    casting_vote = controls(tie_breaker, draw(tie_breaker.recipe))[1] if tie_breaker and tie_breaker.recipe else None
    winner = controls(forecast, shares, casting_vote)[1]
    rows = [winner > 0, winner < 0, *(shares[forecast.recipe.races.index(race)] > 50 for race in races)]
    return np.packbits(rows, axis=1, bitorder="little").tobytes()
