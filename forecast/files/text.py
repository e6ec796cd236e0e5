"""An author's file as text."""

from pathlib import Path

lazy from bs4.dammit import UnicodeDammit

from forecast.errors import InputError
from forecast.files.limits import MAX_BYTES, refuse_large

ENCODINGS = ["utf-8", "windows-1252"]  # tried in this order, after the one that a byte order mark names


def read_text(path: Path, limit: int = MAX_BYTES) -> str:
    refuse_large(path, limit)
    decoded = UnicodeDammit(path.read_bytes() or b"\n", user_encodings=ENCODINGS)
    text = decoded.unicode_markup or ""
    if decoded.original_encoding not in (*ENCODINGS, decoded.detector.sniffed_encoding) or "\0" in text:
        raise InputError(path, None, "is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8.")
    return text.replace("\r\n", "\n").replace("\r", "\n")
