"""Number a post's figures, and fill in its cross-references and citations."""

import re
from collections import Counter
from html import escape, unescape
from pathlib import Path
from typing import NamedTuple

lazy from pybtex.database import parse_string
lazy from pybtex.exceptions import PybtexError
lazy from pybtex.richtext import Text

from forecast.errors import InputError, suggest
from forecast.files.text import read_text
from site_src.posts.syntax import REFERENCE, MarkupError
from site_src.project.urls import slug

MAX_BIBLIOGRAPHY_BYTES = 16 << 20
KINDS = {"fig": "Figure", "tbl": "Table"}
LABEL = re.compile(r"(?:fig|tbl)-[\w-]*\w")
_LABELLED_IMAGE = re.compile(rf'<p>(<img src="[^"]*" alt="([^"]*)"[^<]*?>)\{{#({LABEL.pattern})\}}</p>')
_LABELLED_FIGURE = re.compile(rf'(?s)(<figure id="({LABEL.pattern})".*?<strong>)')


class Work(NamedTuple):
    short: str
    html: str


def read_bibliography(path: Path) -> dict[str, Work]:
    def plain(latex: str) -> str:
        return str(Text.from_latex(latex.replace("%", r"\%").replace(r"\\%", r"\%")))

    works = {}
    try:
        for key, entry in parse_string(read_text(path, MAX_BIBLIOGRAPHY_BYTES), "bibtex").entries.items():
            people, field = entry.persons.get("author") or entry.persons.get("editor", []), entry.fields.get
            surnames = [plain(" ".join(person.prelast_names + person.last_names)) for person in people]
            who = f"{surnames[0]} et al." if len(surnames) > 2 else " and ".join(surnames) or plain(field("title", key))
            year = field("year") or field("date", "n.d.")[:4]
            venue = field("journal") or field("booktitle") or field("publisher") or ""
            address = f"https://doi.org/{field('doi')}" if field("doi") else field("url", "")
            title = escape(plain(field("title", "")))
            title = f'<a href="{escape(address)}">{title}</a>' if re.match("https?://", address) else title
            authors = escape("; ".join(plain(str(person)) for person in people))
            parts = (f"{authors} ({escape(year)})", title, venue and f"<em>{escape(plain(venue))}</em>")
            works[key] = Work(f"{who} {year}", ". ".join(filter(None, parts)) + ".")
    except PybtexError as error:
        raise InputError(
            path, getattr(error, "lineno", None), f"this is not valid BibTeX: {error}. Fix the entry."
        ) from None
    return works


def resolve(html: str, works: dict[str, Work]) -> str:
    names: dict[str, str] = {}
    counts: Counter[str] = Counter()
    cited: set[str] = set()

    def number(figure: re.Match[str]) -> str:
        label = figure[2]
        if label in names:
            raise MarkupError(label, f"two figures are labelled '{label}'. Rename one.")
        counts[label[:3]] += 1
        names[label] = f"{KINDS[label[:3]]} {counts[label[:3]]}"
        return f"{figure[1]}{names[label]}. "

    def link(part: str) -> str:
        key, comma, place = part.strip().removeprefix("@").partition(",")
        if key in names:
            return f'<a href="#{key}">{names[key]}</a>'
        if key not in works:
            known = [*names, *works]
            fix = suggest(key, known) if known else "Give a figure that id."
            raise MarkupError(f"@{key}", f"'@{key}' is no figure or work of this post. {fix}")
        cited.add(key)
        return f'<a href="#ref-{slug(key)}">{escape(works[key].short)}</a>{escape(comma + place)}'

    def fill(mark: re.Match[str]) -> str:
        if not works and not LABEL.match(mark[1].lstrip("[@")):
            return mark[1]
        links = "; ".join(map(link, unescape(mark[1]).strip("[]").split(";")))
        return f"({links})" if mark[1].startswith("[") else links

    html = _LABELLED_IMAGE.sub(_captioned, html)
    html = REFERENCE.sub(fill, _LABELLED_FIGURE.sub(number, html))
    entries = "".join(
        f'<li id="ref-{slug(key)}">{works[key].html}</li>' for key in sorted(cited, key=works.__getitem__)
    )
    return html + (f'<h2 id="works-cited">References</h2><ul class="works">{entries}</ul>' if cited else "")


def _captioned(image: re.Match[str]) -> str:
    caption = escape(unescape(image[2]))
    return f'<figure id="{image[3]}"><figcaption><strong>{caption}</strong></figcaption>{image[1]}</figure>'
