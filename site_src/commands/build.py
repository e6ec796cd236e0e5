"""`build`: read, forecast, render, check, and only then replace the output."""

import os
from argparse import Namespace
from functools import partial

from forecast.errors import HindsightError, located
from forecast.files.leftovers import unread_folders
from site_src.build.assembly import Site
from site_src.build.changes import last_summary, summarise, what_moved
from site_src.build.output import MARKER, File, check_target, publish
from site_src.build.precompute import precompute_forecasts
from site_src.build.shortfall import tell_shortfall
from site_src.build.steps import StepRunner
from site_src.build.workers import Workers
from site_src.cache.store import FOLDER
from site_src.forecasts.catalogue import Catalogue
from site_src.posts.collection import read_posts, write_posts
from site_src.posts.context import Project
from site_src.project.digests import PACKAGE
from site_src.project.progress import Stopwatch, progress
from site_src.project.report import Report, say
from site_src.project.settings import checked_base_url
from site_src.project.urls import output_path

CLAIMS_BROKEN = 3  # the exit status when --strict published the site but a claim no longer holds


def run(options: Namespace) -> int:
    return build(options, Report())


def build(options: Namespace, report: Report) -> int:
    watch = Stopwatch()
    os.environ["TZ"] = "UTC"  # Vega reads a bare date as UTC and prints it in the local zone
    base_url = None if options.base_url is None else checked_base_url(options.base_url)
    with progress("reading your files"):
        project = Project(options.content, base_url, options.drafts, report)
        check_target(options.out, [options.content, PACKAGE, FOLDER, *project.desk.mirrors])
        _check_inputs(project.catalogue, options.strict)

    for_helper = partial(Project, options.content, base_url, options.drafts, Report(silent=True))
    with Workers(project, for_helper) as workers, StepRunner(project, workers) as steps:
        read_posts(project, steps)
        watch.lap("reading")
        precompute_forecasts(project, steps)
        if project.desk.release_sources():  # a process that both forecasts and draws takes twice the memory
            workers.change_helpers()
        watch.lap("forecasts")
        write_posts(project, steps)
        watch.lap("posts")
        site, summary = Site(project, steps), summarise(project, steps)
        site.check_links()
    watch.lap("pages and charts")
    if options.strict and report.warnings:
        raise HindsightError(f"--strict found {len(report.warnings)} warning(s), so {options.out} was left as it was.")

    before = last_summary(options.out, summary)
    files = {output_path(url): file for url, file in site.files.items()}
    with progress(f"writing {options.out}"):
        publish(options.out, {MARKER: File.of(summary.to_json()), ".nojekyll": File.of(b"")} | files)
        project.desk.cache.prune()
    watch.lap("output")

    for file, post in project.library.index.written.values():
        for line, sentence in post.broken:
            report.warn(located(file.path, line, f'"{sentence}" no longer holds, and is marked so. Rewrite it.'))
    for move in (list(what_moved(before, summary)) or ["no call, score or claim"]) if before else ():
        say(f"moved: {move}")
    say(f"built {len(site.pages)} pages in {options.out} in {watch}")
    return CLAIMS_BROKEN if options.strict and summary.broken_claims else 0


def _check_inputs(catalogue: Catalogue, strict: bool) -> None:
    desk = catalogue.desk
    if not catalogue.wanted:
        return
    tell_shortfall(catalogue, strict)
    for election in (election for election in desk.inputs.results if election not in catalogue.elections):
        desk.report.warn(f"the results of {election} are not shown, because this site has no forecast of it.")
    for folder in unread_folders(desk.content):
        desk.report.note(located(folder, None, "the tables in this folder are not read. Move them up one to use them."))
    # Read now, so that their mistakes are told whether or not a page has to be made again.
    _ = desk.inputs.digests
    for election in catalogue.elections:
        for name in catalogue.archive.import_names(election):
            catalogue.archive.imported(election, name)
