"""Every post in the content folder: found, read, tested and written, as steps of the build."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

from forecast.errors import InputError, located
from site_src.ledger import Ledger
from site_src.posts.front_matter import Meta, PostFile, read_header, split_post
from site_src.posts.library import Written
from site_src.project import Project
from site_src.urls import page_url, post_url

if TYPE_CHECKING:
    from site_src.hypotheses import Hypothesis

SUFFIXES = (".md", ".markdown")
NOTEBOOKS = (".rmd", ".rmarkdown", ".qmd", ".ipynb")


def read_posts(project: Project, ledger: Ledger) -> None:
    """A post's text and its front matter are separate steps, since the text changes far more often."""
    for folder, url_of in (("pages", page_url), ("posts", post_url)):
        paths = _paths_in(project, folder)
        texts = ledger.run("reading posts", _text, list(map(str, paths)))
        jobs = [(str(path), header) for path, (_, header) in zip(paths, texts, strict=True)]
        taken: dict[str, Path] = {}
        for path, (text, header), (meta, name) in zip(
            paths, texts, ledger.run("reading posts", _header, jobs), strict=True
        ):
            file = project.library.shelves.files[str(path)] = PostFile(
                path, meta, url_of(name), folder == "pages", header, text
            )
            if (project.drafts or not meta.draft) and (first := taken.setdefault(file.url, path)) is not path:
                raise InputError(path, None, f"would have the same address as {first}, {file.url}. Give one a `slug`.")


def write_posts(project: Project, ledger: Ledger) -> None:
    library = project.library
    if library.with_tests():
        [library.shelves.hypotheses] = ledger.run("testing hypotheses", _hypotheses, [None])
    files = sorted(library.wanted, key=lambda file: file.newest_last, reverse=True)
    written = ledger.run("writing posts", _written, [str(file.path) for file in files])
    library.shelves.written = {file.url: (file, post) for file, post in zip(files, written, strict=True) if post}


def _paths_in(project: Project, name: str) -> list[Path]:
    found = []
    for folder, inner, names in os.walk(project.desk.content / name):
        inner[:] = [name for name in inner if not name.startswith(".")]
        wanted = (name for name in names if name.lower().endswith((*SUFFIXES, *NOTEBOOKS)))
        found += [Path(folder, name) for name in wanted if not name.startswith((".", "_index."))]
    found.sort()
    for path in (path for path in found if path.name.lower().endswith(NOTEBOOKS)):
        if not any(path.with_suffix(suffix).exists() for suffix in SUFFIXES):
            problem = f"{path.suffix} files are not run. Render it to Markdown beside this file."
            project.desk.report.warn(located(path, None, problem))
    return [path for path in found if path.name.lower().endswith(SUFFIXES)]


def _text(project: Project, path: str) -> tuple[str, str]:
    project.desk.file(path)
    return split_post(Path(path))


def _header(project: Project, job: tuple[str, str]) -> tuple[Meta, str]:
    return read_header(Path(job[0]), job[1], project.desk.report.warn)


def _hypotheses(project: Project, _: None) -> list["Hypothesis"]:
    from site_src.hypotheses import judge_all

    return judge_all(project.catalogue, project.library.with_tests())


def _written(project: Project, path: str) -> Written | None:
    from site_src.posts.writing import write_post

    return write_post(project, path)
