"""A post's file and its settings, as plain records that load from the cache without pydantic."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from site_src.posts.drafts import Visibility
from site_src.posts.header import setting_line

if TYPE_CHECKING:
    from site_src.posts.front_matter import Moment, Tags
    from site_src.project.validation import ElectionName

_DATED_NAME = re.compile(r"(\d{4}-\d\d-\d\d)(?:[-_ ]+(.+))?")
# Jekyll's and Hugo's.
OTHER_NAMES = {
    "summary": ("description", "excerpt"),
    "tags": ("categories",),
    "updated": ("lastmod", "last_modified_at"),
}


@dataclass(frozen=True)
class Meta:
    title: str = ""
    date: Moment | None = None
    updated: Moment | None = None
    kind: str = "post"
    election: ElectionName | None = None
    forecast: str = ""
    summary: str = ""
    slug: str = ""
    tags: Tags = field(default_factory=list)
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
        return next(filter(None, (setting_line(self.header, one) for one in (key, *OTHER_NAMES.get(key, ())))), None)


def short_name(path: Path) -> str:
    """What other generators' link tags call a post."""
    return path.parent.name if path.stem == "index" else re.sub(r"\.(md|markdown)$", "", path.name)


def title_from_name(path: Path) -> str:
    return re.sub("[-_]+", " ", date_and_name(path)[1]).strip().capitalize()


def date_and_name(path: Path) -> tuple[str, str]:
    name = path.parent.name if path.stem == "index" else re.sub(r"(?i)\.draft$", "", path.stem)
    return (dated[1], dated[2] or name) if (dated := _DATED_NAME.fullmatch(name)) else ("", name)
