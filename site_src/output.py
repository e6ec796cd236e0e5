"""Put a finished site in place of the last one, whole or not at all."""

import os
import shutil
from collections.abc import Iterable
from pathlib import Path

from filelock import FileLock

from forecast.errors import HindsightError
from site_src.cache import FOLDER, digest

MARKER = ".hindsight.json"  # says that we made this folder, and what the last build showed
KEPT = ".git"  # some authors publish by committing the output folder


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


def publish(out: Path, files: dict[str, bytes]) -> None:
    target = out.resolve()
    new, old = (target.with_name(f".{target.name}.hindsight-{stage}") for stage in ("new", "old"))
    FOLDER.mkdir(exist_ok=True)
    with FileLock(FOLDER / f".lock-{digest(target)[:16]}"):
        _finish_swap(target, old)  # of a build that was killed between its renames
        shutil.rmtree(new, ignore_errors=True)
        try:
            for name, content in files.items():
                (new / name).parent.mkdir(parents=True, exist_ok=True)
                (new / name).write_bytes(content)
            if target.exists():
                target.rename(old)
            new.rename(target)
        finally:
            _finish_swap(target, old)
            shutil.rmtree(new, ignore_errors=True)


def _finish_swap(target: Path, old: Path) -> None:
    if not old.exists():
        return
    if not target.exists():
        old.rename(target)
        return
    if os.path.lexists(old / KEPT):
        (old / KEPT).rename(target / KEPT)
    shutil.rmtree(old)
