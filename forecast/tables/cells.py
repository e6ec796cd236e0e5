"""Numbers as people and spreadsheets write them. What is ambiguous is refused, not guessed."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from forecast.elections.places import plain
from forecast.tables.sheet import Row

_GROUPED = re.compile(r"[1-9]\d{0,2}([,.])\d{3}(?:\1\d{3})*")
_DECIMAL = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d\d?)?")
_BESIDE_A_COUNT = re.compile(r" ?(\([\d.,]+ ?%\)|votes?)$")
_LEAD = re.compile(r"([^\W\d][^+\d]*?) ?(?:\+|by ) ?(\d\d?(?:[.,]\d+)?|100|\.\d+) ?(?:%|pts?\.?|points?)?")
TICKS = ("✓", "✔", "✔️", "☑", "✅")


def _bare(text: str) -> str:
    return re.sub(r"[\s'’%*$€£]", "", unicodedata.normalize("NFKC", text)).replace("−", "-").replace("–", "-").lower()


def decimal(text: str) -> float | None:
    """A number too small to need a thousands separator, so that a comma can only be its decimal mark."""
    bare = _bare(text).replace(",", ".")
    return float(bare) if _DECIMAL.fullmatch(bare) else None


@lru_cache(maxsize=16384)
def bounded(text: str) -> float | None:
    """As `decimal`, with `>99%` and `<1%` taken at their bounds."""
    return decimal(text.lstrip("<>≤≥~≈").removesuffix(" in 100"))


def small_number(row: Row, field: str, low: float = 0, high: float = 100) -> float | None:
    if not row[field]:
        return None
    value = bounded(row[field])
    if value is None:
        row.reject(field, "is not a number. Write it like 48.5.")
    if not low <= value <= high:
        row.reject(field, f"is out of range. Give a number from {low:g} to {high:g}.")
    return value


class Lead(NamedTuple):
    leader: str  # a party or a name, as it was typed
    points: float

    def share(self, leader_side: str) -> float:
        """The Democratic share, taking this as a lead in the two-party vote."""
        return 50 + (self.points if leader_side == "dem" else -self.points) / 2


def lead_in(text: str) -> Lead | None:
    """From `D+4`, `Harris +2.5` or `Tie`."""
    if plain(text) in ("even", "tie", "tied"):
        return Lead("dem", 0.0)
    match = _LEAD.fullmatch(text)
    return Lead(match[1], float(match[2].replace(",", "."))) if match else None


def is_grouped(text: str) -> bool:
    return bool(_GROUPED.fullmatch(text))


def are_fractions(cells: Iterable[str], largest: float = 1) -> bool:
    return all("%" not in cell and " in " not in cell and abs(bounded(cell) or 0) <= largest for cell in cells)


def whole_number(text: str) -> int | None:
    """In a count, a comma or a point can only separate thousands."""
    if text.isdecimal():
        return int(text) if len(text) <= 13 else None
    text = _BESIDE_A_COUNT.sub("", text)
    bare = _bare(text)
    whole = bare if _GROUPED.fullmatch(bare) else re.sub(r"[.,]0+$", "", bare)
    if "%" in text:
        return None
    if (_GROUPED.fullmatch(whole) or whole.isdecimal()) and len(whole) <= 13:
        return int(re.sub("[,.]", "", whole))
    # R writes 100000 as 1e+05, and 4.5937E+04 is exact, but 2.47E+06 has lost digits.
    power = re.fullmatch(r"\d(?:\.(\d+))?e\+?0?(\d)", whole)
    is_exact = power and (not power[1] or len(power[1]) >= int(power[2]))
    return round(float(whole)) if is_exact else None


def count(row: Row, field: str) -> int | None:
    if not row[field]:
        return None
    if (value := whole_number(row[field])) is not None:
        return value
    if _bare(row[field]).startswith(("-", "(")):
        row.reject(field, "is negative. A count must be zero or more.")
    row.reject(field, "is not a whole count. Write every digit, and do not mix counts with percentages.")


def flag(row: Row, field: str) -> bool:
    answer = is_yes(row[field])
    return row.reject(field, "is neither true nor false. Write one of the two.") if answer is None else answer


@lru_cache(maxsize=256)
def is_yes(text: str) -> bool | None:
    words = plain(text.removesuffix(".0"))
    if text in TICKS or words in ("true", "t", "yes", "y", "1", "x"):
        return True
    return False if not text or words in ("false", "f", "no", "n", "0") else None


def has_digit(text: str) -> bool:
    return any(map(str.isdigit, text))


def _decimal_marks(rows: list[Row], fields: Iterable[str]) -> set[str]:
    telling = (text for field in fields for row in rows if not is_grouped(text := _bare(row[field])))
    return {match[1] for text in telling if (match := re.search(r"([,.])\d+$", text))}


def measurements(rows: list[Row], field: str, beside: Iterable[str] = ()) -> list[float | None]:
    """A column of numbers of any size. The cells that show their decimal mark decide, here or else `beside` it."""
    texts = [_bare(row[field]) for row in rows]
    marks = _decimal_marks(rows, [field])
    if not marks and any(map(is_grouped, texts)) and len(others := _decimal_marks(rows, beside)) == 1:
        marks = others
    values: list[float | None] = []
    for row, text in zip(rows, texts, strict=True):
        if len(marks) != 1 and "," in text and _GROUPED.fullmatch(text):
            row.reject(field, "may have a decimal comma or a thousands separator. Use a decimal point alone.")
        value = decimal(text.replace("." if marks == {","} else ",", ""))
        if text and (value is None or len(marks) > 1):
            row.reject(field, "is not a number, or the column mixes decimal marks. Write it like 24180.4.")
        values.append(value)
    return values
