"""Every post in the content folder, read, filled in and turned to HTML."""

import re
from dataclasses import dataclass, field
from html import unescape
from pathlib import Path
from urllib.parse import quote, unquote, urljoin, urlsplit

from markupsafe import Markup

from forecast.errors import InputError, UnavailableError, located
from site_src.catalogue import Catalogue
from site_src.hypotheses import Hypothesis, judge_all
from site_src.links import rewrite_addresses
from site_src.posts.front_matter import PostFile, read_post
from site_src.posts.live import FIGURE_SLOT, BrokenClaim, LivePost
from site_src.posts.markdown import opening, to_html
from site_src.render import Renderer
from site_src.settings import line_of
from site_src.subject import Subject
from site_src.urls import slug

SUFFIXES = (".md", ".markdown")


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
    hidden_urls: set[str] = field(default_factory=set)  # of drafts and of posts left out
    assets: dict[str, Path] = field(default_factory=dict)  # by address
    broken: list[BrokenClaim] = field(default_factory=list)
    hypotheses: list[Hypothesis] = field(default_factory=list)


def collect_posts(catalogue: Catalogue, renderer: Renderer) -> Posts:
    files, posts = _read_all(catalogue), Posts()
    posts.hypotheses = judge_all(catalogue, [file for file in files if not file.meta.draft])
    urls = {file.path.resolve(): file.url for file in files}
    for file in sorted(files, key=lambda file: file.newest_last, reverse=True):
        try:
            if not file.meta.draft:
                posts.shown.append(_render(file, catalogue, renderer, urls, posts))
                continue
        except UnavailableError as error:
            catalogue.leave_out(str(file.path), error)
        posts.hidden_urls.add(file.url)
    posts.hypotheses = [entry for entry in posts.hypotheses if entry.file.url not in posts.hidden_urls]
    return posts


def _read_all(catalogue: Catalogue) -> list[PostFile]:
    folder = catalogue.desk.content / "posts"
    paths = (path for path in sorted(folder.rglob("*")) if path.suffix.lower() in SUFFIXES and not path.is_dir())
    visible = (path for path in paths if not any(part.startswith(".") for part in path.relative_to(folder).parts))
    files = [read_post(path, catalogue.desk.report.warn) for path in visible]
    taken: dict[str, Path] = {}
    for file in (file for file in files if not file.meta.draft):
        if (first := taken.setdefault(file.url, file.path)) != file.path:
            raise InputError(file.path, None, f"would have the same address as {first}, {file.url}. Give one a `slug`.")
    return files


def _render(file: PostFile, catalogue: Catalogue, renderer: Renderer, urls: dict[Path, str], posts: Posts) -> Post:
    live = LivePost(file, catalogue, renderer, posts.hypotheses)
    if file.meta.tests and not live.unplaced:
        raise UnavailableError("hypothesis tests need the sources")
    text = live.fill(file.body)
    html, dropped = to_html(text + "".join(live.verdict(entry.settings.id) for entry in live.unplaced))
    for tag in dropped:
        catalogue.desk.report.warn(
            located(file.path, line_holding(file, f"<{tag}"), f"<{tag}> is not published. Remove it.")
        )

    def setting(key: str, text: str) -> str:
        return live.fill("\n" * ((line_of(file.text, (key,)) or 1) - 1) + text).strip()

    title = unescape(setting("title", file.meta.title)) if "{{" in file.meta.title else file.meta.title
    summary = opening(
        to_html(setting("summary", file.meta.summary))[0] if file.meta.summary else _without_figures(html)
    )
    html = rewrite_addresses(html, lambda address: _resolve(address, file, catalogue.desk.content, urls, posts.assets))
    for index, figure in enumerate(live.figures):
        html = html.replace(f"<p>{FIGURE_SLOT.format(index)}</p>", figure).replace(FIGURE_SLOT.format(index), figure)
    posts.broken += live.broken
    return Post(file, title, Markup(summary), Markup(html), live.subject)


def _without_figures(html: str) -> str:
    return re.sub(f"<p>({FIGURE_SLOT.format('[0-9]+')}|<img[^>]*>)</p>", "", html)


def _resolve(address: str, file: PostFile, content: Path, urls: dict[Path, str], assets: dict[str, Path]) -> str:
    """A relative address names another post's file, a file to copy, or else a page as seen from this one."""
    parts = urlsplit(address)
    if parts.scheme or not parts.path or address.startswith("/"):
        return address
    named = file.path.parent / unquote(parts.path)
    target, fragment = named.resolve(), f"#{parts.fragment}" if parts.fragment else ""
    if target in urls:
        return quote(urls[target]) + fragment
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
