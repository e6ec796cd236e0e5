"""The forecasts that a content folder holds or declares, and which is each election's forecast of record."""

import re
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from forecast.elections import Election
from forecast.elections.electors import APPORTIONED_YEARS
from forecast.elections.places import race_id
from forecast.errors import HindsightError, InputError, UnavailableError, suggest
from forecast.records.forecast import Forecast
from forecast.records.frozen_paths import frozen_paths
from forecast.sources.series import APPROVAL
from forecast.tables.account import Account
from site_src.forecasts.desk import Desk, Detail
from site_src.project.digests import all_code, digest, fingerprint, folder_digest
from site_src.project.report import messages_of
from site_src.project.settings import ScenarioSettings
from site_src.project.urls import slug

if TYPE_CHECKING:
    from forecast.data.additions import Additions
    from forecast.records.frozen import Frozen

T = TypeVar("T")


class Archive:
    """The readers are imported when first needed, which a plain blog never does."""

    def __init__(self, desk: Desk) -> None:
        self.desk = desk
        self.folder = desk.content / "forecasts"
        self._imports: dict[tuple[Election, str], Forecast] = {}

    @cached_property
    def version(self) -> str:
        nested = [path for path in frozen_paths(self.folder) if path.parent != self.folder]
        return digest(folder_digest(self.folder), [(str(path), fingerprint(path)) for path in nested])

    @cached_property
    def _frozen(self) -> list["Frozen"]:
        def read() -> list["Frozen"]:
            from forecast.records.frozen import read_history

            return read_history(self.folder)

        return self.desk.cache.keep_object(digest(all_code(), "frozen", self.version), read)

    def history(self, election: Election) -> list["Frozen"]:
        return [entry for entry in self._frozen if entry.forecast.election == election]

    @cached_property
    def _import_paths(self) -> dict[tuple[Election, str], Path]:
        from forecast.data.additions import election_of, tables_in

        paths: dict[tuple[Election, str], Path] = {}
        for path in tables_in(self.folder, also=(".json",)):
            election, _, name = path.stem.partition(".")
            if not re.search(r"\w", name):
                raise InputError(path, None, f"name an imported forecast <election>.<name>, as in {election}.mine.csv.")
            if (first := paths.setdefault((election_of(path), slug(name)), path)) != path:
                raise InputError(path, None, f"has the same election and name as {first}. Rename one of the two.")
        return paths

    def import_names(self, election: Election) -> list[str]:
        return [name for owner, name in self._import_paths if owner == election]

    def imported(self, election: Election, name: str) -> Forecast:
        if (election, slug(name)) not in self._import_paths:
            names = self.import_names(election)
            fix = suggest(name, names) if names else f"Add {self.folder / f'{election}.{name}.csv'}."
            raise HindsightError(f"'{name}' is not an imported forecast of {election}. {fix}")
        if (key := (election, slug(name))) not in self._imports:
            self._imports[key] = self.read_import(self._import_paths[key], *key)
        return self._imports[key]

    def read_import(self, path: Path, election: Election, name: str) -> Forecast:
        from forecast.tables.forecasts.reader import read_forecast

        desk = self.desk
        return self._told(read_forecast(path, election, name, desk.seats(election), desk.known(election)))

    def _told(self, read: tuple[T, Account]) -> T:
        self.desk.report.tell(*messages_of(read[1]))
        return read[0]

    @cached_property
    def available(self) -> list[Election]:
        """Every election that has a forecast or can be given one."""
        imported = [
            e
            for e, _ in self._import_paths
            if e in self.desk.computable or e.year in APPORTIONED_YEARS or e.is_congress
        ]
        return sorted({*self.desk.computable, *imported, *(entry.forecast.election for entry in self._frozen)})

    def of_record(self, election: Election, detail: Detail = "timeline") -> Forecast:
        from forecast.records.frozen import of_record

        if name := self.desk.settings.forecast_of_record.get(election):
            return self.imported(election, name)
        if frozen := of_record(self.history(election)):
            return frozen.forecast
        if election not in self.desk.computable and (names := self.import_names(election)):
            return self.imported(election, names[0])
        return self.desk.computed(election, detail=detail)

    def scenario(self, settings: ScenarioSettings, beside: Forecast) -> Forecast:
        from forecast.scenario import Scenario

        scenario = Scenario(
            shift_polls=settings.shift_polls,
            races=tuple(race_id(race) or race for race in settings.races),
            swing={race_id(race) or race: points for race, points in settings.swing.items()},
            without=tuple(settings.without),
            without_pollsters=tuple(settings.without_pollsters),
            swapped=self._swapped(settings),
        )
        try:
            return self.desk.what_if(settings.election, settings.model, settings.as_of or beside.as_of, scenario)
        except UnavailableError:
            raise
        except HindsightError as error:
            raise InputError(self.desk.content / "site.toml", None, f"scenario '{settings.name}': {error}") from None

    def _swapped(self, settings: ScenarioSettings) -> "Additions":
        from forecast.data.additions import Additions
        from forecast.tables.approval import read_approval
        from forecast.tables.polls.reader import read_polls
        from forecast.tables.series import read_series

        swapped = Additions()
        for name, relative in settings.swap.items():
            path = self.desk.content / relative
            if not self.desk.file(str(path)) or not path.is_file():
                raise InputError(path, None, f"not found, but scenario '{settings.name}' needs it. Check site.toml.")
            if name == "polls":
                swapped.polls = self._told(read_polls(path, settings.election, self.desk.known(settings.election)))
            elif name == APPROVAL:
                swapped.approval = self._told(read_approval(path))
            else:
                swapped.series[name] = self._told(read_series(path, name))
        return swapped
