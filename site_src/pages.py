"""Every page and file of the site, by address."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from forecast.as_of_exceptions import EXCEPTIONS
from forecast.elections import Election
from forecast.errors import InputError
from forecast.places import NATION
from forecast.sources.registry import registry
from site_src.cards import card_svg
from site_src.catalogue import Catalogue
from site_src.discovery import search_index, sitemap
from site_src.downloads import downloads
from site_src.posts.collection import Post, Posts
from site_src.render import PACKAGE, Renderer
from site_src.subject import Subject
from site_src.urls import model_url, output_path, tag_url
from site_src.what_if_map import FEWEST_DRAWS, what_if_map


@dataclass
class Site:
    pages: dict[str, str] = field(default_factory=dict)
    files: dict[str, bytes] = field(default_factory=dict)
    cards: dict[str, str] = field(default_factory=dict)  # SVG that waits for its map


def make_site(catalogue: Catalogue, renderer: Renderer, posts: Posts) -> Site:
    site, desk = Site(), catalogue.desk
    latest = catalogue.of_record(catalogue.elections[-1]) if catalogue.elections else None
    renderer.environment.globals.update(
        posts=posts.shown, latest=latest, has_hypotheses=bool(posts.hypotheses), standalone=posts.standalone
    )

    def add(url: str, template: str, **context: object) -> None:
        site.pages[url] = renderer.page(template, url, **context)

    add("/", "home.html")
    add("/404.html", "404.html")
    add("/search/", "search.html")
    add("/posts/", "posts.html", tag="", entries=posts.shown)
    tagged: dict[str, tuple[str, dict[str, Post]]] = {}
    for post in posts.shown:
        for tag in post.file.meta.tags:
            tagged.setdefault(tag_url(tag), (tag, {}))[1][post.file.url] = post
    for url, (tag, entries) in tagged.items():
        add(url, "posts.html", tag=tag, entries=list(entries.values()))
    for post in posts.shown:
        add(post.file.url, "post.html", post=post)
    if latest:
        add("/record/", "record.html")
        add("/method/", "method.html", priors=desk.priors(), exceptions=EXCEPTIONS)
        datasets = {source.title: source for source in registry().values()}
        add("/sources/", "sources.html", datasets=list(datasets.values()))
    if catalogue.model_names:
        add("/models/", "models.html")
    for name in catalogue.model_names:
        model, offices = (
            desk.model(name),
            [office for office, league in catalogue.leagues.items() if name in league.names],
        )
        shown = [Election(office, model.showcase) if model.showcase else desk.past(office)[-1] for office in offices]
        add(
            model_url(name),
            "model.html",
            model=model,
            subjects=[catalogue.of_model(election, name) for election in shown],
        )
    if posts.hypotheses:
        add("/hypotheses/", "hypotheses.html", hypotheses=posts.hypotheses)
    for election in catalogue.elections:
        for subject in catalogue.forecasts(election):
            _add_forecast(site, renderer, subject)
        for subject in catalogue.scenarios[election]:
            add(str(subject.url), "scenario.html", subject=subject)

    for page in posts.standalone:
        if page.file.url in site.pages or page.file.url in ("/static/", "/charts/"):
            raise InputError(page.file.path, None, f"would replace the generated {page.file.url}. Give it a `slug`.")
        add(page.file.url, "post.html", post=page)

    # Not the data of a post that was left out half way through.
    offered = {url for html in site.pages.values() for url in re.findall(r'href="(/charts/[^"]*)', html)}
    site.files |= {url: content for url, content in renderer.files.items() if url in offered}
    site.files |= {f"/static/{name}": path.read_bytes() for name, path in _files_in(PACKAGE / "static").items()}
    site.files["/search/index.json"] = search_index(site.pages, [*posts.shown, *posts.standalone])
    if renderer.is_public:  # these two need whole addresses
        site.files["/sitemap.xml"] = sitemap(list(site.pages), renderer.base_url)
        site.files["/feed.xml"] = b""  # written once links to absent pages are known
    copied = {f"/{name}": path for name, path in _files_in(desk.content / "static").items()} | posts.assets
    generated = {output_path(url).lower() for url in (*site.pages, *site.files, *site.cards)}
    for url, path in copied.items():
        if output_path(url).lower() in generated or f"{url}/" in site.pages:
            raise InputError(path, None, f"would replace the generated {url}. Rename or move it.")
        site.files[url] = path.read_bytes()
    return site


def _add_forecast(site: Site, renderer: Renderer, subject: Subject) -> None:
    url, files = str(subject.url), downloads(subject)
    site.files |= {url + name: text.encode() for name, text in files.items()}
    site.pages[url] = renderer.page("election.html", url, subject=subject, downloads=list(files))
    if renderer.is_public:
        site.cards[f"{url}card.png"] = card_svg(subject, subject.desk.settings.title, renderer.gallery)
    if board := what_if_map(subject):
        here = f"{url}what-if/"
        site.pages[here] = renderer.page("what-if.html", here, subject=subject, map=board, fewest=FEWEST_DRAWS)
        site.files[f"{here}draws.bin"] = board.bits
    if subject.card:
        site.pages[f"{url}scorecard/"] = renderer.page("scorecard.html", f"{url}scorecard/", subject=subject)
    for race in (*subject.forecast.races, NATION):
        if race_url := subject.race_url(race):
            site.pages[race_url] = renderer.page("race.html", race_url, subject=subject, race=race)


def _files_in(folder: Path) -> dict[str, Path]:
    files = {}
    for path in sorted(folder.rglob("*")):
        name = path.relative_to(folder)
        if path.is_symlink() and not (path.is_file() and path.resolve().is_relative_to(folder.parent.resolve())):
            raise InputError(
                path, None, "is a link to a folder, a missing file or one outside the content. Copy the file here."
            )
        if path.is_file() and not any(part.startswith(".") and part != ".well-known" for part in name.parts):
            files[name.as_posix()] = path
    return files
