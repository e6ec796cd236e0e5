"""`site.toml`: read, checked, and its mistakes traced to a line."""

import re
import tomllib
from datetime import date
from pathlib import Path
from typing import Annotated, Any, Literal
from urllib.parse import urlsplit

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, model_validator

from forecast.author.series import APPROVAL
from forecast.author.text import read_text
from forecast.elections import Election
from forecast.errors import HindsightError, InputError, suggest
from forecast.models import DEFAULT_MODEL, model_module
from forecast.options import Options
from forecast.places import NATION, race_id
from forecast.series import FRED_SERIES

SLUG = r"[a-z0-9]+(-[a-z0-9]+)*"


def _election(name: object) -> Election:
    return Election.parse(str(name))


def _model(name: str) -> str:
    model_module(name)
    return name


def checked_base_url(url: str) -> str:
    """An absolute address or a bare path, ending in a slash."""
    parts = urlsplit(url)
    absolute = parts.scheme in ("http", "https") and parts.netloc
    if url and (not (absolute or url.startswith("/")) or url.startswith("//") or re.search(r"[\s\"<>?#\\]", url)):
        raise HindsightError(f"'{url}' is not a base URL. Write it like https://example.github.io/forecast/.")
    return url.rstrip("/") + "/"


ElectionName = Annotated[Election, BeforeValidator(_election)]
Points = Annotated[float, Field(ge=-50, le=50)]


class Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class ScenarioSettings(Strict):
    name: Annotated[str, Field(pattern=f"^{SLUG}$", max_length=60)]
    election: ElectionName
    title: str = ""
    model: Annotated[str, AfterValidator(_model)] = DEFAULT_MODEL
    as_of: date | None = None
    shift_polls: Points | Literal["last-error"] = 0
    races: list[str] = []
    swing: dict[str, Points] = {}
    without: list[Literal["polls", "approval", "economy"]] = []
    without_pollsters: list[str] = []
    swap: dict[str, Path] = {}

    @model_validator(mode="after")
    def _names_exist(self) -> "ScenarioSettings":
        for race in (*self.races, *self.swing):
            if race_id(race) not in (places := [*self.election.races, NATION]):
                raise HindsightError(f"'{race}' is not a race in {self.election}. {suggest(race, places)}")
        for name in self.swap:
            if name not in (inputs := ["polls", APPROVAL, *FRED_SERIES]):
                raise HindsightError(f"'{name}' is not an input that can be swapped. {suggest(name, inputs)}")
        if self.races and not self.shift_polls:
            raise HindsightError("'races' says where polls are shifted, so it needs 'shift_polls'.")
        return self


class Settings(Strict):
    title: Annotated[str, Field(min_length=1)]
    description: str = ""
    base_url: Annotated[str, AfterValidator(checked_base_url)] = "/"
    elections: list[ElectionName] | None = None
    mirrors: list[Path] = []
    seed: Annotated[int, Field(ge=0, lt=2**32)] = Options.seed
    draws: Annotated[int, Field(ge=1_000, le=1_000_000)] = Options.draws
    forecast_of_record: dict[ElectionName, str] = {}
    scenarios: list[ScenarioSettings] = []


def read_settings(content: Path) -> Settings:
    path = content / "site.toml"
    if not path.is_file():
        raise InputError(path, None, "not found. Name your content folder with --content, or make one with `new site`.")
    text = read_text(path, limit=1 << 20)
    try:
        settings = Settings.model_validate(tomllib.loads(text))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        line = re.search(r"at line (\d+)", str(error))
        problem = f'this is not valid TOML: {error}. Text needs straight quotes, as in title = "My forecast".'
        raise InputError(path, int(line[1]) if line else None, problem) from None
    except ValidationError as error:
        where, problem = explain(error, [*Settings.model_fields, *ScenarioSettings.model_fields])
        raise InputError(path, line_of(text, where), problem) from None
    names = [(scenario.election, scenario.name) for scenario in settings.scenarios]
    if repeat := next((index for index, name in enumerate(names) if name in names[:index]), None):
        problem = f"two scenarios of {names[repeat][0]} are named '{names[repeat][1]}'. Rename one."
        raise InputError(path, line_of(text, ("scenarios", repeat, "name")), problem)
    return settings


def explain(error: ValidationError, keys: list[str]) -> tuple[tuple[Any, ...], str]:
    """Where the first mistake is, and what to do about it. An unknown key comes first: it may be a misspelt one."""
    first = min(error.errors(), key=lambda detail: detail["type"] != "extra_forbidden")
    key = next((str(part) for part in reversed(first["loc"]) if part in keys), "")
    if first["type"] == "extra_forbidden":
        key = str(first["loc"][-1])
        if key in keys:
            return first["loc"], f"'{key}' cannot be set here. Top-level settings go above the first [table]."
        return first["loc"], f"'{key}' is not a setting. {suggest(key, keys)}"
    if first["type"] == "missing":
        return first["loc"], f"'{key}' is missing. Add it."
    if first["type"] == "value_error":
        return first["loc"], str(first["ctx"]["error"])
    return first["loc"], f"'{key}' cannot be {first['input']!r:.60}. {first['msg']}."


def line_of(text: str, where: tuple[Any, ...]) -> int | None:
    """Follow keys, and the index in a list of tables, down the file."""
    position, found, previous = 0, False, ""
    for part in where:
        if isinstance(part, int):
            matches = list(re.finditer(rf"(?m)^[ \t]*\[\[{re.escape(previous)}\]\]", text))[part:]
        else:
            previous = part
            pattern = re.compile(rf"(?m)^[ \t\[\"]*{re.escape(part)}[\"\]]*[ \t]*([=:]|$)")
            matches = list(pattern.finditer(text, position))
        if matches:
            position, found = matches[0].start(), True
    return text.count("\n", 0, position) + 1 if found else None
