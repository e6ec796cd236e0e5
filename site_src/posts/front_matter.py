"""A post's file: its settings, and where its text begins."""

import re
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, timezone
from difflib import get_close_matches
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from forecast.author.limits import TOO_DEEP, refuse_deep
from forecast.author.text import read_text
from forecast.errors import HindsightError, InputError, Warn, located
from forecast.records import EASTERN
from site_src.checks import FieldError, checked, line_of, names_in, read_by, read_toml
from site_src.settings import ElectionName
from site_src.urls import slug

if TYPE_CHECKING:
    from site_src.posts.claimed_test import ClaimedTest

MAX_POST_BYTES = 2 << 20
MAX_HEADER_LETTERS = 100_000
_FRONT_MATTER = re.compile(r"\s*(?:---|\+{3})[ \t]*\n(.*?)^(?:---|\+{3}|\.\.\.)[ \t]*$", re.DOTALL | re.MULTILINE)
_DATED_NAME = re.compile(r"(\d{4}-\d\d-\d\d)[-_ ]+(.+)")


def _moment(text: object) -> datetime:
    """The day stays as it was written, wherever the site is built. A time with no zone is US Eastern."""
    from dateutil import parser

    try:
        readings = {
            parser.parse(str(text), default=datetime(2000 + n, n, n), dayfirst=n == 3 and not str(text)[:4].isdigit())
            for n in (1, 3)
        }
    except (ValueError, OverflowError):
        readings = set()
    if len(readings) != 1:
        raise HindsightError(f"'{text}' is not a whole, unambiguous date. Write it like 2028-11-07.")
    moment = readings.pop()
    offset = moment.utcoffset()
    return moment.replace(tzinfo=EASTERN if offset is None else timezone(offset))


def _tags(value: object) -> object:
    return [tag.strip() for tag in value.split(",")] if isinstance(value, str) else value


@dataclass(frozen=True)
class Meta:
    title: str
    date: Annotated[datetime, read_by(_moment)] | None = None
    kind: str = "post"
    election: ElectionName | None = None
    forecast: str = ""
    summary: str = ""
    slug: str = ""
    tags: Annotated[list[str], read_by(_tags)] = field(default_factory=list)
    draft: bool = False
    toc: bool = False
    bibliography: str = ""
    tests: list[Any] = field(default_factory=list)  # each a `ClaimedTest`


@dataclass(frozen=True)
class PostFile:
    """Two are equal if they differ only below their front matter."""

    path: Path
    meta: Meta
    url: str
    standalone: bool
    header: str
    text: str = field(compare=False)  # the whole file

    @property
    def body(self) -> str:
        """With blank lines in place of the front matter, so that line numbers hold."""
        return "\n" * self.header.count("\n") + self.text[len(self.header) :]

    @property
    def newest_last(self) -> tuple[datetime, str]:
        return self.meta.date or datetime.min.replace(tzinfo=UTC), self.url


def short_name(path: Path) -> str:
    """What other generators' link tags call a post."""
    return path.parent.name if path.stem == "index" else re.sub(r"\.(md|markdown)$", "", path.name)


def split_post(path: Path) -> tuple[str, str]:
    """The whole text, and its front matter with the lines around it."""
    text = read_text(path, MAX_POST_BYTES)
    header = _FRONT_MATTER.match(text)
    if not header and re.match(r"\s*---[ \t]*\n\w+:", text):
        raise InputError(path, 1, "the front matter is never closed. End it with a line of three dashes.")
    if header and len(header[0]) > MAX_HEADER_LETTERS:
        raise InputError(
            path, 1, f"the front matter is over the limit of {MAX_HEADER_LETTERS:,} characters. Shorten it."
        )
    return text, header[0] if header else ""


def read_header(path: Path, text: str, warn: Warn) -> tuple[Meta, str]:
    """The settings in that front matter, and the last part of the post's address."""
    header, keys = _FRONT_MATTER.match(text), names_in(Meta)
    given = _in_our_terms(_settings(path, text, header)) if header else {}
    given = {"draft": "_drafts" in path.parts} | given
    for key in (key for key in given if key not in keys):
        # Other generators' keys are harmless; a near miss of ours is probably a slip.
        if meant := get_close_matches(key, keys, n=1, cutoff=0.8):
            warn(located(path, line_of(text, (key,)), f"'{key}' is not a setting. Did you mean '{meant[0]}'?"))

    name = path.parent.name if path.stem == "index" else path.stem
    dated = _DATED_NAME.fullmatch(name)
    name = dated[2] if dated else name
    defaults = {"title": re.sub("[-_]+", " ", name).capitalize()} | ({"date": dated[1]} if dated else {})
    try:
        meta = checked(Meta, defaults | given, keys)
        meta = replace(meta, tests=_tests(meta.tests)) if meta.tests else meta
    except FieldError as error:
        raise InputError(path, line_of(text, error.where), str(error)) from None
    if (meta.kind == "hypothesis") != bool(meta.tests):
        raise InputError(path, line_of(text, ("kind",)), "a post has `tests` if, and only if, its kind is hypothesis.")
    return meta, slug(meta.slug or name)


def _tests(given: list[Any]) -> list["ClaimedTest"]:
    from site_src.posts.claimed_test import ClaimedTest

    keys = [*names_in(Meta), *ClaimedTest.model_fields]
    return checked(dict[str, list[ClaimedTest]], {"tests": given}, keys)["tests"]


def _in_our_terms(given: dict[str, object]) -> dict[str, object]:
    """Jekyll's and Hugo's names for our settings."""
    theirs = {"summary": given.get("description") or given.get("excerpt"), "tags": given.get("categories")}
    theirs["draft"] = str(given.get("published")).lower() in ("false", "no")
    return {key: value for key, value in theirs.items() if value} | given


def _settings(path: Path, text: str, header: re.Match[str]) -> dict[str, object]:
    import tomllib

    import yaml

    if header[0].lstrip().startswith("+"):
        try:
            return {key.lower(): value for key, value in read_toml(path, header[1]).items() if value != ""}
        except tomllib.TOMLDecodeError as error:
            raise InputError(path, 1, f"the front matter is not valid TOML: {error}. Check its quotes.") from None
    try:
        # Every value is read as text, so that a title of 2020 or No stays as typed.
        given = yaml.load(header[1], yaml.BaseLoader) or {}
    except RecursionError:
        raise InputError(path, None, TOO_DEEP) from None
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        line = text.count("\n", 0, header.start(1)) + 1 + (mark.line if mark else 0)
        problem = 'the front matter is not valid YAML. Put quotes around a value with a colon: title: "Ohio: a recap".'
        raise InputError(path, line, problem) from None
    refuse_deep(path, given, most_values=MAX_HEADER_LETTERS)
    if not isinstance(given, dict):
        raise InputError(path, 2, "the front matter must be lines of `key: value`, such as title: My post.")
    return {key.lower(): value for key, value in given.items() if value != ""}
