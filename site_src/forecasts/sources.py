"""The public sources as this machine has them, and what follows from them alone."""

from collections.abc import Callable
from datetime import date
from functools import cached_property
from typing import TYPE_CHECKING, Any

from forecast.elections import Election, president
from forecast.errors import UnavailableError
from forecast.records.forecast import Forecast
from forecast.records.results import Results
from forecast.tables.known import Known
from site_src.cache.workspace import Workspace
from site_src.forecasts import engine
from site_src.project.digests import digest, forecast_code, module_digest
from site_src.project.inventory import Inventory

if TYPE_CHECKING:
    from forecast.data import Data

EMBEDDED_ELECTIONS = [president(2016), president(2020)]


def _as_plain[T](kind: Any, value: T) -> T:
    if kind is None:  # it is plain already
        return value
    adapter = engine.validation.adapter(kind)
    return adapter.validate_json(adapter.dump_json(value))


class Sources:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._in_memory: dict[str, Any] = {}
        self.were_read = False  # by this process, even if they have since been released
        self.inventory = Inventory(workspace.settings, workspace.settings.mirror_folders(workspace.content))
        self.version = workspace.dependencies.watch("sources", lambda: self.inventory.version)
        self._peer_names = workspace.dependencies.watch("peers", lambda: list(self.inventory.peer_files))

    @property
    def is_embedded(self) -> bool:
        return not self.inventory.files

    def note_edition(self) -> None:
        if self.is_embedded:
            self._workspace.report.note(
                "this uses the embedded data alone. Run the `fetch` command for the full sources."
            )

    def suffice_for(self, election: Election) -> bool:
        return election in EMBEDDED_ELECTIONS if self.is_embedded else not self.inventory.lacked_by(election)

    def require(self, election: Election) -> None:
        if not self.suffice_for(election):
            lacked = self.inventory.lacked_by(election)
            raise UnavailableError(f"{election} {self.inventory.asking_for(lacked, 'elections')}")

    @cached_property
    def data(self) -> Data:
        cache, version, self.were_read = self._workspace.cache, self.inventory.version, True
        return engine.data.Data(
            self.inventory.files,
            # A scenario copies every table. No model that reads one of these is run.
            tables={name: engine.shapes.tidy(name) for name in self.inventory.unreadable_tables},
            keep=lambda name, read: cache.keep(digest(forecast_code(), version, "table", name), read),
        )

    def release(self) -> bool:
        """Free the tables, and what was made from them. False if none was read."""
        if self.__dict__.pop("data", None) is None:
            return False
        self._in_memory.clear()
        return True

    def numbers[T](self, what: object, kind: Any, compute: Callable[[], T]) -> T:
        """Work of the `forecast` package, cached as plain Python of this `kind`, so that it loads without NumPy."""
        cache = self._workspace.cache
        key = digest(forecast_code(), module_digest(compute.__module__), self.version(), what)
        cache.used.add(key)
        if key not in self._in_memory:
            self._in_memory[key] = cache.keep(key, lambda: _as_plain(kind, compute()))
        return self._in_memory[key]

    def final_results(self, election: Election) -> Results:
        final = self.numbers(
            ("results", election), Results, lambda: engine.knowledge.final_results(self.data, election)
        )
        if not final and not self.is_embedded and election.is_held and (lost := self.inventory.lost_by(election)):
            asking = self.inventory.asking_for(lost, "elections")
            self._workspace.report.note(f"reading the official results {asking}")
        return final

    def known(self, election: Election) -> Known:
        return self.numbers(("known", election), Known, lambda: engine.knowledge.known_of(self.data, election))

    def series(self, code: str) -> dict[date, float]:
        return self.numbers(
            ("series", code), dict[date, float], lambda: engine.knowledge.published_series(self.data, code)
        )

    def peers(self) -> list[tuple[str, Forecast]]:
        """Published forecasts, each with the name of its source."""

        def compute() -> list[tuple[str, Forecast]]:
            readers = engine.peer_files
            markets = [("market-PA", readers.market_forecast(self.data.published("markets")))] if has_prices else []
            return readers.read_peers(self.inventory.peer_files) + markets

        names, has_prices = self._peer_names(), not self.inventory.lacking("markets")
        return self.numbers(("peers", names), list[tuple[str, Forecast]], compute) if names or has_prices else []
