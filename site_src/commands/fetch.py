"""`fetch`: download the sources that this machine lacks."""

from argparse import Namespace

from forecast.sources.fetch import download, wanted
from forecast.sources.store import downloads_folder
from site_src.report import say
from site_src.settings import read_settings


def run(options: Namespace) -> int:
    has_site = (options.content / "site.toml").is_file()
    sources = wanted(read_settings(options.content).mirror_folders(options.content) if has_site else [])
    for number, source in enumerate(sources, 1):
        say(f"[{number}/{len(sources)}] {source.path}")
        download(source)
    say(f"downloaded {len(sources)} file(s) to {downloads_folder()}" if sources else "every source is already here")
    return 0
