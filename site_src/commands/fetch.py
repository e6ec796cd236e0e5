"""`fetch`: download the sources that this site needs and this machine lacks."""

from argparse import Namespace

from forecast.errors import SourceError
from forecast.sources.fetch import fetch, take_stock
from forecast.sources.registry import registry
from forecast.sources.store import downloads_folder
from site_src.project.inventory import needed_sources
from site_src.project.read_settings import read_settings
from site_src.project.report import say


def run(options: Namespace) -> int:
    needed, mirrors = list(registry().values()), []
    if (options.content / "site.toml").is_file():
        settings = read_settings(options.content)
        needed, mirrors = needed_sources(settings), settings.mirror_folders(options.content)
    wanted, problems = take_stock(needed, mirrors)
    lost = fetch(wanted, say)
    if wanted:
        say(f"downloaded {len(wanted) - len(lost)} file(s) to {downloads_folder()}")
    elif not problems:
        say("every source is already here" if needed else "this site shows no election, so it needs no sources")
    if lost:
        problems += [
            f"could not download {len(lost)} file(s):",
            *(f"  {source.path}: {why}" for source, why in lost.items()),
            "The others are kept. Run `fetch` again later, or put a copy in a mirror. "
            "Until then, `build` leaves out what needs the missing ones.",
        ]
    if problems:
        raise SourceError("\n".join(problems))
    return 0
