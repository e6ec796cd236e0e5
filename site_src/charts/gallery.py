"""Collect the charts that pages ask for, then draw together the ones that are not cached."""

import re

from markupsafe import Markup

from site_src.cache.store import Cache
from site_src.charts.marks import Chart
from site_src.project.digests import chart_code, digest
lazy from site_src.charts.draw import draw

_SLOT = re.compile(r"<!--chart ([0-9a-f]{64})-->")


class Gallery:
    def __init__(self, cache: Cache) -> None:
        self._cache = cache
        self._waiting: dict[str, Chart] = {}
        self._drawn: dict[str, str] = {}

    def slot(self, chart: Chart) -> Markup:
        """A marker that `fill` replaces with the drawing."""
        chart = chart._replace(data=None)  # it is not drawn, and would be slow to hash
        self._waiting[key := digest(chart_code(), chart)] = chart
        return Markup(f"<!--chart {key}-->")

    def fill(self, html: str) -> str:
        charts, self._waiting = self._waiting, {}
        self._drawn |= {key: kept for key in charts if (kept := self._cache.get(key)) is not None}
        if missing := {key: chart for key, chart in charts.items() if key not in self._drawn}:
            for key, svg in zip(missing, draw(list(missing.values())), strict=True):
                self._cache.put(key, svg)
                self._drawn[key] = svg
        return _SLOT.sub(lambda slot: self._drawn[slot[1]], html)
