"""A content folder with its settings, its cache, and the place where messages go."""

import os
from pathlib import Path

from site_src.cache.dependencies import Dependencies
from site_src.cache.store import Cache
from site_src.project.digests import all_code, digest, fingerprint
from site_src.project.report import Report
from site_src.project.settings import Settings
lazy from site_src.project.read_settings import read_settings


class Workspace:
    def __init__(self, content: Path, report: Report) -> None:
        self.content, self.report, self.cache, self.dependencies = content, report, Cache(), Dependencies()
        version = digest(all_code(), "settings", fingerprint(content / "site.toml"))
        self.settings = self.cache.keep(version, self._read_settings)

        watch = self.dependencies.watch
        self.file = watch("file", fingerprint)
        self.place = watch("place", lambda path: (Path(path).resolve(), Path(path).is_file()))
        self.this_run = watch("run", lambda: os.urandom(16))

    def _read_settings(self) -> Settings:
        return read_settings(self.content)
