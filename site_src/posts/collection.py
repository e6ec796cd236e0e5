"""Every post in the content folder, read, filled in and turned to HTML."""

import re
from dataclasses import dataclass, field
from html import unescape
from pathlib import Path
from urllib.parse import quote, unquote, urljoin, urlsplit

from markupsafe import Markup

from forecast.errors import HindsightError, InputError, UnavailableError, located
from site_src.catalogue import Catalogue
from site_src.hypotheses import Hypothesis, judge_all
from site_src.links import rewrite_addresses
from site_src.posts.dialects import translate
from site_src.posts.front_matter import PostFile, read_post
from site_src.posts.live import FIGURE_SLOT, BrokenClaim, LivePost
from site_src.posts.markdown import contents, opening, to_html
from site_src.posts.references import Work, read_bibliography, resolve
from site_src.posts.syntax import MarkupError
from site_src.render import Renderer
from site_src.settings import line_of
from site_src.subject import Subject
from site_src.urls import slug

SUFFIXES = (".md", ".markdown")
NOTEBOOKS = (".rmd", ".rmarkdown", ".qmd", ".ipynb")


@dataclass(frozen=True)
class Post:
    file: PostFile
    title: str
    summary: Markup
    html: Markup
    subject: Subject | None


@dataclass
class Posts:
    shown: list[Post] = field(default_factory=list)  # newest first
    standalone: list[Post] = field(default_factory=list)
    hidden_urls: set[str] = field(default_factory=set)  # of drafts and of posts left out
    assets: dict[str, Path] = field(default_factory=dict)  # by address
    broken: list[BrokenClaim] = field(default_factory=list)
    hypotheses: list[Hypothesis] = field(default_factory=list)


def collect_posts(catalogue: Catalogue, renderer: Renderer, drafts: bool = False) -> Posts:
    pages = _read_all(catalogue, "pages", drafts)
    files, posts = _read_all(catalogue, "posts", drafts) + pages, Posts()
    posts.hypotheses = judge_all(catalogue, [file for file in files if drafts or not file.meta.draft])
    by_path = {file.path.resolve(): file for file in files}
    for file in sorted(files, key=lambda file: file.newest_last, reverse=True):
        try:
            if drafts or not file.meta.draft:
                post = _render(file, catalogue, renderer, by_path, posts)
                (posts.standalone if file in pages else posts.shown).append(post)
                continue
        except MarkupError as error:
            raise InputError(file.path, line_holding(file, error.typed), str(error)) from None
        except UnavailableError as error:
            catalogue.leave_out(str(file.path), error)
        posts.hidden_urls.add(file.url)
    posts.hypotheses = [entry for entry in posts.hypotheses if entry.file.url not in posts.hidden_urls]
    return posts


def _read_all(catalogue: Catalogue, name: str, drafts: bool) -> list[PostFile]:
    folder, warn = catalogue.desk.content / name, catalogue.desk.report.warn
    paths = [path for path in sorted(folder.rglob("*")) if not path.is_dir() and path.stem != "_index"]
    visible = [path for path in paths if not any(part.startswith(".") for part in path.relative_to(folder).parts)]
    files = [read_post(path, warn, name == "pages") for path in visible if path.suffix.lower() in SUFFIXES]
    for path in (path for path in visible if path.suffix.lower() in NOTEBOOKS):
        if not any(path.with_suffix(suffix).exists() for suffix in SUFFIXES):
            warn(located(path, None, f"{path.suffix} files are not run. Render it to Markdown beside this file."))
    taken: dict[str, Path] = {}
    for file in (file for file in files if drafts or not file.meta.draft):
        if (first := taken.setdefault(file.url, file.path)) != file.path:
            raise InputError(file.path, None, f"would have the same address as {first}, {file.url}. Give one a `slug`.")
    return files


def _render(
    file: PostFile, catalogue: Catalogue, renderer: Renderer, files: dict[Path, PostFile], posts: Posts
) -> Post:
    live = LivePost(file, catalogue, renderer, posts.hypotheses)
    if file.meta.tests and not live.unplaced:
        raise UnavailableError("hypothesis tests need the sources")
    text = live.fill(translate(file, files.values()))
    html, dropped = to_html(text + "".join(live.verdict(entry.settings.id) for entry in live.unplaced))
    for tag in dropped:
        catalogue.desk.report.warn(
            located(file.path, line_holding(file, f"<{tag}"), f"<{tag}> is not published. Remove it.")
        )

    def setting(key: str, text: str) -> str:
        return live.fill("\n" * ((line_of(file.text, (key,)) or 1) - 1) + text).strip()

    title = unescape(setting("title", file.meta.title)) if "{{" in file.meta.title else file.meta.title
    html = rewrite_addresses(html, lambda address: _resolve(address, file, catalogue.desk.content, files, posts.assets))
    for index, figure in enumerate(live.figures):
        html = html.replace(f"<p>{FIGURE_SLOT.format(index)}</p>", figure).replace(FIGURE_SLOT.format(index), figure)
    html = resolve(html, _bibliography(live))
    summary = opening(
        to_html(setting("summary", file.meta.summary))[0] if file.meta.summary else _without_figures(html)
    )
    html = (contents(html) if file.meta.toc else "") + html
    posts.broken += live.broken
    return Post(file, title, Markup(summary), Markup(html), live.subject)


def _without_figures(html: str) -> str:
    return re.sub(r"(?s)<(figure|section)\b.*?</\1>|<p><img[^>]*></p>", "", html)


def _bibliography(live: LivePost) -> dict[str, Work]:
    file = live.post
    try:
        path = file.meta.bibliography and live.find(file.meta.bibliography)
    except HindsightError as error:
        raise InputError(file.path, line_of(file.text, ("bibliography",)), str(error)) from None
    return read_bibliography(path) if path else {}


def _resolve(address: str, file: PostFile, content: Path, files: dict[Path, PostFile], assets: dict[str, Path]) -> str:
    """A relative address names another post's file, a file to copy, or else a page as seen from this one."""
    parts = urlsplit(address)
    if parts.scheme or not parts.path or address.startswith("/"):
        return address
    named = file.path.parent / unquote(parts.path)
    target, fragment = named.resolve(), f"#{parts.fragment}" if parts.fragment else ""
    if target in files:
        return quote(files[target].url) + fragment
    if not target.is_file():
        return urljoin(quote(file.url), address)
    if not target.is_relative_to(content.resolve()):
        problem = f"'{address}' is outside the content folder, so it is not published. Copy it beside the post."
        raise InputError(file.path, line_holding(file, parts.path), problem)
    inner = target.relative_to(content.resolve())
    url = file.url + target.name
    if assets.setdefault(url, target) != target:  # two files of one name, from different folders
        url = f"{file.url}{slug(str(inner.parent))}/{target.name}"
        assets[url] = target
    return quote(url) + fragment


def line_holding(file: PostFile, text: str) -> int | None:
    lines = enumerate(unquote(file.text).lower().split("\n"), 1)
    return next((number for number, line in lines if unquote(text).lower() in line), None)
