"""A content folder, opened from Python."""

import os
from contextlib import chdir
from datetime import date, datetime
from pathlib import Path
from typing import Any

import pandas as pd
from threadpoolctl import threadpool_limits

from forecast.elections import Election
from forecast.elections.offices import OFFICES
from forecast.errors import HindsightError, suggest
from forecast.models import DEFAULT_MODEL
from forecast.models.author_view import AuthorView
from forecast.run import view_for
from site_src.api import tables
from site_src.api.figure import Figure
from site_src.api.forecast import Forecast
from site_src.cache.store import FOLDER
from site_src.cache.workspace import Workspace
from site_src.forecasts.catalogue import Catalogue
from site_src.forecasts.shown import ShownForecast
from site_src.project.report import Report
from site_src.project.template_files import read_templates
lazy from site_src.figures.render import Renderer

Day = date | str | None
MEASURES = ["races", "called", "rmse", "mae", "bias", "brier", "coverage", "wide_coverage"]


class Site:
    """It uses the site's settings and its cache, and notices when a file in the folder changes."""

    def __init__(self, content: str | Path = "content") -> None:
        self.content = Path(content).expanduser().resolve()
        # A notebook may be anywhere. The commands keep their cache where they are run, usually beside the content.
        self._home = self.content.parent if (self.content.parent / FOLDER).is_dir() else Path.cwd()
        self._named_files: set[Path] = set()  # imports that were asked for by their path
        self._report, self._stamps = Report(), _stamps(self.content, self._named_files)
        self._opened, self._follows_edits = self._open(), True

    @classmethod
    def of(cls, catalogue: Catalogue) -> Site:
        """Inside a build, so that the step in hand depends on whatever is asked for."""
        site = cls.__new__(cls)
        site.content, site._opened, site._follows_edits = catalogue.workspace.content, catalogue, False
        site._named_files = set()
        return site

    def __repr__(self) -> str:
        return f"Site({str(self.content)!r})"

    @property
    def elections(self) -> list[str]:
        """Those that the site has pages for."""
        return list(map(str, self._catalogue.elections))

    @property
    def models(self) -> list[str]:
        return list(self._catalogue.workspace.settings.all_models)

    def forecast(
        self,
        election: str,
        model: str | None = None,
        as_of: Day = None,
        forecast: str | Path | None = None,
        scenario: str | None = None,
    ) -> Forecast:
        """That of record, a `model`'s as of a day, an imported `forecast` by name or path, or a `scenario`."""
        if sum(map(bool, (model or as_of, forecast, scenario))) > 1:
            raise HindsightError("give only one of: model= with as_of=, forecast= and scenario=.")
        path = Path(forecast).resolve() if forecast and Path(forecast).suffix and Path(forecast).is_file() else None
        self._named_files |= {path} if path else set()
        catalogue, chosen = self._catalogue, Election.parse(str(election))
        archive, is_shown = catalogue.archive, chosen in catalogue.elections
        # One thread, as in a command, so that the cache gets the same last digit from both.
        with threadpool_limits(1):
            if scenario:
                shown = catalogue.scenario(chosen, scenario)
            elif model or as_of:
                shown = catalogue.of_model(chosen, model or DEFAULT_MODEL, _day(as_of))
            elif path:
                shown = ShownForecast(catalogue, archive.read_import(path, chosen))
            elif is_shown:
                shown = catalogue.named(chosen, str(forecast or ""))
            else:
                record = archive.imported(chosen, str(forecast)) if forecast else archive.of_record(chosen)
                shown = ShownForecast(catalogue, record)
        return Forecast(shown, lambda: _renderer(catalogue))

    def results(self, election: str) -> pd.DataFrame:
        """The count so far, indexed by race."""
        return tables.results_table(self._catalogue.counts.results(Election.parse(str(election))))

    def polls(self, election: str, as_of: Day = None) -> pd.DataFrame:
        """The sources' polls with the author's own, as known on a day. By default that is election day."""
        return self.view(election, as_of or Election.parse(str(election)).day).polls

    def view(self, election: str, as_of: Day = None) -> AuthorView:
        """What a model of one's own is given."""
        chosen = Election.parse(str(election))
        return AuthorView(view_for(self._catalogue.forecaster.training.data_for(chosen), chosen, _day(as_of)))

    def score(self, election: str, **which: Any) -> pd.Series:
        """The keys of `score --json`. `which` are the arguments of `forecast`."""
        return self.forecast(election, **which).score()

    def scorecard(self, election: str, **which: Any) -> pd.DataFrame:
        return self.forecast(election, **which).scorecard()

    def backtest(self, office: str, model: str = DEFAULT_MODEL) -> pd.DataFrame:
        """A model's scores in each of an office's finished elections, indexed by year."""
        if office.lower() not in OFFICES:
            raise HindsightError(f"'{office}' is not an office that Hindsight forecasts. {suggest(office, OFFICES)}")
        past = self._catalogue.counts.past(office.lower())
        rows = [self.score(str(election), model=model)[MEASURES].to_dict() for election in past]
        return pd.DataFrame(rows, pd.Index([election.year for election in past], name="year"), MEASURES)

    def figure(self, name: str, election: str, race: str | None = None, **which: Any) -> Figure:
        return self.forecast(election, **which).figure(name, race)

    @property
    def _catalogue(self) -> Catalogue:
        if self._follows_edits:
            stamps = _stamps(self.content, self._named_files)
            if stamps != self._stamps or not self._opened.forecaster.own_models.are_current():
                self._opened, self._stamps = self._open(), stamps
        return self._opened

    def _open(self) -> Catalogue:
        with chdir(self._home):
            workspace = Workspace(self.content, self._report)
        workspace.cache.folder = self._home / FOLDER
        return Catalogue(workspace)


def _stamps(content: Path, others: set[Path]) -> list[tuple[str, int, int, int]]:
    """They say only when to look again. What is then reused still depends on the files' hashes."""
    paths = list(others)
    for folder, inner, names in os.walk(content) if (content / "site.toml").is_file() else ():
        inner[:] = sorted(name for name in inner if name not in ("posts", "static") and not name.startswith((".", "_")))
        paths += (Path(folder, name) for name in names)
    statuses = ((path, path.stat()) for path in sorted(paths) if path.is_file())
    return [(str(path), status.st_size, status.st_mtime_ns, status.st_ctime_ns) for path, status in statuses]


def _day(day: Day) -> date | None:
    if isinstance(day, datetime):
        return day.date()
    try:
        return day if day is None or isinstance(day, date) else date.fromisoformat(str(day))
    except ValueError:
        raise HindsightError(f"'{day}' is not a date. Write it like 2024-10-01.") from None


def _renderer(catalogue: Catalogue) -> Renderer:
    return Renderer(catalogue, read_templates(catalogue.workspace.content), {}, {})
