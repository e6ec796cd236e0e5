"""Vega-Lite reads a dot or bracket in a field's name as a path into a row. In a column's name it is only a letter."""

import re
from collections.abc import Iterator
from typing import Any

_SPECIAL = re.compile(r"""[.\[\]'"\\]""")
_NAME_FIELDS = {
    *("field", "fields", "groupby", "repeat", "row", "column", "layer", "fold", "pivot", "on", "regression", "loess"),
    *("density", "quantile", "impute", "key", "lookup", "stack", "extent", "argmin", "argmax"),
}


def escapes(spec: dict[str, Any]) -> dict[str, str]:
    """For each column that needs it, its name as a field."""
    return {name: _SPECIAL.sub(r"\\\g<0>", name) for name in _columns(spec) if _SPECIAL.search(name)}


def with_fields_escaped(part: Any, escaped: dict[str, str], is_field: bool = False) -> Any:
    if isinstance(part, dict):
        fields = _NAME_FIELDS | ({"value"} if "pivot" in part else set())
        return {
            key: value if key in ("values", "datasets") else with_fields_escaped(value, escaped, key in fields)
            for key, value in part.items()
        }
    if isinstance(part, list):
        return [with_fields_escaped(item, escaped, is_field) for item in part]
    return escaped.get(part, part) if is_field and isinstance(part, str) else part


def _columns(part: Any) -> Iterator[str]:
    if isinstance(part, dict):
        for key, value in part.items():
            if key not in ("values", "datasets"):
                yield from _columns(value)
                continue
            for rows in value.values() if isinstance(value, dict) else [value]:
                if isinstance(rows, list):
                    yield from {name: None for row in rows if isinstance(row, dict) for name in row}
    elif isinstance(part, list):
        for item in part:
            yield from _columns(item)
