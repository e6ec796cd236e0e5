"""The feeds in a content folder, read as the author's own files of each kind are."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path
from typing import NamedTuple

from forecast.data.ledger import Row, dated, read_ledger
from forecast.elections import Election
from forecast.errors import InputError, suggest
from forecast.sources.feeds import FEEDS, POLL_FEEDS
from forecast.sources.series import APPROVAL, FRED_SERIES
from forecast.tables.account import Account
from forecast.tables.approval import read_approval
from forecast.tables.contests import Scope
from forecast.tables.folder import tables_in
from forecast.tables.known import Knowledge
from forecast.tables.polls.reader import read_campaigns
from forecast.tables.series import read_series

PublishedSeries = Callable[[str], Mapping[date, float]]  # by FRED's id


@dataclass
class Fed:
    """Every version of each row. One that was replaced has an `until`."""

    polls: list[Row] = field(default_factory=list)
    approval: list[Row] = field(default_factory=list)
    series: list[Row] = field(default_factory=list)

    def of_kind(self, feed: str) -> list[Row]:
        return self.polls if feed in POLL_FEEDS else self.approval if feed == APPROVAL else self.series

    def with_figures_of(self, day: date) -> Fed:
        """Approval and the economy as they stood on that day."""

        def seen(rows: list[Row]) -> list[Row]:
            known = (row for row in rows if row["known"] <= day)
            return [row | {"until": None} if (row.get("until") or day) > day else row for row in known]

        return Fed(self.polls, seen(self.approval), seen(self.series))


class FeedReader(NamedTuple):
    folder: Path
    elections: list[Election]  # whose polls are wanted
    known: Knowledge
    series: PublishedSeries

    def download_of(self, name: str) -> Path:
        return self.folder / f"{name}.csv"

    def ledger_of(self, name: str) -> Path:
        return self.folder / "seen" / f"{name}.jsonl"

    def read(self, name: str, path: Path) -> tuple[list[Row], Account]:
        """Of a series, only the values that the sources lack."""
        if name == APPROVAL:
            return read_approval(path)
        if office := POLL_FEEDS.get(name):
            years = [election.year for election in self.elections if election.office == office]
            return read_campaigns(path, Scope(office, years, self.known))
        published, series = self.series(name), FRED_SERIES[name]
        values, account = read_series(path, name, published)
        revised = {row["date"] for row in read_ledger(self.ledger_of(name))}
        rows = [
            {"code": name, "date": day, "value": value, "known": series.period_end(day), "is_dated": False}
            for day, value in values
            if value != published.get(day) or day in revised
        ]
        return rows, account

    def versions(self, name: str, path: Path) -> list[Row]:
        return dated(self.read(name, path)[0], read_ledger(self.ledger_of(name)))


def about(row: Row) -> Hashable:
    """What a revision leaves the same: the poll, or the period."""
    if "race" in row:
        return row["poll_id"] or row["poll"], row["office"], row["year"], row["race"]
    return row.get("pollster"), row["date"]


def is_over(row: Row, today: date) -> bool:
    """A feed may drop a finished campaign, or the start of a series, without taking it back."""
    return "race" not in row or Election(row["office"], row["year"]).day < today


def downloads_in(folder: Path) -> dict[str, Path]:
    names, found = {name.lower(): name for name in FEEDS}, {}
    for path in tables_in(folder):
        if not (name := names.get(path.stem.lower())):
            raise InputError(path, None, f"is not named for a feed. {suggest(path.stem, FEEDS)}")
        found[name] = path
    return found
