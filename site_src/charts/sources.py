"""What a reader can take from a chart: its tips as a table, its numbers as CSV, and its Vega spec."""

import json
from typing import Any

from site_src.cache.store import Cache
from site_src.charts.marks import Chart, StateMap
from site_src.charts.palette import in_light_colours
from site_src.forecasts.downloads import to_csv
from site_src.project.digests import chart_code, digest
lazy from site_src.charts.spec import vega_spec


def _marks(chart: Chart) -> list[dict[str, Any]]:
    """On a chart of named rows, each mark says which row it is in."""
    if isinstance(chart, StateMap):
        return [{"mark": "area", **area._asdict()} for area in chart.areas]
    names = {} if chart.y.grid else dict(chart.y.ticks)
    return [
        {"mark": type(mark).__name__.lower(), "row": names.get(round(mark.y)), **mark._asdict()} for mark in chart.marks
    ]


def has_links(chart: Chart) -> bool:
    return any(getattr(mark, "href", None) for mark in (chart.areas if isinstance(chart, StateMap) else chart.marks))


def tip_rows(chart: Chart) -> list[tuple[str, str]]:
    """A tip names its subject before a colon. Otherwise a named row's words stand for it."""
    marks = _marks(chart)
    named = [tip.partition(": ")[::2] for mark in marks if ": " in (tip := mark.get("tip") or "")]
    by_row = [
        (mark["row"], text) for mark in marks if mark.get("row") and (text := mark.get("tip") or mark.get("text"))
    ]
    return list(dict.fromkeys(named or by_row))


def marks_csv(chart: Chart) -> bytes:
    """A chart that carries no numbers gives what its tips say."""
    return to_csv(*(chart.data or (("name", "value"), tip_rows(chart)))).encode()


def spec_json(chart: Chart, cache: Cache) -> bytes:
    def write() -> bytes:
        return json.dumps(vega_spec(chart), separators=(",", ":")).encode()

    return in_light_colours(
        cache.keep(digest("spec", chart_code(), chart._replace(data=None)), write).decode()
    ).encode()
