"""Put a finished site in place of the last one, whole or not at all."""

import errno
import os
import shutil
import stat
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock
lazy from tenacity import Retrying, retry_if_exception, stop_after_attempt, wait_exponential

from forecast.errors import HindsightError
from forecast.files.checksums import file_checksum
from site_src.cache.store import FOLDER
from site_src.project.digests import checksum, digest

MARKER = ".hindsight.json"  # says that we made this folder, and what the last build showed
KEPT = ".git"  # some authors publish by committing the output folder
LOCKED_TRIES = 12  # which take about eight seconds


class File(NamedTuple):
    checksum: str
    content: Callable[[], bytes]  # not called if the last site has this very file

    @classmethod
    def of(cls, content: bytes) -> File:
        return cls(checksum(content), lambda: content)


def check_target(out: Path, protected: Iterable[Path]) -> None:
    """Refuse any folder whose replacement could lose something."""
    target = out.resolve()
    for folder in (path.resolve() for path in protected):
        if folder.is_relative_to(target) or target.is_relative_to(folder):
            raise HindsightError(f"the output folder {out} overlaps {folder}. Choose another with --out.")
    if Path.cwd().is_relative_to(target):
        raise HindsightError(f"the output folder '{out}' holds the working directory. Choose another with --out.")
    foreign = target.is_file() or any(path.name != KEPT for path in target.glob("*"))
    if foreign and not (target / MARKER).is_file():
        raise HindsightError(f"{out} holds files that Hindsight did not make. Choose a new or empty folder with --out.")


def publish(out: Path, files: dict[str, File]) -> None:
    target = out.resolve()
    new, old = (target.with_name(f".{target.name}.hindsight-{stage}") for stage in ("new", "old"))
    FOLDER.mkdir(exist_ok=True)
    with FileLock(FOLDER / f".lock-{digest(target)[:16]}"):
        _finish_swap(target, old)  # of a build that was killed between its renames
        _remove(old)
        _remove(new)
        try:
            _fill(new, files, target)
            if target.exists():
                _patiently(target.rename, old)
            _patiently(new.rename, target)
        finally:
            _finish_swap(target, old)
            with suppress(OSError):  # a whole site is in place, and the next build clears these
                _remove(old)
                _remove(new)


def _fill(folder: Path, files: dict[str, File], last: Path) -> None:
    folder.mkdir(parents=True)
    for inner in sorted({name[:end] for name in files for end, letter in enumerate(name) if letter == "/"}):
        (folder / inner).mkdir(exist_ok=True)
    for name, file in files.items():
        if not _reused(f"{last}/{name}", f"{folder}/{name}", file):
            (folder / name).unlink(missing_ok=True)  # where letter case is ignored, it may be linked to the last site
            (folder / name).write_bytes(file.content())


def _reused(old: str, new: str, file: File) -> bool:
    """An unchanged file is linked, which is quicker than writing it and keeps its date."""
    try:
        if unchanged := stat.S_ISREG(os.lstat(old).st_mode) and file_checksum(old) == file.checksum:
            os.link(old, new)
    except OSError:
        return False
    return unchanged


def _finish_swap(target: Path, old: Path) -> None:
    if not old.exists():
        return
    if not target.exists():
        _patiently(old.rename, target)
    elif os.path.lexists(old / KEPT):
        _patiently((old / KEPT).rename, target / KEPT)


def _remove(folder: Path) -> None:
    if folder.exists():
        _patiently(shutil.rmtree, folder)


def _patiently(change: Callable[[Path], object], path: Path) -> None:
    """Windows will not move or delete a folder while an indexer, a virus scanner or a browser has a file in it open."""
    try:
        change(path)
    except OSError:
        Retrying(
            retry=retry_if_exception(_is_lock),
            stop=stop_after_attempt(LOCKED_TRIES),
            wait=wait_exponential(multiplier=0.05, max=1),
            reraise=True,
        )(change, path)


def _is_lock(error: BaseException) -> bool:
    return isinstance(error, PermissionError) or getattr(error, "errno", None) in (errno.EBUSY, errno.ENOTEMPTY)
