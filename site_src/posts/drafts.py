"""Every way of saying that a post is not to be published, or not now."""

import re
from collections.abc import Iterator
from datetime import datetime
from difflib import get_close_matches
from pathlib import PurePath
from typing import Any, NamedTuple

from forecast.errors import HindsightError
from site_src.posts.dates import moment
from site_src.project.setting_lines import FieldError, Where

_YES, _NO = {"true", "yes", "y", "on", "1", "t"}, {"false", "no", "n", "off", "0", "f"}
_HIDING_FLAGS = {"draft", "hidden", "hide", "private", "unlisted", "unpublished", "headless", "secret", "wip"}
_SHOWING_FLAGS = {"published", "publish", "public", "visible", "listed"}
_STATUSES = {"status", "visibility", "poststatus", "publishstatus"}
_SHOWN = {"published", "publish", "public", "live", "visible", "listed", "final", "complete", "completed", "done"}
_HIDDEN = {
    *("draft", "autodraft", "hidden", "private", "unlisted", "unpublished", "pending", "review", "inreview", "wip"),
    *("inprogress", "skip", "trash", "secret", "protected", "password", "internal", "members", "paid"),
}
_SCHEDULED = {"future", "scheduled"}
_STARTS = {"publishdate", "pubdate", "published", "publishedat", "publisheddate", "publishat", "pubdatetime"}
_ENDS = {"expirydate", "unpublishdate", "expires", "expiry", "expiredate", "expirationdate", "expiresat"}
_DRAFTS_FOLDER = re.compile(r"_?(?:drafts?|unpublished|private)", re.IGNORECASE)


class Timed(NamedTuple):
    key: str
    moment: datetime


class Visibility(NamedTuple):
    """What a post's front matter says. The clock is applied later, so that this can be cached."""

    hidden_by: list[str]  # keys
    starts: list[Timed]
    ends: list[Timed]

    def held_back(self, now: datetime) -> tuple[str, str] | None:
        """The key that makes it a draft at that time, and why."""
        if self.hidden_by:
            return self.hidden_by[0], f"its '{self.hidden_by[0]}' makes it a draft"
        reasons = [(key, f"it is not due until {_shown(start)}") for key, start in self.starts if start > now]
        reasons += [(key, f"it expired on {_shown(end)}") for key, end in self.ends if end <= now]
        return reasons[0] if reasons else None


def _shown(when: datetime) -> str:
    return f"{when:%Y-%m-%d %H:%M %Z}"


def plain_key(key: str) -> str:
    """`isDraft`, `is_draft` and `Draft` are one key."""
    return re.sub(r"^is|[\W_]", "", key.lower())


def is_draft_path(path: PurePath) -> bool:
    """`path` starts at the content folder."""
    return ".draft." in path.name.lower() or any(_DRAFTS_FOLDER.fullmatch(folder) for folder in path.parts[:-1])


def is_about_hiding(key: str, value: str) -> bool:
    """For a line of a post's text, which may be only prose such as "Status: still counting"."""
    name, word = plain_key(key), _word(value.partition("#")[0])
    if name in _STATUSES:
        return word in _HIDDEN if key.islower() else word in ("draft", "hidden", "private", "unpublished")
    if name in _HIDING_FLAGS | _SHOWING_FLAGS and word in (_YES if name in _HIDING_FLAGS else _NO):
        return len(word) > 1 or key.islower()
    return name in (_STARTS | _ENDS) - {"published"} and word[:4].isdigit()


def read_visibility(given: dict[str, Any]) -> Visibility:
    starts, ends, hidden = list[Timed](), list[Timed](), list[str]()
    for key, value in given.items():
        name = plain_key(key)
        is_date = name in _STARTS | _ENDS and (name != "published" or len(re.findall(r"\d", str(value))) > 3)
        if is_date and _word(value) not in ("", "null", "none", "never"):
            try:
                (starts if name in _STARTS else ends).append(Timed(key, moment(value)))
            except HindsightError as error:
                raise FieldError((key,), str(error)) from None
        elif not is_date and _hides((key,), value):
            hidden.append(key)
    return Visibility(hidden, starts, ends)


def is_scheduled(given: dict[str, Any]) -> str:
    """The key, if any, which says that the post waits for its date."""
    return next((key for key in given if plain_key(key) in _STATUSES and _word(given[key]) in _SCHEDULED), "")


def _hides(where: Where, value: Any) -> bool:
    key = where[-1]
    name, word = plain_key(key), _word(value)
    if name in _HIDING_FLAGS | _SHOWING_FLAGS:
        if name == "hide" and isinstance(value, list):  # MkDocs' list of the parts of a page to leave off
            return False
        if word not in _YES | _NO:
            raise FieldError(where, f"'{key}' is {str(value)[:60]!r}, which is unclear. Write true or false.")
        return (word in _YES) == (name in _HIDING_FLAGS)
    if name in _STATUSES:
        if word not in _SHOWN | _HIDDEN | _SCHEDULED and value != "":
            raise FieldError(where, f"'{key}' is {str(value)[:60]!r}, which is unclear. Write published or draft.")
        return word in _HIDDEN
    if name == "build" and isinstance(value, dict):
        options = {option: _word(one) for option, one in value.items() if option.lower() in ("render", "list")}
        if unclear := [
            key for key, one in options.items() if one not in {"always", "never", "link", "local"} | _YES | _NO
        ]:
            raise FieldError((*where, unclear[0]), f"'{unclear[0]}' is unclear. Write always or never.")
        return any(one not in {"always"} | _YES for one in options.values())
    if name in ("kind", "type", "state", "stage") and word == "draft":
        return True
    if name == "password":
        return word not in {"", "null", "none"} | _NO
    if len(where) == 1:
        _refuse_near_miss(key, value)
    # In TOML, a `draft` at the end of the front matter falls into the last table.
    return any(_hides((*where, inner), one) for inner, one in _nested(name, value))


def _nested(name: str, value: Any) -> Iterator[tuple[str, Any]]:
    for table in value if isinstance(value, list) else [value]:
        for key, inner in table.items() if isinstance(table, dict) else ():
            general = name in ("params", "extra", "meta", "metadata", "cascade")
            if general or plain_key(key) == "draft" or isinstance(inner, dict):
                yield key, inner


def _refuse_near_miss(key: str, value: Any) -> None:
    word, name = _word(value), plain_key(key)
    flags = _HIDING_FLAGS if word in _YES else _SHOWING_FLAGS if word in _NO else _STATUSES if word in _HIDDEN else ()
    meant = get_close_matches(name, sorted(set(flags) - {"hide", "wip"}), n=1, cutoff=0.8)
    if word[:4].isdigit():
        meant = get_close_matches(name, ["publishdate", "expirydate"], n=1, cutoff=0.88)
    if meant:
        fix = f"Did you mean '{meant[0]}'? If not, remove it."
        raise FieldError((key,), f"'{key}' is not a setting, so it is unclear whether this is a draft. {fix}")


def _word(value: object) -> str:
    return "?" if isinstance(value, list | dict) else re.sub(r"[\W_]", "", str(value).lower())
