"""Find the pinned sources on this machine."""

import os
from collections import UserDict
from collections.abc import Mapping, Sequence
from pathlib import Path

from platformdirs import user_cache_path

from forecast.errors import SourceError, UnavailableError
from forecast.sources.registry import Source, registry
from forecast.sources.soundness import fault_in

Files = Mapping[str, Path]


class MissingSourceError(UnavailableError):
    """A reader asked for a source that is not on this machine."""


class Found(UserDict[str, Path]):
    """Sources by name. Asking for a missing one is an error, so nothing is ever worked out from part of its data."""

    def __missing__(self, name: str) -> Path:
        raise MissingSourceError(f"{registry()[name].path} is missing. Run the `fetch` command to download it.")


def downloads_folder() -> Path:
    return Path(os.environ.get("HINDSIGHT_DOWNLOADS") or user_cache_path("hindsight", appauthor=False))


def first_copy(source: Source, mirrors: Sequence[Path]) -> Path | None:
    copies = (folder / source.path for folder in (*mirrors, downloads_folder()))
    return next((copy for copy in copies if copy.is_file()), None)


def locate(group: str, mirrors: Sequence[Path]) -> Found:
    """The files of the group that this machine has. A damaged one is an error."""
    copies = {source: first_copy(source, mirrors) for source in registry().values() if source.group == group}
    found = {source: copy for source, copy in copies.items() if copy}
    if problems := [problem for source, copy in found.items() if (problem := damage(source, copy))]:
        raise SourceError("\n".join(problems))
    return Found({source.name: copy for source, copy in found.items()})


def damage(source: Source, copy: Path) -> str:
    """What to tell the author about this copy; nothing if it is sound."""
    fault = fault_in(source, copy)
    return fault and f"{copy} is truncated or altered: {fault}. Delete it and run the `fetch` command."
