"""Every post in the content folder: found, read, tested and written, as steps of the build."""

import os
from dataclasses import replace
from datetime import datetime
from pathlib import Path

from forecast.errors import InputError, located
from forecast.files.leftovers import is_leftover
from site_src.build.steps import StepRunner
from site_src.posts.context import Project
from site_src.posts.dates import now
from site_src.posts.drafts import is_draft_path
from site_src.posts.header import setting_line, split_post
from site_src.posts.hypotheses import Hypothesis, judge_all
from site_src.posts.library import Written
from site_src.posts.post_file import Header, PostFile
from site_src.project.urls import page_url, post_url
lazy from site_src.posts.front_matter import read_header
lazy from site_src.posts.writing import write_post

SUFFIXES = (".md", ".markdown")
SECTION = "_index"  # Hugo's settings for a folder
NOTEBOOKS = (".rmd", ".rmarkdown", ".qmd", ".ipynb")


def read_posts(project: Project, steps: StepRunner) -> None:
    """A post's text and its front matter are separate steps, since the text changes far more often."""
    index, time = project.library.index, now()
    for folder, url_of in (("pages", page_url), ("posts", post_url)):
        top, paths = project.workspace.content / folder, _paths_in(project, folder)
        texts = steps.run("reading posts", _text, list(map(str, paths)))
        jobs = [(str(path), header) for path, (_, header) in zip(paths, texts, strict=True)]
        headers = dict(zip(paths, steps.run("reading posts", _header, jobs), strict=True))
        covers = {path.parent: path for path, one in headers.items() if _hides_folder(path, top, one, time)}
        index.draft_folders |= {folder.resolve() for folder in covers}
        taken: dict[str, Path] = {}
        for (path, read), (text, header) in zip(headers.items(), texts, strict=True):
            if path.stem == SECTION:
                continue
            meta = replace(read.meta, draft=_is_draft(project, path, header, read, covers, time))
            file = index.files[str(path)] = PostFile(path, meta, url_of(read.name), folder == "pages", header, text)
            if meta.draft:
                index.draft_folders.add(path.resolve().with_name(f"{path.stem}_files"))  # where knitr puts plots
            if (project.drafts or not meta.draft) and (first := taken.setdefault(file.url, path)) is not path:
                raise InputError(path, None, f"would have the same address as {first}, {file.url}. Give one a `slug`.")


def _hides_folder(path: Path, top: Path, read: Header, time: datetime) -> bool:
    """A bundle goes with its `index.md`. So does a section with its `_index.md`, but never the top one unasked."""
    if path.stem == SECTION:
        return "cascade" in (keys := read.visibility.hidden_by) or ("draft" in keys and path.parent != top)
    return path.stem == "index" and path.parent != top and bool(read.visibility.held_back(time))


def _is_draft(
    project: Project, path: Path, header: str, read: Header, covers: dict[Path, Path], time: datetime
) -> bool:
    """Says why, unless the author has used the word."""
    held_back = read.visibility.held_back(time)
    if is_draft_path(path.relative_to(project.workspace.content)) or "draft" in read.visibility.hidden_by:
        return True
    if held_back:
        line, why = setting_line(header, held_back[0]), held_back[1]
    elif path.name.startswith("_"):
        line, why = None, "its name starts with an underscore"
    elif cover := next((index for folder, index in covers.items() if path.is_relative_to(folder)), None):
        line, why = None, f"{cover} is a draft"
    else:
        return False
    if not project.drafts:
        project.workspace.report.note(
            located(path, line, f"the post is left out, because {why}. `--drafts` builds it.")
        )
    return True


def write_posts(project: Project, steps: StepRunner) -> None:
    library = project.library
    if library.with_tests():
        [library.index.hypotheses] = steps.run("testing hypotheses", _hypotheses, [None])
    files = sorted(library.wanted, key=lambda file: file.newest_last, reverse=True)
    written = steps.run("writing posts", _written, [str(file.path) for file in files])
    library.index.written = {file.url: (file, post) for file, post in zip(files, written, strict=True) if post}


def _paths_in(project: Project, name: str) -> list[Path]:
    found = []
    for folder, inner, names in os.walk(project.workspace.content / name):
        inner[:] = [name for name in inner if not is_leftover(Path(name))]
        wanted = (name for name in names if name.lower().endswith((*SUFFIXES, *NOTEBOOKS)))
        found += [Path(folder, name) for name in wanted if not is_leftover(Path(name))]
    found.sort()
    for path in (path for path in found if path.name.lower().endswith(NOTEBOOKS)):
        if not any(path.with_suffix(suffix).exists() for suffix in SUFFIXES):
            problem = f"{path.suffix} files are not run. Render it to Markdown beside this file."
            project.workspace.report.warn(located(path, None, problem))
    posts = (path for path in found if path.name.lower().endswith(SUFFIXES))
    return [path for path in posts if path.stem == SECTION or not path.name.startswith(f"{SECTION}.")]


def _text(project: Project, path: str) -> tuple[str, str]:
    project.workspace.file(path)
    return split_post(Path(path))


def _header(project: Project, job: tuple[str, str]) -> Header:
    return read_header(Path(job[0]), job[1], project.workspace.report.warn)


def _hypotheses(project: Project, _: None) -> list[Hypothesis]:
    return judge_all(project.catalogue, project.library.with_tests())


def _written(project: Project, path: str) -> Written | None:
    return write_post(project, path)
