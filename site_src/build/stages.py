"""A build, stage by stage. The output is replaced only by the last."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from forecast.errors import HindsightError, located
from site_src.build.assembly import Site
from site_src.build.changes import Summary, last_summary, summarise, what_moved
from site_src.build.inputs import check_inputs
from site_src.build.memory import give_back_memory
from site_src.build.output import MARKER, File, check_target
from site_src.build.posts import read_posts, write_posts
from site_src.build.precompute import precompute_forecasts
from site_src.build.steps import StepRunner
from site_src.build.workers import Workers
from site_src.cache.store import FOLDER
from site_src.posts.context import Project
from site_src.project.digests import PACKAGE
from site_src.project.progress import Stopwatch, progress
from site_src.project.report import Report, say
from site_src.project.urls import output_path


class Request(NamedTuple):
    content: Path
    out: Path
    base_url: str | None
    drafts: bool
    strict: bool
    publish: Callable[[Path, dict[str, File]], None]


def build_site(request: Request, report: Report) -> Summary:
    watch, open_project = Stopwatch(), partial(Project, request.content, request.base_url, request.drafts)
    with progress("reading your files"):
        project = open_project(report)
        mirrors = project.workspace.settings.mirror_folders(request.content)
        check_target(request.out, [request.content, PACKAGE, FOLDER, *mirrors])
        check_inputs(project.catalogue, request.strict)
    with Workers(project, partial(open_project, Report(silent=True))) as workers, StepRunner(project, workers) as steps:
        with watch.stage("reading"):
            read_posts(project, steps)
        with watch.stage("forecasts"):
            precompute_forecasts(project, steps)
            if project.catalogue.sources.were_read:
                project.catalogue.forecaster.training.release()
                workers.stop()  # a process that both forecasts and draws takes twice the memory
                give_back_memory()
        with watch.stage("posts"):
            write_posts(project, steps)
        with watch.stage("pages and charts"):
            site, summary = Site(project, steps), summarise(project, steps)
            site.check_links()
    with watch.stage("output"):
        before = last_summary(request.out, summary)
        _write(request, project, site, summary)
    _tell_changes(project, before, summary)
    say(f"built {len(site.pages)} pages in {request.out} in {watch}")
    return summary


def _write(request: Request, project: Project, site: Site, summary: Summary) -> None:
    if request.strict and (warnings := project.workspace.report.warnings):
        raise HindsightError(f"--strict found {len(warnings)} warning(s), so {request.out} was left as it was.")
    files = {output_path(url): file for url, file in site.files.items()}
    with progress(f"writing {request.out}"):
        request.publish(request.out, {MARKER: File.of(summary.to_json()), ".nojekyll": File.of(b"")} | files)
        project.workspace.cache.prune()


def _tell_changes(project: Project, before: Summary | None, summary: Summary) -> None:
    for file, post in project.library.index.written.values():
        for line, sentence in post.broken:
            problem = f'"{sentence}" no longer holds, and is marked so. Rewrite it.'
            project.workspace.report.warn(located(file.path, line, problem))
    for move in (list(what_moved(before, summary)) or ["no call, score or claim"]) if before else ():
        say(f"moved: {move}")
