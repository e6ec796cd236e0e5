"""A post's file, and what its settings mean."""

import re
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from difflib import get_close_matches
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple

from forecast.errors import InputError, Warn, located
from site_src.posts.dates import moment
from site_src.posts.drafts import Timed, Visibility, is_scheduled, plain_key, read_visibility
from site_src.posts.header import setting_line, settings_in
from site_src.project.settings import ElectionName
from site_src.project.urls import slug
from site_src.project.validation import FieldError, checked, names_in, read_by

if TYPE_CHECKING:
    from site_src.posts.claimed_test import ClaimedTest

_DATED_NAME = re.compile(r"(\d{4}-\d\d-\d\d)(?:[-_ ]+(.+))?")
# Jekyll's and Hugo's.
_OTHER_NAMES = {
    "summary": ("description", "excerpt"),
    "tags": ("categories",),
    "updated": ("lastmod", "last_modified_at"),
}
_TEXTS = ("title", "kind", "forecast", "summary", "slug", "bibliography")


def _tags(value: object) -> object:
    tags = [tag.strip() for tag in value.split(",")] if isinstance(value, str) else value
    return [str(tag) if isinstance(tag, int) else tag for tag in tags if tag != ""] if isinstance(tags, list) else tags


@dataclass(frozen=True)
class Meta:
    title: str = ""
    date: Annotated[datetime, read_by(moment)] | None = None
    updated: Annotated[datetime, read_by(moment)] | None = None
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


class Header(NamedTuple):
    meta: Meta
    name: str  # the last part of the post's address
    visibility: Visibility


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

    def line_of(self, key: str) -> int | None:
        return next(filter(None, (setting_line(self.header, one) for one in (key, *_OTHER_NAMES.get(key, ())))), None)


def short_name(path: Path) -> str:
    """What other generators' link tags call a post."""
    return path.parent.name if path.stem == "index" else re.sub(r"\.(md|markdown)$", "", path.name)


def title_from_name(path: Path) -> str:
    return re.sub("[-_]+", " ", _date_and_name(path)[1]).strip().capitalize()


def _date_and_name(path: Path) -> tuple[str, str]:
    name = path.parent.name if path.stem == "index" else re.sub(r"(?i)\.draft$", "", path.stem)
    return (dated[1], dated[2] or name) if (dated := _DATED_NAME.fullmatch(name)) else ("", name)


def read_header(path: Path, text: str, warn: Warn) -> Header:
    given, keys = settings_in(path, text), names_in(Meta)
    day, name = _date_and_name(path)
    typed = {key: key for key in keys if key != "draft" and given.get(key) not in ("", None)}
    for key, others in _OTHER_NAMES.items():
        if other := next((other for other in others if given.get(other)), None):
            typed.setdefault(key, other)
    try:
        visibility = read_visibility(given)
        if visibility.starts:
            typed.setdefault("date", visibility.starts[0].key)
        ours = {key: _published(path, text, one, given[one]) for key, one in typed.items()}
        meta = _checked(({"date": day} if day else {}) | ours)
        if (key := is_scheduled(given)) and not meta.date:
            raise FieldError((key,), f"'{key}' says that the post is scheduled, but it has no date. Add one.")
    except FieldError as error:
        key, *inner = error.where
        if key == "date" and key not in typed:
            raise InputError(path, None, f"its name starts with {day}, which is not a date. Rename it.") from None
        raise InputError(path, setting_line(text, typed.get(key, key), *inner), str(error)) from None
    for key in (key for key in given if key not in keys and plain_key(key) != "draft"):
        # Other generators' keys are harmless; a near miss of ours is probably a slip.
        if meant := get_close_matches(key, keys, n=1, cutoff=0.8):
            warn(located(path, setting_line(text, key), f"'{key}' is not a setting. Did you mean '{meant[0]}'?"))
    if (meta.kind == "hypothesis") != bool(meta.tests):
        fix = "Set `kind` to hypothesis." if meta.tests else "Add some, or change the kind."
        line = setting_line(text, "kind") or setting_line(text, "tests")
        raise InputError(path, line, f"a post has `tests` if, and only if, its kind is hypothesis. {fix}")
    dated = [Timed(typed.get("date", "date"), meta.date)] if meta.date else []
    return Header(meta, slug(meta.slug or name), visibility._replace(starts=dated + visibility.starts))


def _published(path: Path, header: str, key: str, value: Any) -> Any:
    """Without comments, which a setting may hold as the text may."""
    if isinstance(value, dict):
        return {name: _published(path, header, key, inner) for name, inner in value.items()}
    if isinstance(value, list):
        return [_published(path, header, key, inner) for inner in value]
    if not isinstance(value, str) or not re.search(r"[{<]|%%", value):
        return value
    from site_src.posts.comments import setting_without_comments

    return setting_without_comments(value, path, setting_line(header, key) or 1)


def _checked(given: dict[str, Any]) -> Meta:
    if key := next((key for key in _TEXTS if not isinstance(given.get(key, ""), str)), None):
        raise FieldError((key,), f"the {key} must be one piece of text. Put quotes around it.")
    meta = checked(Meta, given, names_in(Meta))
    return replace(meta, tests=_tests(meta.tests)) if meta.tests else meta


def _tests(given: list[Any]) -> list["ClaimedTest"]:
    from site_src.posts.claimed_test import ClaimedTest

    keys = [*names_in(Meta), *ClaimedTest.model_fields]
    return checked(dict[str, list[ClaimedTest]], {"tests": given}, keys)["tests"]
