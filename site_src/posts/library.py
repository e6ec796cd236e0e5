"""The posts as the steps of a build see them. Each question is noted, so an edit redoes only what asked about it."""

from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple, cast

from markupsafe import Markup

from forecast.elections import Election
from site_src.forecasts.catalogue import Catalogue
from site_src.forecasts.shown import ShownForecast
from site_src.posts.hypotheses import Hypothesis
from site_src.posts.post_file import PostFile, short_name


class BrokenClaim(NamedTuple):
    line: int
    sentence: str


class Written(NamedTuple):
    """A post, filled in and turned to HTML."""

    title: str
    summary: str
    html: str
    assets: dict[str, Path]  # files to copy, by address
    downloads: dict[str, bytes]  # its charts' data and specs, by address
    broken: list[BrokenClaim]


@dataclass
class PostIndex:
    """Filled in this order as a build goes on. Nothing is asked of a part until it is full."""

    files: dict[str, PostFile] = field(default_factory=dict)  # by path, drafts included
    draft_folders: set[Path] = field(default_factory=set)  # real paths
    hypotheses: list[Hypothesis] = field(default_factory=list)
    written: dict[str, tuple[PostFile, Written]] = field(default_factory=dict)  # by address, newest first


class _WatchedFile:
    """A page depends on a post's source text only if its template asks for that."""

    def __init__(self, file: PostFile, library: Library) -> None:
        self._file, self._library = file, library

    def __getattr__(self, name: str) -> Any:
        if name in ("text", "body"):
            self._library.source(str(self._file.path))
        return getattr(self._file, name)


@dataclass(frozen=True)
class Post:
    """What a template is given."""

    _url: str
    _library: Library = field(repr=False)

    @property
    def file(self) -> PostFile:
        return cast(PostFile, _WatchedFile(self._library.heading(self._url)[0], self._library))

    @property
    def title(self) -> str:
        return self._library.heading(self._url)[1]

    @property
    def summary(self) -> Markup:
        return Markup(self._library.heading(self._url)[2])

    @property
    def html(self) -> Markup:
        return Markup(self._library.html(self._url))

    @property
    def shown(self) -> ShownForecast | None:
        election, forecast = self._library.about(self._url)
        return self._library.catalogue.named(election, forecast) if election else None


class Library:
    def __init__(self, catalogue: Catalogue, drafts: bool) -> None:
        self.catalogue, self.index = catalogue, PostIndex()
        self._drafts = drafts
        watch = catalogue.workspace.dependencies.watch

        self.source = watch("source", lambda path: (self.index.files[path], self.index.files[path].text))
        self.url_at = watch("post at", lambda real_path: self._by_real_path.get(real_path))
        self.url_named = watch("post named", lambda name: self._by_name.get(name))
        self.is_with_draft = watch(
            "with a draft", lambda real_path: not self.index.draft_folders.isdisjoint(Path(real_path).parents)
        )
        self.with_tests = watch("posts with tests", lambda: [file for file in self.wanted if file.meta.tests])
        self.hypothesis = watch("hypothesis", self._hypothesis)
        self.shown_hypotheses = watch("shown hypotheses", self._shown_hypotheses)
        self.has_hypotheses = watch("has hypotheses", lambda: bool(self._shown_hypotheses()))
        self.is_hidden = watch("hidden", lambda url: url in self._all_urls and url not in self.index.written)
        self.heading = watch("heading", self._heading)
        self.html = watch("html", lambda url: self.index.written[url][1].html if url in self.index.written else "")
        self.about = watch("about", self._about)
        self._order = watch("order", self._urls)
        self._on = watch(
            "posts on", lambda election: [url for url in self._order(False) if self.about(url)[0] == election]
        )

    @property
    def wanted(self) -> list[PostFile]:
        return [file for file in self.index.files.values() if self._drafts or not file.meta.draft]

    def posts(self, standalone: bool = False) -> list[Post]:
        return [Post(url, self) for url in self._order(standalone)]

    def posts_about(self, shown: ShownForecast) -> list[Post]:
        return [post for url in self._on(shown.election) if (post := Post(url, self)).shown is shown]

    def _urls(self, standalone: bool) -> list[str]:
        return [url for url, (file, _) in self.index.written.items() if file.standalone == standalone]

    @cached_property
    def _all_urls(self) -> set[str]:
        return {file.url for file in self.index.files.values()}

    @cached_property
    def _by_real_path(self) -> dict[str, str]:
        return {str(file.path.resolve()): file.url for file in self.index.files.values()}

    @cached_property
    def _by_name(self) -> dict[str, str]:
        return {short_name(file.path): file.url for file in self.index.files.values()}

    def _hypothesis(self, name: str) -> Hypothesis | None:
        return next((entry for entry in self.index.hypotheses if entry.settings.id == name), None)

    def _shown_hypotheses(self) -> list[Hypothesis]:
        return [entry for entry in self.index.hypotheses if entry.file.url in self.index.written]

    def _heading(self, url: str) -> tuple[PostFile, str, str]:
        file, written = self.index.written[url]
        return file, written.title, written.summary

    def _about(self, url: str) -> tuple[Election | None, str]:
        meta = self.index.written[url][0].meta
        return meta.election if meta.election in self.catalogue.elections else None, meta.forecast
