"""What a reader can take from a chart: its tips as a table, its marks as CSV, and its Vega spec."""

import json
from pathlib import Path

from site_src.cache import Cache, code_digest, digest
from site_src.charts.marks import Chart, Label, StateMap
from site_src.downloads import to_csv
from site_src.palette import in_light_colours


def _marks(chart: Chart) -> list[dict[str, object]]:
    marks = chart.areas if isinstance(chart, StateMap) else chart.marks
    return [{"mark": type(mark).__name__.lower(), **mark._asdict()} for mark in marks if not isinstance(mark, Label)]


def tip_rows(chart: Chart) -> list[tuple[str, str]]:
    """A tip names its subject before a colon."""
    tips = dict.fromkeys(str(mark["tip"]) for mark in _marks(chart) if mark.get("tip"))
    return [(name, rest) for name, _, rest in (tip.partition(": ") for tip in tips)]


def marks_csv(chart: Chart) -> bytes:
    marks = _marks(chart)
    columns = [name for name in ("mark", "code", "x", "x2", "y", "y2", "tip") if any(name in mark for mark in marks)]
    return to_csv(columns, ([mark.get(name) for name in columns] for mark in marks)).encode()


def spec_json(chart: Chart, cache: Cache) -> bytes:
    key = digest("spec", code_digest(Path(__file__).parent, "altair", "vl-convert-python"), chart)
    if (spec := cache.read(key)) is None:
        from site_src.charts.draw import vega_spec

        cache.write(key, spec := json.dumps(vega_spec(chart), separators=(",", ":")).encode())
    return in_light_colours(spec.decode()).encode()
