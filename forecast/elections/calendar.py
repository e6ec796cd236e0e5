"""Which elections are covered, which are over, and what is at stake in each beside its races."""

from typing import NamedTuple

from forecast.elections.data_files import per_folder, rows


class Entry(NamedTuple):
    held: bool
    not_up: dict[str, int]
    tie_break: str | None


@per_folder
def entries() -> dict[tuple[str, int], Entry]:
    """By office and year."""
    return {
        (row["office"], int(row["year"])): Entry(
            held=row["held"] == "yes",
            not_up={party: int(seats) for party in ("dem", "rep") if (seats := row[f"{party}_not_up"])},
            tie_break=row["tie_break"] or None,
        )
        for row in rows("calendar")
    }


@per_folder
def last_held_year() -> int:
    return max(year for (_, year), entry in entries().items() if entry.held)
