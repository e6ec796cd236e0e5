"""The Vega-Lite spec of an author's Altair script."""

import json
import re
from pathlib import Path
from typing import Any

lazy import pandas as pd
lazy from altair import TopLevelMixin

from forecast.errors import InputError
from site_src.posts.context import Project
from site_src.posts.scripts import LAST_VALUE, parameters_of, run_script


def script_spec(path: Path, rows: list[dict[str, Any]], project: Project) -> dict[str, Any]:
    def spec(names: dict[str, Any]) -> str:
        made = names.get("chart")
        if callable(made):
            made = made(pd.DataFrame(rows)) if parameters_of(made) else made()
        elif _is_chart(names.get(LAST_VALUE)):
            made = names[LAST_VALUE]
        if not _is_chart(made):
            raise InputError(path, None, "gives no chart. Define chart(data), which returns an Altair chart.")
        return json.dumps(_without_unused(made.to_dict()))  # type: ignore[union-attr]

    return json.loads(run_script(path, ("chart", rows), spec, project))


def _without_unused(spec: dict[str, Any]) -> dict[str, Any]:
    """Altair embeds every column of a table, and the spec is published. A script may have read a private file."""
    rest = json.dumps({key: part for key, part in spec.items() if key != "datasets"}, ensure_ascii=False)
    rest = rest.replace("\\", "")
    for rows in spec.get("datasets", {}).values():
        if isinstance(rows, list) and all(isinstance(row, dict) and "geometry" not in row for row in rows):
            names = {name for row in rows for name in row}
            unused = {name for name in names if not re.search(rf"(?<!\w){_as_written(name)}(?!\w)", rest)}
            rows[:] = [{name: cell for name, cell in row.items() if name not in unused} for row in rows]
    return spec


def _as_written(name: str) -> str:
    return re.escape(json.dumps(name, ensure_ascii=False)[1:-1].replace("\\", ""))


def _is_chart(value: object) -> bool:
    return isinstance(value, TopLevelMixin)
