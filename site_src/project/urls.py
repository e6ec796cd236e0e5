"""The one place that names addresses. They start at the site's root; `links.py` makes them relative."""

import hashlib
import re
import unicodedata
from urllib.parse import urlsplit

from forecast.elections import Election
from forecast.errors import HindsightError


def slug(text: str) -> str:
    """Accents are dropped from Latin letters and other scripts are kept. Never empty."""
    bare = re.sub(r"(?<=[a-z])[\u0300-\u036f]+|['’]", "", unicodedata.normalize("NFKD", text.lower()))
    words = re.findall(r"[^\W_]+", unicodedata.normalize("NFC", bare))
    return "-".join(words)[:60].strip("-") or hashlib.sha256(text.encode()).hexdigest()[:8]


def election_url(election: Election) -> str:
    return f"/{election.office}/{election.year}/"


def race_url(election: Election, race: str, under: str = "") -> str | None:
    """`under` is a forecast's address, by default the election's own. None in a year without race pages."""
    has_pages = election.year >= election.rules.first_race_pages
    return f"{under or election_url(election)}{race.lower()}/" if has_pages else None


def imported_url(election: Election, name: str) -> str:
    return f"{election_url(election)}by/{name}/"


def scenario_url(election: Election, name: str) -> str:
    return f"{election_url(election)}what-if/{name}/"


def post_url(name: str) -> str:
    return f"/posts/{name}/"


def page_url(name: str) -> str:
    return f"/{name}/"


def output_path(url: str) -> str:
    return url.lstrip("/") + ("index.html" if url.endswith("/") else "")


def model_url(name: str) -> str:
    return f"/models/{name}/"


def tag_url(tag: str) -> str:
    return f"/tags/{slug(tag)}/"


def checked_base_url(url: str) -> str:
    """An absolute address or a bare path, ending in a slash."""
    parts = urlsplit(url)
    absolute = parts.scheme in ("http", "https") and parts.netloc
    if url and (not (absolute or url.startswith("/")) or url.startswith("//") or re.search(r"[\s\"<>?#\\]", url)):
        raise HindsightError(f"'{url}' is not a base URL. Write it like https://example.github.io/forecast/.")
    return url.rstrip("/") + "/"
