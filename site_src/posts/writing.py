"""One post, from its file to HTML."""

import re
from functools import cached_property
from html import unescape
from itertools import islice
from pathlib import Path

from forecast.errors import HindsightError, InputError, UnavailableError, located
from site_src.figures.lookup import Absent
from site_src.forecasts.shown import ShownForecast
from site_src.posts.code import change_code, line_at
from site_src.posts.context import Project
from site_src.posts.dialects import translate
from site_src.posts.files import line_holding, post_file, resolve_address
from site_src.posts.headings import take_title
from site_src.posts.library import Written
from site_src.posts.links import rewrite_addresses
from site_src.posts.markdown import FIGURE_SLOT, LOST_LINE, contents, made_safe, opening, render, with_linked_headings
from site_src.posts.marks import WITHOUT_SOURCES, claims_shown, marked_in_words, without_claim_slots
from site_src.posts.post_file import PostFile, title_from_name
from site_src.posts.references import Work, read_bibliography, resolve
from site_src.posts.sanitising import removals
from site_src.posts.syntax import MarkupError
from site_src.project.digests import all_code, digest
lazy from site_src.posts.live import LivePost

MOST_REMOVALS_NAMED = 100
_MAY_BE_REMOVED = re.compile(r"<[a-zA-Z]|\]\(<?(?!https?:)[a-zA-Z]+:")
_FIGURE_SLOTS = re.compile("<p>{0}</p>|{0}".format(FIGURE_SLOT.format(r"(\d+)")))


def write_post(project: Project, path: str) -> Written | None:
    """None if its election or its tests need sources that are not here, as the pages of those do."""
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
        self.shown = self._subject()
        self.is_live = False

    def _subject(self) -> ShownForecast | Absent | None:
        meta, catalogue = self.file.meta, self.project.catalogue
        try:
            return catalogue.named(meta.election, meta.forecast) if meta.election else None
        except UnavailableError as error:
            if meta.election in catalogue.left_out:
                raise
            return Absent.because(str(error))
        except InputError:
            raise
        except HindsightError as error:
            raise InputError(self.file.path, self.file.line_of("forecast"), str(error)) from None

    @cached_property
    def live(self) -> LivePost:
        """Most posts are plain Markdown, and need none of its imports."""
        self.is_live = True
        return LivePost(self.file, self.shown, self.project)

    def write(self) -> Written:
        file, meta, assets = self.file, self.file.meta, dict[str, Path]()
        if meta.tests and not self.live.unplaced:
            raise UnavailableError("hypothesis tests need the sources")
        source = translate(file, self.project.library, self.project.workspace.report.warn)
        text = self._fill(source)
        if meta.tests:
            text += "".join(self.live.verdict(entry.settings.id) for entry in self.live.unplaced)
        title = self._fill(self._setting("title", meta.title)).strip()
        title = title if title == meta.title else unescape(title)
        title, html = take_title(self._html(source, text), title)
        title, html = marked_in_words(title) or title_from_name(file.path), with_linked_headings(html)
        html = rewrite_addresses(html, lambda address: resolve_address(address, file, self.project, assets))
        if self.is_live:
            figures = dict(enumerate(self.live.figures))
            html = _FIGURE_SLOTS.sub(lambda slot: figures.get(int(slot[1] or slot[2]), ""), html)
        html = resolve(html, self._bibliography())
        typed = self._setting("summary", meta.summary)
        summary = opening(self._html(typed, self._fill(typed).strip()) if meta.summary else _without_figures(html))
        html = (contents(html) if meta.toc else "") + html
        if not self.is_live:
            return Written(title, summary, html, assets, {}, [])
        self._name_gaps()
        if any(self.live.gaps.is_expected(why) for _, why in self.live.gaps.found):
            html = WITHOUT_SOURCES + html
        # One in a hidden element must not reach the record of the build, which is published.
        broken = [self.live.broken[index] for index in sorted(claims_shown(title, summary, html))]
        title, summary, html = map(without_claim_slots, (title, summary, html))
        renderer = self.project.renderer
        return Written(title, summary, renderer.gallery.fill(html), assets, renderer.downloads(html), broken)

    def _html(self, source: str, filled: str) -> str:
        html, report = render(filled), self.project.workspace.report
        if _MAY_BE_REMOVED.search(source):
            prose = change_code(source, lambda code: re.sub(f"[^\n{LOST_LINE}]", " ", code))
            for position, problem, loses_content in islice(removals(prose, html), MOST_REMOVALS_NAMED):
                tell = report.warn if loses_content else report.note
                tell(located(self.file.path, line_at(prose, position), problem))
        return made_safe(html)

    def _name_gaps(self) -> None:
        report, gaps = self.project.workspace.report, self.live.gaps
        for line, why in sorted(gaps.found):
            if gaps.is_expected(why):
                report.note(located(self.file.path, None, "parts of it need the sources, and are marked as gaps."))
            else:
                problem = f"{why.rstrip('.')}. The gap is marked. Supply what it needs, or reword the post."
                report.warn(located(self.file.path, line, problem))

    def _fill(self, text: str) -> str:
        return self.live.fill(text) if "{{" in text or "{%" in text else text

    def _setting(self, key: str, text: str) -> str:
        """On the line that it has in the file."""
        return "\n" * ((self.file.line_of(key) or 1) - 1) + text if re.search("[{<]", text) else text

    def _bibliography(self) -> dict[str, Work]:
        file, name = self.file, self.file.meta.bibliography
        try:
            path = name and post_file(name, file, self.project, "a bibliography", (".bib", ".bibtex", ".txt"))
        except HindsightError as error:
            raise InputError(file.path, file.line_of("bibliography"), str(error)) from None
        if not path:
            return {}
        workspace = self.project.workspace
        return workspace.cache.keep(
            digest(all_code(), "works", workspace.file(str(path))), lambda: read_bibliography(path)
        )


def _without_figures(html: str) -> str:
    return re.sub(r"(?s)<(figure|section)\b.*?</\1>|<p><img[^>]*></p>", "", html)
