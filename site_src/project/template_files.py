"""The templates, read once, so that one saved during a build cannot be cached under another's hash."""

from pathlib import Path

from forecast.files.leftovers import is_leftover
from forecast.files.limits import refuse_large
from site_src.project.digests import PACKAGE

OURS = [PACKAGE / "templates", PACKAGE.parent / "templates"]  # in a wheel, and in a checkout
MAX_TEMPLATE_BYTES = 2 << 20
Templates = dict[str, tuple[str, bytes]]  # by name: the path and the content


def read_templates(content: Path) -> Templates:
    ours = _in(next(folder for folder in OURS if folder.is_dir()))
    return {f"default/{name}": file for name, file in ours.items()} | ours | _in(content / "templates")


def _in(folder: Path) -> Templates:
    files = (path for path in sorted(folder.rglob("*")) if path.is_file())
    paths = [path for path in files if not any(is_leftover(Path(part)) for part in path.relative_to(folder).parts)]
    for path in paths:
        refuse_large(path, MAX_TEMPLATE_BYTES)
    return {path.relative_to(folder).as_posix(): (str(path), path.read_bytes()) for path in paths}
