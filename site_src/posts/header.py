"""Find a post's front matter and parse it. Whatever only looks like front matter is refused."""

import json
import re
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

lazy import yaml

from forecast.errors import InputError
from forecast.files.limits import TOO_DEEP, refuse_deep
from forecast.files.text import read_text
from site_src.posts.repairs import ParseError, mend
from site_src.posts.stray_settings import is_hiding_line, refuse_stray_settings
from site_src.project.setting_lines import Where, line_of, read_toml

MAX_POST_BYTES = 2 << 20
MAX_HEADER_LETTERS = 100_000
_BLANK = r"[\s\ufeff\u200b]*+"
_OPENING = re.compile(rf"{_BLANK}(---|\+{{3}})[ \t]*\n")
_CLOSING = re.compile(r"^(?:---|\+{3}|\.\.\.)[ \t]*$", re.MULTILINE)
_JSON = re.compile(rf"""{_BLANK}(?=\{{\s*+["'“]?[\w -]++["'”]?\s*:)""")


def split_post(path: Path) -> tuple[str, str]:
    """The whole text, and its front matter with the lines around it."""
    text, end = read_text(path, MAX_POST_BYTES), 0
    if (opening := _OPENING.match(text)) and (closing := _CLOSING.search(text, opening.end())):
        end = closing.end()
    elif opening and re.compile(r"""(?:\s|#.*)*+["']?[\w-]++["']?[ \t]*[:=]""").match(text, opening.end()):
        problem = f"the front matter is never closed. End it with a line that holds only {opening[1]}."
        raise InputError(path, _line_at(text, opening.start(1)), problem)
    elif start := _JSON.match(text):
        end = start.end() + _parsed(path, "JSON", text[start.end() :], _line_at(text, start.end()))
    if end > MAX_HEADER_LETTERS:
        problem = f"the front matter is over the limit of {MAX_HEADER_LETTERS:,} characters. Shorten it."
        raise InputError(path, 1, problem)
    refuse_stray_settings(path, text, end)
    return text, text[:end]


def settings_in(path: Path, header: str) -> dict[str, Any]:
    """By their keys in lower case."""
    if opening := _OPENING.match(header):
        language, inside = "YAML" if opening[1] == "---" else "TOML", header[opening.end() : header.rindex("\n") + 1]
        pairs = _parsed(path, language, inside, _line_at(header, opening.end()))
    else:
        pairs = json.loads(header[header.index("{") :], object_pairs_hook=_Pairs).pairs if header else []
    refuse_deep(path, dict(pairs), most_values=MAX_HEADER_LETTERS)
    given: dict[str, Any] = {}
    for key, value in pairs:
        if given.setdefault(key.lower(), value) != value:
            raise InputError(path, _key_lines(header, key)[-1][0], f"'{key}' is set twice. Remove one.")
    return given


def setting_line(header: str, *where: Any) -> int | None:
    """The line of a top-level key, or of something under it."""
    if not (found := _key_lines(header, where[0])):
        return None
    line, start = found[0]
    inner: Where = where if len(where) > 1 else ()
    return line + (line_of(header[start:], inner) or 1) - 1


def _key_lines(header: str, key: str) -> list[tuple[int, int]]:
    """The number and start of each line that sets it, leaving out those nested deeper than another."""
    pattern = rf"""(?im)^([ \t]*+)(?:\[*|[^\n]*?[{{,] *)["']?{re.escape(key)}["']?[ \t]*[:=\]]"""
    found = list(re.finditer(pattern, header))
    least = min((len(one[0]) for one in found), default=0)
    return [(_line_at(header, one.start()), one.start()) for one in found if len(one[0]) == least]


def _line_at(text: str, position: int) -> int:
    return text.count("\n", 0, position) + 1


class _Pairs(dict[str, Any]):
    """Remembers a key that is given twice."""

    def __init__(self, pairs: list[tuple[str, Any]]) -> None:
        super().__init__(pairs)
        self.pairs = pairs


def _parsed(path: Path, language: str, text: str, first_line: int) -> Any:
    def parse(text: str) -> Any:
        return {"YAML": _yaml, "TOML": _toml, "JSON": _json_length}[language](path, text)

    try:
        return parse(text)
    except RecursionError:
        raise InputError(path, None, TOO_DEEP) from None
    except ParseError as error:
        index, fix = mend(text, language, error, parse)
        raise InputError(path, first_line + index, f"the front matter is not valid {language}. {fix}") from None


def _yaml(_: Path, text: str) -> list[tuple[str, Any]]:
    try:
        loader = yaml.BaseLoader(text)  # every value is read as text, so that a title of 2020 or No stays as typed
        if (top := loader.get_single_node()) is None:
            return []
        if not isinstance(top, yaml.MappingNode):
            raise ParseError("It must be lines of `key: value`", top.start_mark.line)
        return list(_yaml_pairs(loader, top, text.split("\n")))
    except yaml.MarkedYAMLError as error:
        marks = (mark.line for mark in (error.context_mark, error.problem_mark) if mark)
        raise ParseError(f"The reader {error.problem}", *marks) from None
    except yaml.reader.ReaderError as error:
        raise ParseError("It holds a control character", text.count("\n", 0, error.position)) from None


def _yaml_pairs(loader: Any, top: Any, lines: list[str]) -> Iterator[tuple[str, Any]]:
    for key, value in top.value:
        name = loader.construct_object(key, deep=True)
        # `draft = true: x` and the like parse, with a key that nobody meant.
        if not isinstance(name, str) or re.match(r"[\w-]+(?: *=|:)", name):
            raise ParseError("It must be lines of `key: value`", key.start_mark.line)
        if value.id == "scalar" and not value.style:  # an indented `draft:true` continues the value above it
            for index in range(key.start_mark.line + 1, min(value.end_mark.line + 1, len(lines))):
                if is_hiding_line(lines[index]):
                    raise ParseError("This setting is indented", index)
        yield name, loader.construct_object(value, deep=True)


def _toml(path: Path, text: str) -> list[tuple[str, Any]]:
    try:
        return list(read_toml(path, text).items())
    except tomllib.TOMLDecodeError as error:
        reason, _, place = str(error).rpartition(" (at ")
        line = re.match(r"line (\d+)", place)
        raise ParseError(reason, int(line[1]) - 1 if line else text.rstrip().count("\n")) from None


def _json_length(_: Path, text: str) -> int:
    try:
        return json.JSONDecoder().raw_decode(text)[1]
    except json.JSONDecodeError as error:
        raise ParseError(error.msg, error.lineno - 1) from None
