"""What an author's analysis returned, as a sentence or a claim may use it."""

from collections.abc import Iterator, Mapping
from datetime import date
from typing import Any

from jinja2 import StrictUndefined

from forecast.elections.places import race_id, race_name
from forecast.errors import HindsightError, UnavailableError, suggest
from site_src.figures.lookup import Absent
from site_src.figures.precision import column_places, readable
from site_src.posts.gaps import present
from site_src.posts.own_rows import OwnRows
from site_src.posts.returned import Fit, Frame, Returned
from site_src.project.words import Number, Race, Races, fixed, long_date

SMALLEST_P = 0.001
_CODES = ("year", "fips", "code", "id")  # in a column's name: its whole numbers are not amounts


class Pending(Absent):
    """Absent, and so is every part of it, so that a figure of one part can keep its place."""

    __slots__ = ()

    def __getattr__(self, name: str) -> Pending:
        if name.startswith(("_", "jinja_")):
            raise AttributeError(name)
        return self

    def __getitem__(self, key: object) -> Pending:  # type: ignore[override]
        return self


def live(value: Returned, what: str) -> Any:
    """`what` names it in a message."""
    if value is None:
        return Pending.because(f"{what} has no value")
    if isinstance(value, Fit):
        return Regression(value, what)
    if isinstance(value, Frame):
        return Series(value, what) if value.is_series else Rows(value, what)
    if isinstance(value, dict):
        return Named(value, what)
    if isinstance(value, list):
        return [live(item, what) for item in value]
    if isinstance(value, date):
        return _Day(value.year, value.month, value.day)
    return readable(value) if type(value) is float else value


def p_value(chance: float) -> Number:
    return Number(chance, f"<{SMALLEST_P}") if chance < SMALLEST_P else fixed(chance, 3 if chance < 0.1 else 2)


class _Day(date):
    def __str__(self) -> str:
        return long_date(self)


class Named:
    """A dict. A dot or brackets give one of its values."""

    def __init__(self, parts: Mapping[Any, Returned], what: str) -> None:
        self._parts, self._what = parts, what

    def __getattr__(self, name: str) -> Any:
        if name.startswith(("_", "jinja_")):
            raise AttributeError(name)
        listings = {"keys": self._labels, "values": self._values, "items": self._items}
        return listings[name] if name in listings and name not in self._parts else self[name]

    def __getitem__(self, key: Any) -> Any:
        if key in self._parts:
            return live(self._parts[key], f"'{key}' of {self._what}")
        return StrictUndefined(f"{self._what} has no '{key}'. {suggest(str(key), map(str, self._parts))}")

    def _labels(self) -> list[Any]:
        return list(self._parts)

    def _values(self) -> list[Any]:
        return [self[key] for key in self._parts]

    def _items(self) -> list[tuple[Any, Any]]:
        return list(zip(self._labels(), self._values(), strict=True))

    def __iter__(self) -> Iterator[Any]:
        return iter(self._parts)

    def __len__(self) -> int:
        return len(self._parts)

    def __str__(self) -> str:
        fix = suggest("", map(str, self._parts))
        raise HindsightError(f"say which part of {self._what} to show, after a dot, or give it to table(...). {fix}")


class Regression(Named):
    def __init__(self, fit: Fit, what: str) -> None:
        by_term = {name: _series(name, "term", own) for name, own in fit.by_term.items()}
        by_term["pvalues"] = _series(
            "pvalues", "term", {t: None if p is None else p_value(p) for t, p in fit.by_term["pvalues"].items()}
        )
        super().__init__(by_term | fit.overall, what)
        self._fit = fit


def _series(name: str, index: str, values: Mapping[Any, Any]) -> Frame:
    return Frame([index, name], [list(pair) for pair in values.items()], list(values), is_series=True)


def _as_races(heading: str, cells: list[Any]) -> list[Any]:
    """A column named `race` prints as the races' names."""
    is_races = heading == "race" and all(isinstance(cell, str) and race_id(cell) == "".join(cell) for cell in cells)
    return Races(cells) if is_races else cells


class Rows(Named):
    """A DataFrame. A name gives a column or a row, a number counts rows, and a loop goes over them."""

    def __init__(self, frame: Frame, what: str) -> None:
        self._frame, self._what = frame, what
        self._columns = {
            heading: _as_races(heading, [row[place] for row in frame.rows])
            for place, heading in enumerate(frame.headings)
        }
        self._parts = {label: place for place, label in reversed(list(enumerate(frame.labels)))}

    def __getitem__(self, key: Any) -> Any:
        frame = self._frame
        if isinstance(key, slice):
            return type(self)(frame._replace(rows=frame.rows[key], labels=frame.labels[key]), self._what)
        if isinstance(key, int) and (-len(self) <= key < len(self)) and not self._is_labelled_by_number():
            return self._at(key)
        if key in self._columns and not frame.is_series:
            pairs = [[label, cell] for label, cell in zip(frame.labels, self._columns[key], strict=True)]
            index = frame.headings[0] if frame.headings[0] != key else ""
            return Series(frame._replace(headings=[index, key], rows=pairs, is_series=True), self._what)
        for label in (key, race_id("".join(key)) if isinstance(key, str) else None):
            if label is not None and label in self._parts:
                return self._at(self._parts[label])
        if key == "index":
            return self._labels()
        # The next count may add the row.
        names = [*([] if frame.is_series else frame.headings), *map(str, frame.labels)]
        fix = suggest(str(key), names)
        return Pending.because(f"{self._what} has no '{key}'. {fix if fix.startswith('Did') else ''}".strip())

    def _is_labelled_by_number(self) -> bool:
        """As by year. The row numbers that pandas gives are not labels."""
        frame = self._frame
        return frame.is_index_named and all(type(label) is int for label in frame.labels)

    def _at(self, place: int) -> Any:
        return Named({heading: cells[place] for heading, cells in self._columns.items()}, f"a row of {self._what}")

    def _labels(self) -> list[Any]:
        return _as_races(self._frame.headings[0], self._frame.labels) if self._frame.headings else []

    def _values(self) -> list[Any]:
        return [self._at(place) for place in range(len(self))]

    def __iter__(self) -> Iterator[Any]:
        return iter(self._values())

    def __len__(self) -> int:
        return len(self._frame.rows)

    def __contains__(self, label: object) -> bool:
        return label in self._parts or (isinstance(label, str) and race_id("".join(label)) in self._parts)

    def __str__(self) -> str:
        raise HindsightError(f"{self._what} is a table. Show it with table(...), or name one of its rows or columns.")


class Series(Rows):
    def _at(self, place: int) -> Any:
        label = self._frame.labels[place]
        return live(self._columns[self._frame.headings[-1]][place], f"'{label}' of {self._what}")


def regressions(value: object) -> dict[str, Fit]:
    """By the headings of their columns. Empty unless it is a fitted model, or a list or dict of them."""
    if isinstance(value, Regression):
        return {"": value._fit}
    if isinstance(value, list | tuple):
        value = {f"({number})": one for number, one in enumerate(value, 1)}
    elif type(value) is Named:
        value = dict(value._items())
    if isinstance(value, dict) and all(isinstance(present(one), Regression) for one in value.values()):
        return {str(name): one._fit for name, one in value.items()}
    return {}


def rows_of(value: object) -> OwnRows:
    """For a table, a chart or a map."""
    if isinstance(value, list) and value and all(type(row) is Named for row in value):
        headings = list({name: None for row in value for name in row._parts})
        frame = Frame(list(map(str, headings)), [[row._parts.get(name) for name in headings] for row in value], [])
    elif type(value) is Named:
        frame = _series("value", "", value._parts)
    elif isinstance(value, Rows):
        frame = value._frame
    else:
        raise HindsightError("the data must be a file, a forecast's table, or a table that an analysis returned.")
    if not frame.rows:
        raise UnavailableError("this needs a row, and the analysis returned none")
    if any(isinstance(cell, list | dict | tuple) for row in frame.rows for cell in row):
        raise HindsightError("each cell of a table must be one number or text. Say which part to show, after a dot.")
    columns = [_shown(heading, [row[place] for row in frame.rows]) for place, heading in enumerate(frame.headings)]
    records = [dict(zip(frame.headings, map(_plain, row), strict=True)) for row in frame.rows]
    return OwnRows([frame.headings, *map(list, zip(*columns, strict=True))], records)


def _plain(cell: object) -> object:
    return cell.isoformat() if isinstance(cell, date) else cell.id if isinstance(cell, Race) else cell


def _shown(heading: str, cells: list[Any]) -> list[str]:
    if isinstance(races := _as_races(heading, cells), Races):
        return [race_name(race.id) for race in races]
    places = column_places(cell for cell in cells if isinstance(cell, float))
    is_code = not places and any(word in _CODES for word in heading.lower().replace("_", " ").split())

    def text(cell: Any) -> str:
        if isinstance(cell, bool):
            return "Yes" if cell else "No"
        if type(cell) in (int, float):
            return f"{cell:.0f}" if is_code else str(fixed(cell, places if type(cell) is float else 0))
        return "" if cell is None else long_date(cell) if isinstance(cell, date) else str(cell)

    return list(map(text, cells))
