"""Download the pinned sources. Nothing else in Hindsight uses the network."""

import os
from collections.abc import Sequence
from pathlib import Path

from forecast.errors import SourceError
from forecast.sources.registry import Source, registry
from forecast.sources.store import damaged, downloads_folder, first_copy, is_sound

HOST = "https://raw.githubusercontent.com"


def wanted(mirrors: Sequence[Path]) -> list[Source]:
    """The sources with no sound copy on this machine."""
    sources = []
    for source in registry().values():
        copy = first_copy(source, mirrors)
        if copy and is_sound(source, copy):
            continue
        if copy and copy != downloads_folder() / source.path:
            raise SourceError(damaged(copy))  # it would hide the download, and a mirror is not ours to change
        sources.append(source)
    return sources


def download(source: Source) -> None:
    """Pooch writes to a temporary file and moves it into place only once the checksum matches."""
    import pooch

    pooch.get_logger().setLevel("ERROR")
    url = source.url(os.environ.get("HINDSIGHT_SOURCE_HOST") or HOST)
    target = downloads_folder() / source.path
    try:
        pooch.retrieve(url, f"sha256:{source.sha256}" if source.sha256 else None, fname=target.name, path=target.parent)
    except ValueError:
        raise SourceError(
            f"{url} arrived with the wrong checksum, so {source.path} was not kept. Run `fetch` again; "
            "if it persists, put a copy of the pinned file in a mirror."
        ) from None
    except OSError as error:
        raise SourceError(
            f"could not download {source.path} ({error}). Check the connection and run `fetch` again: "
            "the files that arrived are kept."
        ) from None
