"""An author's file as text."""

from pathlib import Path

from forecast.author.limits import MAX_BYTES, refuse_large
from forecast.errors import InputError


def read_text(path: Path, limit: int = MAX_BYTES) -> str:
    from bs4.dammit import UnicodeDammit

    refuse_large(path, limit)
    # A byte order mark is tried first, then these in order.
    text = UnicodeDammit(path.read_bytes(), user_encodings=["utf-8", "windows-1252"]).unicode_markup
    if text is None or "\0" in text:
        raise InputError(path, None, "is not a text file. Save it as UTF-8.")
    return text.replace("\r\n", "\n").replace("\r", "\n")
