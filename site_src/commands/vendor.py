"""Pack the running Hindsight, so that a site installs the very code that started it, with the libraries pinned."""

import io
import json
import tarfile
from pathlib import Path

from site_src.project.digests import FORECAST_PACKAGE, PACKAGE
from site_src.project.template_files import OURS

# Hindsight is not on PyPI, where a bare name could fetch an unrelated package.
ARCHIVE = "vendor/hindsight.tar.gz"
PROJECT = """\
[project]
name = "hindsight"
version = "0+vendored"
license = "MIT"
requires-python = ">=3.15"
dependencies = {libraries}
scripts.hindsight = "site_src.cli:main"

[build-system]
requires = ["hatchling"]
build-backend = "hatchling.build"

[tool.hatch.build.targets.wheel]
packages = ["forecast", "site_src"]
force-include."hindsight.py" = "hindsight.py"
"""


def pack(target: Path, libraries: Path) -> None:
    folders = {
        "forecast": FORECAST_PACKAGE,
        "site_src": PACKAGE,
        "site_src/templates": next(folder for folder in OURS if folder.is_dir()),
    }
    files = {
        f"{name}/{path.relative_to(folder).as_posix()}": path.read_bytes()
        for name, folder in folders.items()
        for path in sorted(folder.rglob("[!.]*"))
        if path.is_file() and path.parent.name != "__pycache__"
    }
    files["hindsight.py"] = (PACKAGE.parent / "hindsight.py").read_bytes()
    pins = json.dumps(libraries.read_text(encoding="utf-8").splitlines(), indent=4)
    files["pyproject.toml"] = PROJECT.format(libraries=pins).encode()
    target.parent.mkdir(exist_ok=True)
    with tarfile.open(target, "w:gz", compresslevel=6) as archive:
        for name, content in files.items():
            entry = tarfile.TarInfo(f"hindsight/{name}")  # bare, so that it holds nobody's user name
            entry.size = len(content)
            archive.addfile(entry, io.BytesIO(content))
