"""All that the steps of one build work from."""

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from site_src.forecasts.catalogue import Catalogue
from site_src.forecasts.desk import Desk
from site_src.posts.library import Library
from site_src.project.digests import all_code, digest
from site_src.project.report import Report
from site_src.project.template_files import read_templates

if TYPE_CHECKING:
    from site_src.figures.render import Renderer


class Project:
    def __init__(self, content: Path, base_url: str | None, drafts: bool, report: Report) -> None:
        self.desk = Desk(content, report)
        self.base_url = self.desk.settings.base_url if base_url is None else base_url
        self.is_public = self.base_url.startswith("http")
        self.drafts = drafts
        self.catalogue = Catalogue(self.desk)
        self.library = Library(self.catalogue, drafts)
        self.templates = read_templates(content)
        self.has_own_style = (content / "static/custom.css").is_file()

    @cached_property
    def setting(self) -> str:
        """A hash of what every step may read without noting it. When it changes, all of them run again."""
        desk = self.desk
        forecasts = self.catalogue.wanted and (
            desk.sources(),
            self.catalogue.archive.version,
        )
        place = (str(desk.content), str(desk.content.resolve()), self.base_url, self.drafts)
        return digest(all_code(), place, desk.settings, self.templates, self.has_own_style, forecasts)

    @cached_property
    def renderer(self) -> "Renderer":
        from site_src.figures.render import Renderer

        return Renderer(self)

    def forget(self) -> None:
        """Drop what the last step worked out from facts, so that the next one has to ask for them itself."""
        self.catalogue.forget()
        if "renderer" in self.__dict__:
            self.renderer.forget()
