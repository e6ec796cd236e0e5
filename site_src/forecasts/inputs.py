"""The author's polls, series and results: read once for each version, and hashed by what they can affect."""

from collections import defaultdict
from collections.abc import Callable
from datetime import date
from functools import cached_property
from typing import TYPE_CHECKING, TypeVar

from forecast.elections import Election, all_elections
from forecast.elections.offices import OFFICES
from forecast.records.results import Results
from site_src.cache.workspace import Workspace
from site_src.forecasts import engine
from site_src.forecasts.sources import Sources
from site_src.project.digests import all_code, digest, folder_digest
from site_src.project.report import Message, messages_of

if TYPE_CHECKING:
    from forecast.data.additions import Additions

T = TypeVar("T")


def learns_from(election: Election, office: str) -> bool:
    """Whether its forecast reads that office's polls and results."""
    return set(OFFICES[office].sources) <= set(election.rules.sources)


class Inputs:
    def __init__(self, workspace: Workspace, sources: Sources) -> None:
        self._workspace, self._sources, self._content = workspace, sources, workspace.content

    @cached_property
    def results(self) -> dict[Election, Results]:
        def read() -> tuple[dict[Election, Results], list[Message]]:
            results, accounts = engine.additions.read_all_results(self._content, self._sources.known)
            return results, messages_of(*accounts)

        return self._told(self._kept(("results", folder_digest(self._content / "results")), read))

    @cached_property
    def others(self) -> "Additions":
        """All but the results."""
        return self._told(self._others)

    @cached_property
    def digests(self) -> dict[Election | None, str]:
        """Of the `others` that each election's forecast can see; under None, of all but the polls."""
        return self._told(self._kept(("digests", self._other_files), lambda: (_digests(self.others), self._others[1])))

    @cached_property
    def _others(self) -> tuple["Additions", list[Message]]:
        def read() -> tuple["Additions", list[Message]]:
            additions, accounts = engine.additions.read_polls_and_data(
                self._content, self._sources.known, self._sources.series
            )
            return additions, messages_of(*accounts)

        return self._kept(("others", self._other_files), read)

    @cached_property
    def _other_files(self) -> list[str]:
        return [folder_digest(self._content / name) for name in ("polls", "data")]

    def _kept(self, what: object, read: Callable[[], T]) -> T:
        return self._workspace.cache.keep(digest(all_code(), self._sources.inventory.version, what), read)

    def _told(self, kept: tuple[T, list[Message]]) -> T:
        self._workspace.report.tell(*kept[1])
        return kept[0]


def _digests(added: "Additions") -> dict[Election | None, str]:
    rows: dict[tuple[date, str], list[object]] = defaultdict(list)  # by their first day and, for polls, their office
    for poll in added.polls:
        rows[poll["known"], poll["office"]].append(poll)
    for code, values in added.series.items():
        for day, value in values:
            rows[day, ""].append((code, value))
    for row in (*added.approval, *added.own):
        rows[row.get("date", row["known"]), ""].append(row)
    days = [(day, office, digest(day, some)) for (day, office), some in rows.items()]

    def seen_by(election: Election) -> str:
        # The newest input of all dates the forecast of an election that is still to come.
        last = election.day if election.is_held else date.max
        return digest([rows for day, of, rows in days if day <= last and (not of or learns_from(election, of))])

    unpolled = digest([rows for _, office, rows in days if not office])
    return {None: unpolled, **{election: seen_by(election) for election in all_elections()}}
