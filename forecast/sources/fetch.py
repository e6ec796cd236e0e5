"""Download the pinned sources that this machine lacks, carrying on past any that fail."""

import os
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path

import requests

from forecast.sources.download import TRIES, DownloadError, download
from forecast.sources.registry import Source
from forecast.sources.soundness import fault_in
from forecast.sources.store import damage, downloads_folder, first_copy

HOST = "https://raw.githubusercontent.com"
PATIENCE = 3  # once this many files in a row have failed, the trouble is with the host and waiting will not mend it


def take_stock(sources: Iterable[Source], mirrors: Sequence[Path]) -> tuple[list[Source], list[str]]:
    """Those to download, and what is wrong with any mirror, which is not ours to change and would hide a download."""
    wanted, problems = [], []
    for source in sources:
        copy = first_copy(source, mirrors)
        if not copy or (copy == downloads_folder() / source.path and fault_in(source, copy)):
            wanted.append(source)
        elif problem := damage(source, copy):
            problems.append(problem)
    return wanted, problems


def fetch(sources: Sequence[Source], tell: Callable[[str], None]) -> dict[Source, str]:
    """Gives the ones that did not arrive, each with the reason."""
    host = os.environ.get("HINDSIGHT_SOURCE_HOST") or HOST
    lost, failures, refusals = {}, 0, 0
    with requests.Session() as session:
        for number, source in enumerate(sources, 1):
            if refusals == PATIENCE:
                lost[source] = "not tried, because the host is silent or has asked for a pause"
                continue
            tell(f"[{number}/{len(sources)}] {source.path}")
            target, tries = downloads_folder() / source.path, TRIES if failures < PATIENCE else 1
            try:
                download(session, source.url(host), target, partial(fault_in, source), tell, tries)
                failures = refusals = 0
            except DownloadError as error:
                lost[source] = str(error)
                failures, refusals = failures + error.passing, refusals + 1 if error.busy else 0
            except OSError as error:
                lost[source] = f"it could not be saved ({error})"
    return lost
