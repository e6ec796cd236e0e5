"""One post, from its file to HTML."""

import re
from functools import cached_property
from html import unescape
from pathlib import Path
from typing import TYPE_CHECKING

from forecast.errors import HindsightError, InputError, UnavailableError, located
from site_src.checks import line_of
from site_src.digests import all_code, digest
from site_src.links import rewrite_addresses
from site_src.posts.dialects import translate
from site_src.posts.files import line_holding, post_file, resolve_address
from site_src.posts.front_matter import PostFile
from site_src.posts.library import Written
from site_src.posts.markdown import FIGURE_SLOT, contents, opening, to_html
from site_src.posts.references import Work, read_bibliography, resolve
from site_src.posts.syntax import MarkupError
from site_src.project import Project
from site_src.subject import Subject

if TYPE_CHECKING:
    from site_src.posts.live import LivePost

_FIGURE_SLOTS = re.compile("<p>{0}</p>|{0}".format(FIGURE_SLOT.format(r"(\d+)")))


def write_post(project: Project, path: str) -> Written | None:
    """None if it has to be left out."""
    file, _ = project.library.source(path)
    try:
        return _Writer(file, project).write()
    except MarkupError as error:
        raise InputError(file.path, line_holding(file, error.typed), str(error)) from None
    except UnavailableError as error:
        project.catalogue.leave_out(str(file.path), error)
        return None


class _Writer:
    def __init__(self, file: PostFile, project: Project) -> None:
        self.file, self.project = file, project
        self.subject = self._subject()
        self.is_live = False

    def _subject(self) -> Subject | None:
        meta = self.file.meta
        try:
            return self.project.catalogue.named(meta.election, meta.forecast) if meta.election else None
        except (UnavailableError, InputError):
            raise
        except HindsightError as error:
            raise InputError(self.file.path, line_of(self.file.text, ("forecast",)), str(error)) from None

    @cached_property
    def live(self) -> "LivePost":
        """Most posts are plain Markdown, and need none of its imports."""
        from site_src.posts.live import LivePost

        self.is_live = True
        return LivePost(self.file, self.subject, self.project)

    def write(self) -> Written:
        file, meta, assets = self.file, self.file.meta, dict[str, Path]()
        if meta.tests and not self.live.unplaced:
            raise UnavailableError("hypothesis tests need the sources")
        text = self._fill(translate(file, self.project.library))
        if meta.tests:
            text += "".join(self.live.verdict(entry.settings.id) for entry in self.live.unplaced)
        html, dropped = to_html(text)
        for tag in dropped:
            problem = f"<{tag}> is not published. Remove it."
            self.project.desk.report.warn(located(file.path, line_holding(file, f"<{tag}"), problem))

        title = unescape(self._setting("title", meta.title)) if "{{" in meta.title else meta.title
        html = rewrite_addresses(html, lambda address: resolve_address(address, file, self.project, assets))
        if self.is_live:
            figures = dict(enumerate(self.live.figures))
            html = _FIGURE_SLOTS.sub(lambda slot: figures.get(int(slot[1] or slot[2]), ""), html)
        html = resolve(html, self._bibliography())
        summary = opening(
            to_html(self._setting("summary", meta.summary))[0] if meta.summary else _without_figures(html)
        )
        html = (contents(html) if meta.toc else "") + html
        if not self.is_live:
            return Written(title, summary, html, assets, {}, [])
        renderer = self.project.renderer
        return Written(title, summary, renderer.gallery.fill(html), assets, renderer.downloads(html), self.live.broken)

    def _fill(self, text: str) -> str:
        return self.live.fill(text) if "{{" in text or "{%" in text else text

    def _setting(self, key: str, text: str) -> str:
        return self._fill("\n" * ((line_of(self.file.text, (key,)) or 1) - 1) + text).strip()

    def _bibliography(self) -> dict[str, Work]:
        file = self.file
        try:
            path = file.meta.bibliography and post_file(file.meta.bibliography, file.path, self.project.desk)
        except HindsightError as error:
            raise InputError(file.path, line_of(file.text, ("bibliography",)), str(error)) from None
        if not path:
            return {}
        desk = self.project.desk
        return desk.cache.keep_object(
            digest(all_code(), "works", desk.file(str(path))), lambda: read_bibliography(path)
        )


def _without_figures(html: str) -> str:
    return re.sub(r"(?s)<(figure|section)\b.*?</\1>|<p><img[^>]*></p>", "", html)
