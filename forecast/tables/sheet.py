"""A table whose headings are understood: its rows, each with its cells by field."""

import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from itertools import filterfalse
from pathlib import Path
from typing import NoReturn

from forecast.errors import InputError
from forecast.tables.account import Account
from forecast.tables.headings import FOOTNOTE
from forecast.tables.lines import clean

BLANKS = frozenset({"", "na", "n/a", "#n/a", "nan", "null", "none", "-", "--", "–", "—", "."})
NO_FIGURES = "with no figures"


class TidyCells(dict[str, str]):
    """What each cell as typed becomes in a row. Most cells repeat, so each spelling is tidied once."""

    def __missing__(self, typed: str) -> str:
        text = clean(typed)
        if "[" in text or "*" in text or not text.isascii():
            text = unicodedata.normalize("NFKC", FOOTNOTE.sub("", text)).strip()
        self[typed] = text = "" if text.casefold() in BLANKS else text
        return text


class Row(dict[str, str]):
    """Cells by field, without footnote marks. One that is blank, or that the file has no column for, is empty."""

    __slots__ = ("line", "sheet", "typed")
    line: int
    sheet: Sheet
    typed: tuple[str, ...]

    def __missing__(self, field: str) -> str:
        return ""

    def as_typed(self, field: str) -> str:
        return clean(dict(zip(self.sheet.headings, self.typed, strict=False)).get(field, ""))

    def fail(self, problem: str) -> NoReturn:
        raise InputError(self.sheet.path, self.line, problem)

    def reject(self, field: str, problem: str) -> NoReturn:
        text = self.as_typed(field)[:60]
        garbled = "" if text.isascii() else " If its letters look garbled, save the file as UTF-8."
        self.fail(f"'{text}' in column '{self.sheet.headings[field]}' {problem}{garbled}")

    def set_aside(self, rule: str, warning: str = "") -> None:
        self.sheet.account.rules.setdefault(self.line, rule)
        if warning:
            self.doubt(rule, warning)

    def doubt(self, kind: str, problem: str) -> None:
        self.sheet.account.doubt(kind, self.line, problem)


@dataclass
class Sheet:
    path: Path
    headings: dict[str, str]  # by field
    places: dict[str, int]  # each field's column
    others: list[str]  # the fields of the columns that `Layout.keeps`
    account: Account
    rows: list[Row]
    titles: list[tuple[int, str]]  # the text above its headings, with each line

    def __contains__(self, field: object) -> bool:
        return field in self.headings

    def texts(self, field: str) -> set[str]:
        """Each different cell of a column."""
        return {row[field] for row in self.rows} if field in self else set()

    def keep(self, test: Callable[[Row], object], rule: str) -> None:
        """Set aside the rows that fail the test."""
        for row in filterfalse(test, self.rows):
            row.set_aside(rule)
        self.drop_set_aside()

    def drop_set_aside(self) -> None:
        rules = self.account.rules
        self.rows = [row for row in self.rows if row.line not in rules]

    def close(self) -> None:
        """Or it and its rows would hold each other in memory until Python looks for cycles."""
        self.rows.clear()

    def derive(self, field: str, source: str, convert: Callable[[str], str] = str) -> None:
        """Fill a field from another one's column."""
        is_new = field not in self
        self.headings[field], self.places[field] = self.headings[source], self.places[source]
        for row in self.rows:
            if is_new:
                row.typed = (*row.typed[: len(self.headings) - 1], row[source])
            row[field] = convert(row[source])

    def explain(self, field: str, meaning: str) -> None:
        if field in self:
            self.account.columns[self.places[field]] = (self.headings[field], meaning)

    def fail(self, problem: str) -> NoReturn:
        raise InputError(self.path, self.account.heading_line, problem)

    def require_equal(self, field: str, rival: str) -> None:
        if row := next((row for row in self.rows if row[field] != row[rival]), None):
            row.fail(disagreement(self.headings[field], self.headings[rival], row[field], row[rival]))


def disagreement(heading: str, rival_heading: str, cell: str, rival_cell: str) -> str:
    return (
        f"columns '{heading}' and '{rival_heading}' mean the same thing but hold '{cell[:40]}' and "
        f"'{rival_cell[:40]}'. Remove or rename one of them."
    )
