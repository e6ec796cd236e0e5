"""Rules for the fields of a dataclass. Pydantic applies them, and is imported only when there is something to check."""

import re
from collections.abc import Callable, Iterator
from dataclasses import fields
from functools import cache
from pathlib import Path
from typing import Any, ClassVar

from forecast.errors import InputError, suggest
from forecast.files.limits import TOO_DEEP, refuse_deep, refuse_deep_keys

Where = tuple[Any, ...]  # keys and indices, from the top of a file


class Rule:
    """For use in `Annotated`: stands for `pydantic.<name>(*arguments, **options)`."""

    __is_annotated_types_grouped_metadata__ = True

    def __init__(self, name: str, *arguments: Any, **options: Any) -> None:
        self._name, self._arguments, self._options = name, arguments, options

    def __iter__(self) -> Iterator[Any]:
        import pydantic

        rule = getattr(pydantic, self._name)(*self._arguments, **self._options)
        yield from rule.metadata if self._name == "Field" else [rule]


def within(**limits: Any) -> Rule:
    return Rule("Field", **limits)


def read_by(convert: Callable[[Any], Any]) -> Rule:
    return Rule("BeforeValidator", convert)


def checked_by(check: Callable[[Any], Any]) -> Rule:
    return Rule("AfterValidator", check)


class Strict:
    """An unknown key is a mistake."""

    __pydantic_config__: ClassVar = {"extra": "forbid"}


class FieldError(ValueError):
    def __init__(self, where: Where, problem: str) -> None:
        super().__init__(problem)
        self.where = where


def read_toml(path: Path, text: str) -> dict[str, Any]:
    import tomllib

    refuse_deep_keys(path, text)
    try:
        document = tomllib.loads(text)
    except RecursionError:
        raise InputError(path, None, TOO_DEEP) from None
    refuse_deep(path, document)
    return document


@cache
def adapter(kind: Any) -> Any:
    from pydantic import TypeAdapter

    return TypeAdapter(kind)


def names_in(*kinds: Any) -> list[str]:
    return [field.name for kind in kinds for field in fields(kind)]


def checked(kind: Any, given: object, keys: list[str]) -> Any:
    """`keys` are all that may appear, at any depth."""
    from pydantic import ValidationError

    try:
        return adapter(kind).validate_python(given)
    except ValidationError as error:
        raise FieldError(*_explain(error.errors(), keys)) from None


def _explain(mistakes: list[Any], keys: list[str]) -> tuple[Where, str]:
    """Where the first mistake is, and what to do about it. An unknown key comes first: it may be a misspelt one."""
    unknown = [one for one in mistakes if one["type"] in ("extra_forbidden", "unexpected_keyword_argument")]
    first = (unknown or mistakes)[0]
    key = next((str(part) for part in reversed(first["loc"]) if part in keys), "")
    if unknown:
        key = str(first["loc"][-1])
        if key in keys:
            return first["loc"], f"'{key}' cannot be set here. Top-level settings go above the first [table]."
        return first["loc"], f"'{key}' is not a setting. {suggest(key, keys)}"
    if first["type"] == "missing":
        return first["loc"], f"'{key}' is missing. Add it."
    if first["type"] == "value_error":
        return first["loc"], str(first["ctx"]["error"])
    return first["loc"], f"'{key}' cannot be {first['input']!r:.60}. {first['msg']}."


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
