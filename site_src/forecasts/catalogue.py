"""Which forecasts this site shows, and what it has to leave out."""

from datetime import date
from functools import cached_property

from forecast.elections import Election
from forecast.elections.offices import OFFICES
from forecast.elections.places import NATION
from forecast.errors import HindsightError, UnavailableError, suggest
from forecast.records.forecast import Forecast
from forecast.scoring import Scorecard
from site_src.cache.workspace import Workspace
from site_src.forecasts.archive import Archive
from site_src.forecasts.comparison import ModelComparison
from site_src.forecasts.forecaster import Forecaster
from site_src.forecasts.history import History
from site_src.forecasts.shown import LiveForecast, ShownForecast
from site_src.forecasts.track_record import TrackRecord, Year
from site_src.project.urls import election_url, imported_url, race_url, scenario_url, slug

FROZEN = "frozen/"


class Catalogue:
    def __init__(self, workspace: Workspace) -> None:
        self.workspace, self.forecaster = workspace, Forecaster(workspace)
        self.sources, self.counts = self.forecaster.sources, self.forecaster.counts
        self.archive, self.history = Archive(self.forecaster), History(workspace)
        self._shown: dict[tuple[Election, str, str], ShownForecast] = {}
        self._track_records: dict[str, TrackRecord] = {}
        watch = workspace.dependencies.watch
        self.is_scored, self.is_live = watch("scored", self._is_scored), watch("live", self._is_live)
        self.places, self.leading = watch("places", self._places), watch("leading", self._leading)
        self.lacks_sources = watch("lacks sources", lambda: not all(map(self.sources.suffice_for, self.left_out)))
        self._wanted = watch("wanted", self._list_wanted)
        self._backtested = watch("backtested", lambda: [office for office in self.offices if self.counts.past(office)])

    @property
    def wanted(self) -> list[Election]:
        return self._wanted()

    def _list_wanted(self) -> list[Election]:
        chosen = self.workspace.settings.elections
        elections = {*self.counts.opened, *self.archive.kept} if chosen is None else set(chosen)
        return sorted(
            elections,
            key=lambda election: (
                election.year,
                election.rules.one_ticket,
                election.rules.has_control,
                election.office,
            ),
        )

    @cached_property
    def elections(self) -> list[Election]:
        with self.workspace.dependencies.noting():  # the whole build rests on this list, and no one step does
            return [one for one in self.wanted if one in self.archive.kept or self.forecaster.can_forecast(one)]

    @property
    def left_out(self) -> list[Election]:
        return [election for election in self.wanted if election not in self.elections]

    def forget(self) -> None:
        self._shown.clear()
        self._track_records.clear()
        self.__dict__.pop("comparisons", None)

    def _is_scored(self, election: Election) -> bool:
        """Not by a `ShownForecast`, which would then hold results that the step in hand has not asked for."""
        return bool(
            (results := self.counts.results(election)) and Scorecard(self.archive.of_record(election), results).main
        )

    def _is_live(self, election: Election) -> bool:
        last = self.history.last_day(election)
        if not (last and (model := self.archive.model_of_record(election))) or self.counts.results(election):
            return False
        frozen = (entry.forecast for entry in self.archive.history(election) if entry.forecast.model == model)
        is_newest = all(last > (each.as_of or last) for each in frozen if each.frozen_in_time)
        return is_newest and self.forecaster.can_forecast(election)

    def live_forecast(self, election: Election) -> Forecast:
        model = self.archive.model_of_record(election)
        return self.forecaster.forecast(election, model, self.history.last_day(election), "full")

    def _places(self, election: Election) -> list[str]:
        """Those that its page's forecast covers."""
        forecast = self.live_forecast(election) if self.is_live(election) else self.archive.of_record(election)
        return [*forecast.races, *[NATION] * (forecast.national is not None)]

    def race_url(self, election: Election, race: str) -> str | None:
        """A link from another year, whose page need not change with this forecast."""
        return race_url(election, race) if race in self.places(election) else None

    def _leading(self) -> Election | None:
        """The next election, or one whose winner is not yet known. If there is none, it is the last."""
        today = max(filter(None, map(self.history.last_day, self.elections)), default=date.min)
        ahead = [one for one in self.elections if today <= one.certified and self._is_ahead(one)]
        return next((one for one in reversed(ahead or self.elections) if not ahead or one.year == ahead[0].year), None)

    def _is_ahead(self, election: Election) -> bool:
        """It is still to come, or its winner is not yet known."""
        card = self.of_record(election).card if not election.is_held and self.counts.results(election) else None
        return not election.is_held and not (card and (card.all_called or (card.winner and election.rules.has_control)))

    def named(self, election: Election, name: str = "") -> ShownForecast:
        """`name` is an imported forecast's, or one of `freezes`."""
        if name.startswith(FROZEN):
            return self.freezes(election)[name]
        return self.imported(election, name) if name else self.of_record(election)

    def freezes(self, election: Election) -> dict[str, ShownForecast]:
        """By name, the models' freezes that the election's own page does not show."""
        history = [entry for entry in self.archive.history(election) if entry.forecast.origin != "imported"]
        shown = None if not history or self.is_live(election) else self.archive.frozen_record(election)
        names = (f"{FROZEN}{entry.forecast.as_of}-{entry.checksum[:6]}" for entry in history)
        return {
            name: ShownForecast(self, entry.forecast, f"{election_url(election)}{name}/", has_race_pages=False)
            for name, entry in zip(names, history, strict=True)
            if entry is not shown
        }

    def of_record(self, election: Election) -> ShownForecast:
        """What the election's page shows, which during a campaign is the live forecast."""
        if election not in self.elections:
            raise UnavailableError(self.why_not(election))
        if (election, "", "") not in self._shown:
            url = election_url(election)
            self._shown[election, "", ""] = (
                LiveForecast(self, election, url)
                if self.is_live(election)
                else ShownForecast(self, self.archive.of_record(election), url)
            )
        return self._shown[election, "", ""]

    def why_not(self, election: Election) -> str:
        """Why it is not shown."""
        if election not in self.wanted and self.workspace.settings.elections is not None:
            return f"{election} is not among the elections in site.toml"
        return (
            self.forecaster.lacked_by(election)
            if self.sources.suffice_for(election)
            else f"{election} needs the sources"
        )

    def imported(self, election: Election, name: str) -> ShownForecast:
        record, key = self.of_record(election), (election, "imported", slug(name))
        if record.forecast.origin == "imported" and record.forecast.model == slug(name):
            return record
        if key not in self._shown:
            self._shown[key] = ShownForecast(
                self, self.archive.imported(election, name), imported_url(election, slug(name))
            )
        return self._shown[key]

    def forecast_names(self, election: Election) -> list[str]:
        """An empty one for the forecast of record, then the other imported ones."""
        if not (names := self.archive.import_names(election)):
            return [""]
        record = self.archive.of_record(election)
        return ["", *(name for name in names if (record.origin, record.model) != ("imported", name))]

    def forecasts(self, election: Election) -> list[ShownForecast]:
        return [self.named(election, name) for name in self.forecast_names(election)]

    def scenario(self, election: Election, name: str) -> ShownForecast:
        declared = self.workspace.settings.scenarios_for(election)
        if name not in declared:
            fix = suggest(name, declared) if declared else "Declare it under [[scenarios]] in site.toml."
            raise HindsightError(f"'{name}' is not a scenario of {election}. {fix}")
        if (key := (election, "scenario", name)) not in self._shown:
            forecast = self.archive.scenario(declared[name], self.of_record(election).forecast)
            self._shown[key] = ShownForecast(self, forecast, scenario_url(election, name), declared[name].title or name)
        return self._shown[key]

    def scenarios_of(self, election: Election) -> list[ShownForecast]:
        found = []
        for name in self.workspace.settings.scenarios_for(election):
            try:
                found.append(self.scenario(election, name))
            except UnavailableError as error:
                self.leave_out(f"the scenario '{name}'", error)
        return found

    def of_office(self, office: str) -> list[Election]:
        return [election for election in self.elections if election.office == office]

    @property
    def offices(self) -> list[str]:
        return [office for office in OFFICES if self.of_office(office)]

    def track_record(self, office: str) -> TrackRecord:
        if office not in self._track_records:
            own = map(self.of_record, self.of_office(office))
            self._track_records[office] = TrackRecord([shown for shown in own if shown.results and shown.card])
        return self._track_records[office]

    @property
    def track_records(self) -> dict[str, TrackRecord]:
        return {office: self.track_record(office) for office in OFFICES}

    def beside_backtests(self, office: str) -> list[Year]:
        """Its real tests, but for one that is being counted and that no backtest could yet be taken for."""
        frozen = (one for one in self.of_office(office) if self.archive.history(one))
        shown = (self.of_record(one) for one in frozen if one.is_held or self.counts.is_settled(one))
        return TrackRecord([one for one in shown if one.results and one.card]).real_tests

    @cached_property
    def comparisons(self) -> dict[str, ModelComparison]:
        shown = self._backtested()
        return {office: ModelComparison(self.forecaster, office, office in shown) for office in OFFICES}

    @property
    def model_names(self) -> list[str]:
        return list(dict.fromkeys(name for comparison in self.comparisons.values() for name in comparison.names))

    def latest(self, office: str = "") -> ShownForecast | None:
        elections = self.of_office(office) if office else self.elections
        return self.of_record(elections[-1]) if elections else None

    def last_forecastable(self, office: str) -> Election | None:
        return max(filter(self.forecaster.can_forecast, self.of_office(office)), default=None)

    def current(self, office: str) -> list[ShownForecast]:
        """Its elections that are still to come, after one that this site has just counted; or else its last."""
        elections = self.of_office(office)
        coming = [election for election in elections if self._is_ahead(election)]
        scored = [election for election in elections[-2:] if not election.is_held and self.is_scored(election)]
        return list(map(self.of_record, sorted({*scored[-1:], *coming}) or elections[-1:]))

    def of_model(self, election: Election, model: str, as_of: date | None = None) -> ShownForecast:
        return ShownForecast(self, self.forecaster.forecast(election, model, as_of))

    def leave_out(self, what: str, why: UnavailableError) -> None:
        """While sources are missing this is expected, and the build says so once. With them it deserves a warning."""
        report = self.workspace.report
        (report.note if self.wanted and self.sources.inventory.lost else report.warn)(f"{what} is left out: {why}")
