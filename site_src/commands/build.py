"""`build`: read, forecast, render, check, and only then replace the output."""

import os
import time
from argparse import Namespace
from urllib.parse import unquote, urlsplit

from forecast.elections import all_elections
from forecast.errors import HindsightError, InputError, located, suggest
from site_src.ahead import compute_ahead
from site_src.cache import FOLDER
from site_src.cards import to_png
from site_src.catalogue import Catalogue
from site_src.changes import Summary, last_summary, summarise, what_moved
from site_src.desk import Desk
from site_src.discovery import feed
from site_src.links import broken_links, localise, unlink
from site_src.output import MARKER, check_target, publish
from site_src.pages import Site, make_site
from site_src.posts.collection import Posts, collect_posts, line_holding
from site_src.render import PACKAGE, Renderer
from site_src.report import Report, say
from site_src.settings import checked_base_url
from site_src.urls import election_url, model_url, output_path, scenario_url
from site_src.words import listed

CLAIMS_BROKEN = 3  # the exit status when --strict published the site but a claim no longer holds


def run(options: Namespace) -> int:
    return build(options, Report())


def build(options: Namespace, report: Report) -> int:
    started = time.perf_counter()
    os.environ["TZ"] = "UTC"  # Vega reads a bare date as UTC and prints it in the local zone
    desk = Desk(options.content, report)
    base_url = desk.settings.base_url if options.base_url is None else checked_base_url(options.base_url)
    check_target(options.out, [desk.content, PACKAGE, FOLDER, *desk.mirrors])

    catalogue = Catalogue(desk)
    _check_inputs(catalogue, options.strict)
    compute_ahead(catalogue)
    renderer = Renderer(catalogue, base_url)
    posts = collect_posts(catalogue, renderer, options.drafts)
    site = make_site(catalogue, renderer, posts)
    renderer.gallery.draw_all()
    absent = _absent_urls(catalogue, posts, site)
    site.pages = {url: renderer.gallery.fill(unlink(html, absent)) for url, html in site.pages.items()}
    site.files |= {url: to_png(renderer.gallery.fill(svg), desk.cache) for url, svg in site.cards.items()}
    if renderer.is_public:
        site.files["/feed.xml"] = feed([(post, unlink(post.html, absent)) for post in posts.shown], renderer, base_url)
    _check_links(site, posts)
    if options.strict and report.warnings:
        raise HindsightError(f"--strict found {len(report.warnings)} warning(s), so {options.out} was left as it was.")

    before, summary = last_summary(options.out), summarise(catalogue, posts)
    publish(options.out, _output(site, urlsplit(base_url).path, summary))
    desk.cache.prune()

    for claim in posts.broken:
        report.warn(
            located(claim.path, claim.line, f'"{claim.sentence}" no longer holds, and is marked so. Rewrite it.')
        )
    for line in (list(what_moved(before, summary)) or ["no call, score or claim"]) if before else ():
        say(f"moved: {line}")
    say(f"built {len(site.pages)} pages in {options.out} in {time.perf_counter() - started:.1f} s")
    return CLAIMS_BROKEN if options.strict and posts.broken else 0


def _check_inputs(catalogue: Catalogue, strict: bool) -> None:
    desk = catalogue.desk
    if not catalogue.wanted:
        return
    fetch = "Run the `fetch` command to download them, or list a copy under `mirrors` in site.toml."
    if not desk.files or not desk.peer_files:
        missing = "the published forecasts' files" if desk.files else "the public sources"
        if strict:
            raise HindsightError(f"--strict needs {missing}, and none is on this machine. {fetch}")
        left_out = ["the scores read from published forecasts"]
        if not desk.files:
            left_out[:0] = [
                *(str(election) for election in catalogue.left_out if not election.is_congress),
                *["past elections to Congress"] * any(election.is_congress for election in catalogue.left_out),
                "approval",
                "the economy",
                "demographics",
                "district vote shares",
                "the models that need them",
            ]
        edition = "" if desk.files else ", so this is the embedded edition"
        desk.report.note(f"{missing} are not here{edition}. Left out: {listed(left_out)}. {fetch}")
    if desk.files and catalogue.left_out:
        problem = f"the congressional sources are not here. Left out: {listed(catalogue.left_out)}. {fetch}"
        if strict:
            raise HindsightError(f"--strict failed: {problem}")
        desk.report.note(problem)
    for election in (election for election in desk.additions.results if election not in catalogue.elections):
        desk.report.warn(f"the results of {election} are not shown, because this site has no forecast of it.")


def _absent_urls(catalogue: Catalogue, posts: Posts, site: Site) -> set[str]:
    possible = [
        *map(election_url, all_elections()),
        *(f"{election_url(election)}scorecard/" for election in catalogue.elections),
        *(scenario_url(entry.election, entry.name) for entry in catalogue.desk.settings.scenarios),
        *map(model_url, catalogue.desk.settings.all_models),
        *["/models/", "/hypotheses/", "/method/", "/record/"],
        *posts.hidden_urls,
    ]
    return {url for url in possible if url not in site.pages and not any(page.startswith(url) for page in site.pages)}


def _check_links(site: Site, posts: Posts) -> None:
    files = {post.file.url: post.file for post in (*posts.shown, *posts.standalone)}
    for url, address in broken_links(site.pages, site.files):
        nearest = suggest(unquote(address), [*site.pages, *site.files]) if "#" not in address else ""
        fix = nearest if nearest.startswith("Did") else "Check the address, or add the file or heading."
        problem = f"'{unquote(address)}' leads nowhere. {fix}"
        if url in files:
            typed = address.rstrip("/").rpartition("#" if "#" in address else "/")[2]
            raise InputError(
                files[url].path, line_holding(files[url], address) or line_holding(files[url], typed), problem
            )
        raise HindsightError(f"on the page {url}, {problem}")


def _output(site: Site, base_path: str, summary: Summary) -> dict[str, bytes]:
    pages = {url: localise(html, url, base_path).encode() for url, html in site.pages.items()}
    files = {output_path(url): content for url, content in (pages | site.files).items()}
    return {MARKER: summary.model_dump_json().encode(), ".nojekyll": b""} | files
