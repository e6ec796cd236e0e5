"""The tables in a folder, and what their names say."""

from collections.abc import Iterator
from pathlib import Path

from forecast.elections import Election
from forecast.elections.places import race_id
from forecast.errors import HindsightError, InputError
from forecast.files.leftovers import is_leftover
from forecast.tables.grids import require_table


def tables_in(folder: Path, also: tuple[str, ...] = ()) -> Iterator[Path]:
    """Notes, and what editors and systems leave behind, are passed over. Any other file must be readable."""
    for path in sorted(folder.iterdir()) if folder.is_dir() else ():
        if not (is_leftover(path) or path.is_dir() or path.suffix.lower() in (".md", *also)):
            require_table(path)
            yield path


def election_of(path: Path) -> Election:
    """A file's name starts with its election, and may go on after a point."""
    try:
        return Election.parse(path.name.partition(".")[0])
    except HindsightError as error:
        raise InputError(path, None, f"the file must be named for its election, and {error}") from None


def race_in_name(path: Path) -> str | None:
    """`PA` from `president-2028.PA.csv`."""
    text = path.stem.partition(".")[2]
    return None if text.isdigit() else race_id(text)
