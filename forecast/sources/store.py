"""Find the pinned sources on this machine and check that they are the pinned bytes."""

import os
from collections.abc import Sequence
from pathlib import Path

from platformdirs import user_cache_path

from forecast.checksums import file_checksum
from forecast.errors import SourceError
from forecast.sources.registry import Source, registry

Files = dict[str, Path]


def downloads_folder() -> Path:
    return Path(os.environ.get("HINDSIGHT_DOWNLOADS") or user_cache_path("hindsight", appauthor=False))


def is_sound(source: Source, copy: Path) -> bool:
    return not source.sha256 or file_checksum(copy) == source.sha256


def first_copy(source: Source, mirrors: Sequence[Path]) -> Path | None:
    copies = (folder / source.path for folder in (*mirrors, downloads_folder()))
    return next((copy for copy in copies if copy.is_file()), None)


def locate(group: str, mirrors: Sequence[Path]) -> Files:
    """Every file of the group by name, or nothing if the machine has none of them. Part of a group is an error."""
    copies = {source: first_copy(source, mirrors) for source in registry().values() if source.group == group}
    found = {source: copy for source, copy in copies.items() if copy}
    if not found:
        return {}
    problems = [damaged(copy) for source, copy in found.items() if not is_sound(source, copy)]
    if missing := [source.path for source in copies if source not in found]:
        more = f" and {len(missing) - 5} more" if len(missing) > 5 else ""
        problems.append(
            f"missing source: {', '.join(missing[:5])}{more}. Run the `fetch` command, or add it to a mirror."
        )
    if problems:
        raise SourceError("\n".join(problems))
    return {source.name: copy for source, copy in found.items()}


def damaged(copy: Path) -> str:
    return f"{copy} is truncated or altered: its checksum is not the pinned one. Delete it and run the `fetch` command."
