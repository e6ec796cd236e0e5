"""The SHA-256 of a file. It has a module of its own so that a quick rebuild imports nothing else for it."""

import hashlib
from pathlib import Path


def file_checksum(path: str | Path) -> str:
    with open(path, "rb", buffering=0) as file:  # noqa: PTH123 (a build checks thousands of paths that are text)
        whole = hashlib.sha256()
        while part := file.read(1 << 16):
            whole.update(part)
        return whole.hexdigest()
