"""Frozen forecasts: versioned JSON that is written once and never changed. `docs/frozen-format.md` describes it."""

import hashlib
import json
import re
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from itertools import count
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter, ValidationError

from forecast.errors import InputError
from forecast.files.text import read_text
from forecast.records.forecast import Forecast
from forecast.records.frozen_paths import frozen_paths
from forecast.records.respelling import in_recipe_order, spelled_like, whole_number, with_zeros_signed

FORMAT, VERSION = "hindsight-forecast", 1
RESTORE = "Restore it from version control; to publish a change, freeze again."


@dataclass(frozen=True)
class Frozen:
    path: Path
    forecast: Forecast
    settings: dict[str, Any]
    inputs: dict[str, str]  # sha256 by source, author's file and code
    checksum: str


def write_frozen(
    folder: Path, forecast: Forecast, made_at: datetime, settings: dict[str, Any], inputs: dict[str, str]
) -> Path:
    exact = TypeAdapter(Forecast).dump_json(forecast, exclude={"origin", "made_at"})
    stored = json.loads(exact, parse_float=lambda number: float(number) or 0.0)  # not every tool keeps -0.0
    document = {
        "format": FORMAT,
        "version": VERSION,
        "made_at": made_at.isoformat(),
        "settings": settings,
        "inputs": inputs,
        "forecast": stored,
    }
    text = json.dumps(document | {"checksum": _checksum(document)}, indent=1, ensure_ascii=False)
    # A list of numbers goes on one line, so that a race reads as a short block.
    text = re.sub(r"\[\n[-\d.e,\s]+\]", lambda numbers: f"[{' '.join(numbers[0][1:-1].split())}]", text)
    folder.mkdir(parents=True, exist_ok=True)
    for number in count(1):
        path = folder / f"{forecast.election}.{forecast.as_of}.{number}.json"
        try:
            with path.open("x", encoding="utf-8", newline="\n") as file:
                file.write(text + "\n")
        except FileExistsError:
            continue
        except BaseException:
            path.unlink(missing_ok=True)
            raise
        break
    return path


def read_frozen(path: Path) -> Frozen:
    try:
        document = json.loads(read_text(path), parse_int=whole_number)
    except (json.JSONDecodeError, RecursionError) as error:
        raise InputError(path, getattr(error, "lineno", None), f"the frozen forecast is damaged. {RESTORE}") from None
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise InputError(path, None, "is not a frozen forecast. Move it out of this folder.")
    if document.get("version") != VERSION:
        raise InputError(
            path, None, f"is in format {document.get('version')}, from a newer Hindsight. Upgrade to read it."
        )
    checksum = document.pop("checksum", None)
    if checksum != _checksum(document) and not _matches_respelled(document, checksum):
        raise InputError(path, None, f"was edited after it was frozen. {RESTORE}")
    try:
        forecast = in_recipe_order(TypeAdapter(Forecast).validate_python(document["forecast"]))
        made_at = datetime.fromisoformat(document["made_at"])
        forecast = replace(forecast, origin="frozen", made_at=made_at.replace(tzinfo=made_at.tzinfo or UTC))
        return Frozen(path, forecast, document["settings"], document["inputs"], checksum)
    except (ValidationError, KeyError, ValueError):
        raise InputError(path, None, f"the frozen forecast is damaged. {RESTORE}") from None


def _matches_respelled(document: dict[str, Any], checksum: object) -> bool:
    """The checksum tells 27 from 27.0 and other tools do not, so each number is given its field's own form."""
    adapter = TypeAdapter(Forecast)
    try:
        typed = adapter.dump_python(adapter.validate_python(document["forecast"]), mode="json")
        counts = {key: int(value) for key, value in document["settings"].items() if key in ("seed", "draws")}
    except (ValueError, KeyError, TypeError, AttributeError, OverflowError):
        return False
    respelled = spelled_like(document, {"version": VERSION, "settings": counts, "forecast": typed})
    return checksum == _checksum(respelled) or any(
        checksum == _checksum(respelled) for _ in with_zeros_signed(respelled["forecast"])
    )


def read_history(folder: Path) -> list[Frozen]:
    """Every frozen forecast, in the order in which they were made. Copies of one count once."""
    frozen: dict[str, Frozen] = {}
    for entry in map(read_frozen, frozen_paths(folder)):
        frozen.setdefault(entry.checksum, entry)
    return sorted(frozen.values(), key=lambda entry: entry.forecast.made_at or datetime.min)


def of_record(history: list[Frozen]) -> Frozen | None:
    """Of one election's freezes: the last made before election day, else the first."""
    in_time = [entry for entry in history if entry.forecast.frozen_in_time]
    return in_time[-1] if in_time else next(iter(history), None)


def _checksum(document: dict[str, Any]) -> str:
    """Of the content and not the bytes, so that a change of line ends or indentation does no harm."""
    return hashlib.sha256(json.dumps(document, sort_keys=True, separators=(",", ":")).encode()).hexdigest()
