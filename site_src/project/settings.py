"""`site.toml`: read, checked, and its mistakes traced to a line."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path
from typing import Annotated, Any, Literal
from urllib.parse import urlsplit

from forecast.elections import Election
from forecast.elections.places import NATION, race_id
from forecast.errors import HindsightError, InputError, suggest
from forecast.files.text import read_text
from forecast.models import DEFAULT_MODEL, MODELS, Model
from forecast.predictors.variables import PREDICTORS, is_own
from forecast.records.options import Options
from forecast.sources.series import APPROVAL, FRED_SERIES
from site_src.project.validation import (
    FieldError,
    Rule,
    Strict,
    Where,
    checked,
    checked_by,
    line_of,
    names_in,
    read_by,
    read_toml,
    within,
)
from site_src.project.words import listed

SLUG = r"[a-z0-9]+(-[a-z0-9]+)*"


def _election(name: object) -> Election:
    return Election.parse(str(name))


def variable_check(valid: dict[str, str]) -> Rule:
    def check(name: str) -> str:
        if name and name not in valid and not is_own(name):
            raise HindsightError(f"'{name}' cannot be used here. {suggest(name, valid)} Write your own as file.column.")
        return name.lower()

    return checked_by(check)


def checked_base_url(url: str) -> str:
    """An absolute address or a bare path, ending in a slash."""
    parts = urlsplit(url)
    absolute = parts.scheme in ("http", "https") and parts.netloc
    if url and (not (absolute or url.startswith("/")) or url.startswith("//") or re.search(r"[\s\"<>?#\\]", url)):
        raise HindsightError(f"'{url}' is not a base URL. Write it like https://example.github.io/forecast/.")
    return url.rstrip("/") + "/"


ElectionName = Annotated[Election, read_by(_election)]
Name = Annotated[str, within(pattern=f"^{SLUG}$", max_length=60)]
Predictor = Annotated[str, variable_check(PREDICTORS)]
Points = Annotated[float, within(ge=-50, le=50)]


@dataclass(frozen=True)
class ScenarioSettings(Strict):
    name: Name
    election: ElectionName
    title: str = ""
    model: str = DEFAULT_MODEL
    as_of: date | None = None
    shift_polls: Points | Literal["last-error"] = 0
    races: list[str] = field(default_factory=list)
    swing: dict[str, Points] = field(default_factory=dict)
    without: list[Literal["polls", "approval", "economy"]] = field(default_factory=list)
    without_pollsters: list[str] = field(default_factory=list)
    swap: dict[str, Path] = field(default_factory=dict)

    def __post_init__(self) -> None:
        for race in (*self.races, *self.swing):
            if race_id(race) not in (places := [*self.election.races, NATION]):
                raise HindsightError(f"'{race}' is not a race in {self.election}. {suggest(race, places)}")
        for name in self.swap:
            if name not in (inputs := ["polls", APPROVAL, *FRED_SERIES]):
                raise HindsightError(f"'{name}' is not an input that can be swapped. {suggest(name, inputs)}")
        if self.races and not self.shift_polls:
            raise HindsightError("'races' says where polls are shifted, so it needs 'shift_polls'.")


@dataclass(frozen=True)
class ModelSettings(Strict):
    name: Name
    regressor: str
    predictors: Annotated[list[Predictor], within(min_length=1)]
    parameters: dict[str, Any] = field(default_factory=dict)
    since: int = 1980
    summary: str = ""

    @property
    def model(self) -> Model:
        parameters = json.dumps(self.parameters, sort_keys=True, default=str)
        options = {
            "regressor": self.regressor,
            "parameters": parameters,
            "predictors": tuple(self.predictors),
            "since": self.since,
        }
        inputs = listed(PREDICTORS.get(name, name) for name in self.predictors)
        summary = (
            self.summary or f"The author’s own model: scikit-learn’s {self.regressor.rpartition('.')[2]}, on {inputs}."
        )
        return Model(self.name, "own", summary, MODELS["forest"].unpolled, tuple(options.items()))


@dataclass(frozen=True)
class Link(Strict):
    title: Annotated[str, within(min_length=1)]
    url: Annotated[str, within(pattern="^(/|https?://|mailto:)")]


@dataclass(frozen=True)
class Settings(Strict):
    title: Annotated[str, within(min_length=1)]
    description: str = ""
    base_url: Annotated[str, checked_by(checked_base_url)] = "/"
    nav: list[Link] | None = None
    elections: list[ElectionName] | None = None
    mirrors: list[Path] = field(default_factory=list)
    seed: Annotated[int, within(ge=0, lt=2**32)] = Options.seed
    draws: Annotated[int, within(ge=1_000, le=1_000_000)] = Options.draws
    forecast_of_record: dict[ElectionName, str] = field(default_factory=dict)
    scenarios: list[ScenarioSettings] = field(default_factory=list)
    models: list[ModelSettings] = field(default_factory=list)
    compare: list[str] | None = None

    def scenarios_for(self, election: Election) -> dict[str, ScenarioSettings]:
        return {entry.name: entry for entry in self.scenarios if entry.election == election}

    def mirror_folders(self, content: Path) -> list[Path]:
        return [content / mirror.expanduser() for mirror in self.mirrors]

    @property
    def all_models(self) -> dict[str, Model]:
        return MODELS | {entry.name: entry.model for entry in self.models}


def read_settings(content: Path) -> Settings:
    import tomllib

    path = content / "site.toml"
    if not path.is_file():
        raise InputError(path, None, "not found. Name your content folder with --content, or make one with `new site`.")
    text = read_text(path, limit=1 << 20)
    try:
        settings = checked(
            Settings, read_toml(path, text), [*names_in(Settings, ScenarioSettings, ModelSettings), "url"]
        )
    except tomllib.TOMLDecodeError as error:
        line = re.search(r"at line (\d+)", str(error))
        problem = f'this is not valid TOML: {error}. Text needs straight quotes, as in title = "My forecast".'
        raise InputError(path, int(line[1]) if line else None, problem) from None
    except FieldError as error:
        raise InputError(path, line_of(text, error.where), str(error)) from None
    for where, problem in _name_clashes(settings):
        raise InputError(path, line_of(text, where), problem)
    return settings


def _name_clashes(settings: Settings) -> Iterator[tuple[Where, str]]:
    scenarios = [(entry.election, entry.name) for entry in settings.scenarios]
    for index, (election, name) in enumerate(scenarios):
        if (election, name) in scenarios[:index]:
            yield ("scenarios", index, "name"), f"two scenarios of {election} are named '{name}'. Rename one."
    for index, entry in enumerate(settings.models):
        if entry.name in (*MODELS, *(earlier.name for earlier in settings.models[:index])):
            yield ("models", index, "name"), f"there is already a model named '{entry.name}'. Rename this one."
    uses = [(("scenarios", index, "model"), entry.model) for index, entry in enumerate(settings.scenarios)]
    for where, name in (*uses, *((("compare",), name) for name in settings.compare or ())):
        if name not in settings.all_models:
            yield where, f"'{name}' is not a model. {suggest(name, settings.all_models)}"
