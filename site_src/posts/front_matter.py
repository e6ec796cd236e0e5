"""What a post's settings mean. This loads pydantic, so a build imports it only when front matter has changed."""

import re
from dataclasses import replace
from datetime import datetime
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any

from pydantic import BeforeValidator

from forecast.errors import InputError, Warn, located
from site_src.posts.comments import setting_without_comments
from site_src.posts.dates import moment
from site_src.posts.drafts import Timed, is_scheduled, plain_key, read_visibility
from site_src.posts.header import setting_line, settings_in
from site_src.posts.post_file import OTHER_NAMES, Header, Meta, date_and_name
from site_src.project.setting_lines import FieldError
from site_src.project.urls import slug
from site_src.project.validation import checked, names_in
lazy from site_src.posts.read_tests import read_tests  # few posts have tests

_TEXTS = ("title", "kind", "forecast", "summary", "slug", "bibliography")


def _tags(value: object) -> object:
    tags = [tag.strip() for tag in value.split(",")] if isinstance(value, str) else value
    return [str(tag) if isinstance(tag, int) else tag for tag in tags if tag != ""] if isinstance(tags, list) else tags


Moment = Annotated[datetime, BeforeValidator(moment)]
Tags = Annotated[list[str], BeforeValidator(_tags)]


def read_header(path: Path, text: str, warn: Warn) -> Header:
    given, keys = settings_in(path, text), names_in(Meta)
    day, name = date_and_name(path)
    typed = {key: key for key in keys if key != "draft" and given.get(key) not in ("", None)}
    for key, others in OTHER_NAMES.items():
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
    return setting_without_comments(value, path, setting_line(header, key) or 1)


def _checked(given: dict[str, Any]) -> Meta:
    if key := next((key for key in _TEXTS if not isinstance(given.get(key, ""), str)), None):
        raise FieldError((key,), f"the {key} must be one piece of text. Put quotes around it.")
    meta = checked(Meta, given, names_in(Meta), Moment=Moment, Tags=Tags)
    return replace(meta, tests=_tests(meta.tests)) if meta.tests else meta


def _tests(given: list[Any]) -> list[Any]:
    return read_tests(given)
