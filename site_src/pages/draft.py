"""One section of the site, which is one step of a build."""

from typing import Any

from site_src.posts.context import Project

Section = tuple[Any, ...]  # a function that fills a `Draft`, then its other arguments


class Draft:
    """A section's pages, with slots for their charts and addresses that start at the site's root."""

    def __init__(self, project: Project) -> None:
        self.project, self.catalogue, self.library = project, project.catalogue, project.library
        self.pages: dict[str, str] = {}
        self.files: dict[str, bytes] = {}

    def add(self, url: str, template: str, **context: object) -> None:
        self.pages[url] = self.project.renderer.page(template, url, **context)
