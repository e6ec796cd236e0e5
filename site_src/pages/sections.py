"""Every page of the site, in sections that are each one step of the build."""

from collections.abc import Iterator
from typing import Any

from forecast.data.as_of_exceptions import EXCEPTIONS
from forecast.elections import Election
from forecast.elections.places import NATION
from site_src.pages.discovery import feed
from site_src.posts.context import Project
from site_src.posts.library import Post
from site_src.project.urls import model_url, tag_url

RACES_PER_SECTION = 110  # enough that their charts are drawn together, and few enough to share the House among cores
Section = tuple[Any, ...]  # the name of a method of `Draft`, then its arguments


def sections(project: Project) -> Iterator[Section]:
    catalogue, library = project.catalogue, project.library
    written = library.index.written.values()
    yield from [("plain", "/", "home.html"), ("plain", "/404.html", "404.html"), ("plain", "/search/", "search.html")]
    yield ("listing",)
    tagged: dict[str, tuple[str, dict[str, None]]] = {}
    for file in (file for file, _ in written if not file.standalone):
        for tag in file.meta.tags:
            tagged.setdefault(tag_url(tag), (tag, {}))[1][file.url] = None
    yield from (("tag", tag, *urls) for tag, urls in tagged.values())
    yield from (("post", file.url) for file, _ in written if not file.standalone)
    if catalogue.elections:
        yield from [("plain", "/record/", "record.html"), ("method",), ("sources",)]
    if catalogue.model_names:
        yield "plain", "/models/", "models.html"
    yield from (("model", name) for name in catalogue.model_names)
    if library.has_hypotheses():
        yield ("hypotheses",)
    for election in catalogue.elections:
        for name in catalogue.forecast_names(election):
            yield from ((kind, election, name) for kind in ("election", "what_if", "scorecard"))
            yield from (
                ("races", election, name, first) for first in range(0, len(election.races) + 1, RACES_PER_SECTION)
            )
        if project.desk.settings.scenarios_for(election):
            yield "scenarios", election
    yield from (("post", file.url) for file, _ in written if file.standalone)
    if project.is_public:
        yield ("feed",)


class Draft:
    """One section's pages, with slots for their charts and addresses that start at the site's root."""

    def __init__(self, project: Project) -> None:
        self._project, self._catalogue, self._library = project, project.catalogue, project.library
        self.pages: dict[str, str] = {}
        self.files: dict[str, bytes] = {}

    def plain(self, url: str, template: str, **context: object) -> None:
        self.pages[url] = self._project.renderer.page(template, url, **context)

    def listing(self) -> None:
        self.plain("/posts/", "posts.html", tag="", entries=self._library.posts())

    def tag(self, tag: str, *urls: str) -> None:
        self.plain(tag_url(tag), "posts.html", tag=tag, entries=[Post(url, self._library) for url in urls])

    def post(self, url: str) -> None:
        self.plain(url, "post.html", post=Post(url, self._library))

    def feed(self) -> None:
        self.files["/feed.xml"] = feed(self._project)

    def method(self) -> None:
        self.plain("/method/", "method.html", priors=self._project.desk.priors(), exceptions=EXCEPTIONS)

    def sources(self) -> None:
        from forecast.sources.registry import registry

        datasets = {source.title: source for source in registry().values()}
        self.plain("/sources/", "sources.html", datasets=list(datasets.values()))

    def model(self, name: str) -> None:
        catalogue, desk = self._catalogue, self._project.desk
        model = desk.model(name)
        offices = [office for office, comparison in catalogue.comparisons.items() if name in comparison.names]
        shown = [Election(office, model.showcase) if model.showcase else desk.past(office)[-1] for office in offices]
        self.plain(
            model_url(name), "model.html", model=model, shown_forecasts=[catalogue.of_model(one, name) for one in shown]
        )

    def hypotheses(self) -> None:
        self.plain("/hypotheses/", "hypotheses.html", hypotheses=self._library.shown_hypotheses())

    def election(self, election: Election, name: str) -> None:
        from site_src.forecasts.downloads import downloads
        from site_src.pages.cards import card_svg, to_png

        shown, project = self._catalogue.named(election, name), self._project
        url, files, gallery = str(shown.url), downloads(shown), project.renderer.gallery
        self.files |= {url + name: text.encode() for name, text in files.items()}
        self.plain(url, "election.html", shown=shown, downloads=list(files))
        if project.is_public:
            card = gallery.fill(card_svg(shown, project.desk.settings.title, gallery))
            self.files[f"{url}card.png"] = to_png(card, project.desk.cache)

    def what_if(self, election: Election, name: str) -> None:
        from site_src.figures.what_if_map import FEWEST_DRAWS, what_if_map

        shown = self._catalogue.named(election, name)
        if board := what_if_map(shown):
            self.plain(f"{shown.url}what-if/", "what-if.html", shown=shown, map=board, fewest=FEWEST_DRAWS)
            self.files[f"{shown.url}what-if/draws.bin"] = board.bits

    def scorecard(self, election: Election, name: str) -> None:
        if (shown := self._catalogue.named(election, name)).card:
            self.plain(f"{shown.url}scorecard/", "scorecard.html", shown=shown)

    def races(self, election: Election, name: str, first: int) -> None:
        shown = self._catalogue.named(election, name)
        for race in [*shown.forecast.races, NATION][first : first + RACES_PER_SECTION]:
            if url := shown.race_url(race):
                self.plain(url, "race.html", shown=shown, race=race)

    def scenarios(self, election: Election) -> None:
        for shown in self._catalogue.scenarios_of(election):
            self.plain(str(shown.url), "scenario.html", shown=shown)
