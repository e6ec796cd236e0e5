"""The author's tables: read once for each version, and hashed by what they can affect."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from datetime import date, timedelta
from functools import cached_property, partial
from typing import TYPE_CHECKING, NamedTuple

from forecast.elections import Election, all_elections
from forecast.elections.offices import OFFICES
from forecast.records.declarations import Declarations
from forecast.records.results import Results
from forecast.tables.known import Known
from site_src.cache.workspace import Workspace
from site_src.forecasts import engine
from site_src.forecasts.sources import Sources
from site_src.project.digests import all_code, digest, fingerprint, folder_digest
from site_src.project.report import Message, messages_of

if TYPE_CHECKING:
    from forecast.data.additions import Additions
    from forecast.data.feeds import Fed, FeedReader

COPY_DAYS = timedelta(14)
DECLARING_FOLDERS = ("candidates", "districts")


class Batch(NamedTuple):
    """The rows that became known on one day."""

    day: date
    office: str  # if they are polls
    is_fed: bool
    reaches: date  # the first day whose view they can change
    digest: str


def learns_from(election: Election, office: str) -> bool:
    """Whether its forecast reads that office's polls and results."""
    return office in election.rules.informed_by or set(OFFICES[office].sources) <= set(election.rules.sources)


class Inputs:
    def __init__(self, workspace: Workspace, sources: Sources) -> None:
        self._workspace, self._sources, self._content = workspace, sources, workspace.content

    @cached_property
    def declared(self) -> Declarations:
        def read() -> tuple[Declarations, list[Message]]:
            declared, accounts = engine.additions.read_declarations(self._content, self._sources.known)
            return declared, messages_of(*accounts)

        has_any = any((self._content / name).is_dir() for name in DECLARING_FOLDERS)
        return self._told(self._kept("declared", read)) if has_any else Declarations()

    @cached_property
    def declared_files(self) -> list[str]:
        return [folder_digest(self._content / name) for name in DECLARING_FOLDERS]

    def known(self, election: Election) -> Known:
        """What the author's other files are read against."""
        return self._sources.known(election).with_declarations(election, self.declared)

    @cached_property
    def results(self) -> dict[Election, Results]:
        def read() -> tuple[dict[Election, Results], list[Message]]:
            results, accounts = engine.additions.read_all_results(self._content, self.known)
            return results, messages_of(*accounts)

        return self._told(self._kept(("results", folder_digest(self._content / "results")), read))

    @cached_property
    def others(self) -> Additions:
        """All but the results and what is declared."""
        return replace(self._told(self._others), fed=self._fed())

    @cached_property
    def feeds(self) -> FeedReader:
        return engine.feeds.FeedReader(self._content / "feeds", self._coming, self.known, self._sources.series)

    @cached_property
    def days(self) -> list[Batch]:
        def read() -> tuple[list[Batch], list[Message]]:
            return _batches(self.others), self._others[1]

        feeds = [folder_digest(self._content / name) for name in ("feeds", "feeds/seen")]
        return self._told(self._kept(("days", self._other_files, feeds, self._coming), read))

    @property
    def unpolled_digest(self) -> str:
        """Of the author's own series."""
        return digest([batch.digest for batch in self.days if not (batch.office or batch.is_fed)])

    def digest_for(self, election: Election, as_of: date | None = None) -> str:
        """Of the `others` and the declarations that its forecast can see."""
        last, declared = election.day if election.is_held else date.max, self.declared
        rows = [
            batch.digest
            for batch in self.days
            if batch.reaches <= (as_of or last) and (not batch.office or learns_from(election, batch.office))
        ]
        kinds = (*declared.candidates.items(), *declared.withdrawals.items(), *declared.districts.items())
        stated = [(one, some) for one, some in kinds if one.year <= election.year and learns_from(election, one.office)]
        censuses = {census: seats for census, seats in declared.censuses.items() if census < election.year}
        # The newest input of any office dates the forecast of an election that is still to come.
        dates = [*(batch.day for batch in self.days), *declared.days]
        return digest(rows, stated, censuses, None if election.is_held or as_of else max(dates, default=None))

    @cached_property
    def _coming(self) -> list[Election]:
        """The elections whose polls the sources lack."""
        return [election for election in all_elections(self.results) if not election.is_held]

    def _fed(self) -> Fed:
        fed, feeds = engine.feeds.Fed(), self.feeds
        for name, path in engine.feeds.downloads_in(feeds.folder).items():
            version = name, fingerprint(path), fingerprint(feeds.ledger_of(name)), self._coming
            fed.of_kind(name).extend(self._kept(version, partial(feeds.versions, name, path)))
        return fed

    @cached_property
    def _others(self) -> tuple[Additions, list[Message]]:
        def read() -> tuple[Additions, list[Message]]:
            additions, accounts = engine.additions.read_polls_and_data(self._content, self.known, self._sources.series)
            return additions, messages_of(*accounts)

        return self._kept(("others", self._other_files), read)

    @cached_property
    def _other_files(self) -> list[str]:
        return [folder_digest(self._content / name) for name in ("polls", "data")]

    def _kept[T](self, what: object, read: Callable[[], T]) -> T:
        return self._workspace.cache.keep(
            digest(all_code(), self._sources.inventory.version, self.declared_files, what), read
        )

    def _told[T](self, kept: tuple[T, list[Message]]) -> T:
        self._workspace.report.tell(*kept[1])
        return kept[0]


def _batches(added: Additions) -> list[Batch]:
    rows: dict[tuple[date, str, bool], list[object]] = defaultdict(list)
    reaches: dict[tuple[date, str, bool], date] = {}
    for poll in added.polls:
        rows[key := (poll["known"], poll["office"], False)].append(digest(poll))
        # It displaces a feed's copy of itself, which may be dated earlier.
        first = poll["date"] - COPY_DAYS if added.fed.polls else poll["known"]
        reaches[key] = min(first, reaches.get(key, first))
    for code, values in added.series.items():
        for day, value in values:
            rows[day, "", False].append((code, value))
    for row in (*added.approval, *added.own):
        rows[row.get("date", row["known"]), "", False].append(row)
    for row in (*added.fed.polls, *added.fed.approval, *added.fed.series):
        # That a row was replaced is news of the day on which it happened.
        version = repr(sorted((row | {"until": None}).items()))
        for day in filter(None, (row["known"], row.get("until"))):
            rows[day, row.get("office", ""), True].append(version)
    return [
        Batch(*key, reaches.get(key, key[0]), digest(key[0], sorted(some, key=str) if key[2] else some))
        for key, some in sorted(rows.items())
    ]
