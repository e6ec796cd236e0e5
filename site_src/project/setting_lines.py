"""Parse a file of settings, and find the line of a mistake in it."""

import re
import tomllib
from pathlib import Path
from typing import Any

from forecast.errors import InputError
from forecast.files.limits import TOO_DEEP, refuse_deep, refuse_deep_keys

Where = tuple[Any, ...]  # keys and indices, from the top of a file


class FieldError(ValueError):
    def __init__(self, where: Where, problem: str) -> None:
        super().__init__(problem)
        self.where = where


def read_toml(path: Path, text: str) -> dict[str, Any]:
    refuse_deep_keys(path, text)
    try:
        document = tomllib.loads(text)
    except RecursionError:
        raise InputError(path, None, TOO_DEEP) from None
    refuse_deep(path, document)
    return document


def line_of(text: str, where: Where) -> int | None:
    """Follow keys, and the index in a list of tables, down a TOML or YAML file."""
    position, found, previous = 0, False, ""
    for part in where:
        if isinstance(part, int):
            matches = list(re.finditer(rf"(?m)^[ \t]*(\[\[{re.escape(previous)}\]\]|- \w+:)", text))[part:]
            matches = [match for match in matches if match.start() >= position]
        else:
            previous = part
            pattern = re.compile(rf"(?m)^[ \t\[\"-]*{re.escape(part)}[\"\]]*[ \t]*([=:]|$)")
            matches = list(pattern.finditer(text, position))
        if matches:
            position, found = matches[0].start(), True
    return text.count("\n", 0, position) + 1 if found else None
