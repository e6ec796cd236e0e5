"""The forecasts that a content folder holds or declares, and which is each election's forecast of record."""

from datetime import date
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from forecast.elections import Election
from forecast.elections.places import race_id
from forecast.errors import HindsightError, InputError, UnavailableError, located, suggest
from forecast.models import DEFAULT_MODEL
from forecast.records.forecast import Forecast
from forecast.records.frozen_paths import DRAWS_SUFFIX, frozen_paths
from forecast.scenario import Scenario
from site_src.forecasts import engine
from site_src.forecasts.forecaster import Detail, Forecaster
from site_src.forecasts.imports import Imports, import_name
from site_src.project.digests import all_code, digest
from site_src.project.settings import ScenarioSettings
from site_src.project.urls import slug

if TYPE_CHECKING:
    from forecast.records.frozen import Frozen


class Archive:
    def __init__(self, forecaster: Forecaster) -> None:
        self._forecaster, self._workspace = forecaster, forecaster.workspace
        self.folder = self._workspace.content / "forecasts"
        self.imports = Imports(forecaster, self.folder, self._own_freezes)

    @cached_property
    def version(self) -> str:
        frozen = [*frozen_paths(self.folder), *frozen_paths(self.folder, DRAWS_SUFFIX)]
        paths = sorted({*self.folder.glob("*"), *frozen})
        with self._workspace.dependencies.noting():  # every step rests on it already
            return digest(str(self.folder), [(str(path), self.imports.file(str(path))) for path in paths])

    @cached_property
    def _frozen(self) -> list[Frozen]:
        key = digest(all_code(), "frozen", self.version)
        return self._workspace.cache.keep(key, lambda: engine.frozen.read_history(self.folder))

    def history(self, election: Election) -> list[Frozen]:
        """Every freeze, whoever's it is."""
        return [entry for entry in self._frozen if entry.forecast.election == election]

    def freezes_of(self, forecast: Forecast) -> list[Frozen]:
        """Those of the same model or import."""
        return self._freezes(forecast.election, forecast.model, forecast.origin == "imported")

    def _freezes(self, election: Election, name: str, imported: bool) -> list[Frozen]:
        entries = (entry for entry in self.history(election) if entry.forecast.model == name)
        return [entry for entry in entries if (entry.forecast.origin == "imported") == imported]

    def _own_freezes(self, election: Election) -> list[Forecast]:
        return [entry.forecast for entry in self.history(election) if entry.forecast.origin != "imported"]

    def import_names(self, election: Election) -> list[str]:
        """A frozen import outlasts its file."""
        frozen = (entry.forecast.model for entry in self.history(election) if entry.forecast.origin == "imported")
        return list(dict.fromkeys([*(name for owner, name in self.imports.paths if owner == election), *frozen]))

    def imported(self, election: Election, name: str) -> Forecast:
        """Its freeze of record if it has one, unless its file has a later day and there are no results yet."""
        freezes = self._freezes(election, slug(name), imported=True)
        if not (freezes and (frozen := engine.frozen.of_record(freezes))):
            return self.import_file(election, name)
        if (election, slug(name)) not in self.imports.paths:
            return frozen.forecast
        live, last = self.import_file(election, name), freezes[-1].forecast
        is_newer = live.as_of and last.as_of and live.as_of > last.as_of
        if is_newer and not (election.is_held or self._forecaster.counts.results(election)):
            return live
        if live.races != frozen.forecast.races:
            problem = f"its pages show the freeze in {frozen.path.name}, which differs from this file."
            self._workspace.report.note(located(self.imports.paths[election, slug(name)], None, problem))
        return frozen.forecast

    def import_file(self, election: Election, name: str, until: date | None = None) -> Forecast:
        """As its file stands now."""
        if not (path := self.imports.paths.get((election, slug(name)))):
            names = [each for owner, each in self.imports.paths if owner == election]
            fix = suggest(name, names) if names else f"Add {self.folder / f'{election}.{name}.csv'}."
            raise HindsightError(f"'{name}' is not an imported forecast of {election}. {fix}")
        return self.imports.read(path, election, slug(name), until)

    def read_import(self, path: Path, election: Election) -> Forecast:
        """A file that may be anywhere."""
        is_named = path.name.lower().startswith(f"{election}.") and slug(import_name(path))
        return self.imports.read(path, election, is_named or path.stem)

    @cached_property
    def kept(self) -> set[Election]:
        """Those with a frozen forecast, or with an imported one whose races' worth is known."""
        forecaster, paths = self._forecaster, self.imports.paths
        imported = (one for one, _ in paths if forecaster.knows_seats(one) or forecaster.can_forecast(one))
        return {*imported, *(entry.forecast.election for entry in self._frozen)}

    def of_record(self, election: Election, detail: Detail = "timeline") -> Forecast:
        if frozen := self.frozen_record(election):
            return frozen.forecast
        names, chosen = self.import_names(election), self._workspace.settings.forecast_of_record.get(election)
        if chosen and not self._chosen_model(election):
            return self.imported(election, chosen)
        if names and not chosen and not self._forecaster.can_forecast(election):
            return self.imported(election, names[0])
        return self._forecaster.forecast(election, chosen or DEFAULT_MODEL, detail=detail)

    def frozen_record(self, election: Election) -> Frozen | None:
        """The forecast of record, if that is a model's freeze."""
        if election in self._workspace.settings.forecast_of_record:
            freezes = self._freezes(election, self._chosen_model(election), imported=False)
        else:
            freezes = [entry for entry in self.history(election) if not entry.is_aside]
        return engine.frozen.of_record(freezes) if freezes else None

    def model_of_record(self, election: Election) -> str:
        """Empty if the forecast of record is an import."""
        if election in self._workspace.settings.forecast_of_record:
            return self._chosen_model(election)
        frozen = self.frozen_record(election)
        return frozen.forecast.model if frozen else DEFAULT_MODEL

    def _chosen_model(self, election: Election) -> str:
        """The one that `forecast_of_record` names. An import of the same name comes first."""
        settings = self._workspace.settings
        name = settings.forecast_of_record.get(election, "")
        is_model = name in settings.all_models or self._freezes(election, name, imported=False)
        return name if is_model and slug(name) not in self.import_names(election) else ""

    def scenario(self, settings: ScenarioSettings, beside: Forecast) -> Forecast:
        swapped = None
        if settings.swap:
            known = self._forecaster.inputs.known(settings.election)
            swapped = engine.author_files.swapped_inputs(self._workspace, settings, known)
        scenario = Scenario(
            shift_polls=settings.shift_polls,
            races=tuple(race_id(race) or race for race in settings.races),
            swing={race_id(race) or race: points for race, points in settings.swing.items()},
            without=tuple(settings.without),
            without_pollsters=tuple(settings.without_pollsters),
            swapped=swapped,
        )
        try:
            settings.require_races(self._forecaster.inputs.declared.races(settings.election))
            return self._forecaster.what_if(settings.election, settings.model, settings.as_of or beside.as_of, scenario)
        except UnavailableError:
            raise
        except HindsightError as error:
            raise InputError(
                self._workspace.content / "site.toml", None, f"scenario '{settings.name}': {error}"
            ) from None
