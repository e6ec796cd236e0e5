"""Collect the charts that pages ask for, then draw the ones that are not cached, on every core."""

import re
from pathlib import Path

from markupsafe import Markup

from site_src.cache import Cache, code_digest, digest
from site_src.charts.marks import Chart
from site_src.parallel import in_parallel
from site_src.report import progress

CHARTS_PER_WORKER = 100  # starting a worker costs about as much as drawing this many
_SLOT = re.compile(r"<!--chart ([0-9a-f]{64})-->")


class Gallery:
    def __init__(self, cache: Cache) -> None:
        self._cache = cache
        self._charts: dict[str, Chart] = {}
        self._drawn: dict[str, str] = {}

    def slot(self, chart: Chart) -> Markup:
        """A marker that `fill` replaces with the drawing."""
        key = digest(code_digest(Path(__file__).parent, "altair", "vl-convert-python"), chart)
        self._charts[key] = chart
        return Markup(f"<!--chart {key}-->")

    def draw_all(self) -> None:
        self._drawn = {key: kept.decode() for key in self._charts if (kept := self._cache.read(key)) is not None}
        if missing := {key: chart for key, chart in self._charts.items() if key not in self._drawn}:
            drawings = progress(
                in_parallel(_draw, list(missing.values()), CHARTS_PER_WORKER, 16),
                len(missing),
                f"drawing {len(missing)} charts",
            )
            for key, svg in zip(missing, drawings, strict=True):
                self._cache.write(key, svg.encode())
                self._drawn[key] = svg

    def fill(self, html: str) -> str:
        return _SLOT.sub(lambda slot: self._drawn[slot[1]], html)


def _draw(chart: Chart) -> str:
    from site_src.charts.draw import draw

    return draw(chart)
