"""All that the steps of one build work from."""

from functools import cached_property
from pathlib import Path

from site_src.cache.workspace import Workspace
from site_src.forecasts.catalogue import Catalogue
from site_src.posts.library import Library
from site_src.project.digests import all_code, digest
from site_src.project.report import Report
from site_src.project.template_files import read_templates
lazy from site_src.figures.render import Renderer


class Project:
    def __init__(self, content: Path, base_url: str | None, drafts: bool, report: Report) -> None:
        self.workspace = Workspace(content, report)
        self.base_url = self.workspace.settings.base_url if base_url is None else base_url
        self.is_public = self.base_url.startswith("http")
        self.drafts = drafts
        self.catalogue = Catalogue(self.workspace)
        self.library = Library(self.catalogue, drafts)
        self.templates = read_templates(content)
        self.has_own_style = (content / "static/custom.css").is_file()

    @cached_property
    def setting(self) -> str:
        """A hash of what every step may read without noting it. When it changes, all of them run again."""
        forecasts = self.catalogue.wanted and (
            self.catalogue.sources.version(),
            self.catalogue.archive.version,
            self.catalogue.elections,
            self.catalogue.forecaster.inputs.declared,
        )
        content = self.workspace.content
        place = (str(content), str(content.resolve()), self.base_url, self.drafts)
        return digest(all_code(), place, self.workspace.settings, self.templates, self.has_own_style, forecasts)

    @cached_property
    def renderer(self) -> Renderer:
        library = self.library
        on_use = {
            "posts": library.posts,
            "standalone": lambda: library.posts(standalone=True),
            "has_hypotheses": library.has_hypotheses,
        }
        names = {"base_url": self.base_url, "is_public": self.is_public, "has_own_style": self.has_own_style}
        return Renderer(self.catalogue, self.templates, names | {"posts_about": library.posts_about}, on_use)

    def forget(self) -> None:
        """Drop what the last step worked out from what it read, so that the next one has to read that itself."""
        self.catalogue.forget()
        if "renderer" in self.__dict__:
            self.renderer.forget()
