"""An author's file as text."""

from pathlib import Path

from forecast.author.limits import MAX_BYTES, refuse_large
from forecast.errors import InputError


def read_text(path: Path, limit: int = MAX_BYTES) -> str:
    from charset_normalizer import from_path

    refuse_large(path, limit)
    match = from_path(path, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1.0).best()
    if match is None:
        raise InputError(path, None, "is not a text file. Save it as UTF-8.")
    return str(match).replace("\r\n", "\n").replace("\r", "\n")
