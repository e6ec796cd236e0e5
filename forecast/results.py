"""An election's count so far: the sources' final results, overridden race by race by the author's."""

from dataclasses import dataclass, replace
from datetime import date

from forecast.places import is_district

# Certified totals differ between publishers by far less than this; unfinished counts usually by more.
COMPLETE_FRACTION = 0.98


@dataclass(frozen=True)
class RaceResult:
    share: float | None
    winner: str | None = None  # dem, rep, other or void; None until the race is called
    dem: float | None = None
    rep: float | None = None
    reporting: float | None = None
    as_of: date | None = None
    provisional: bool = False
    total: float | None = None  # votes for all candidates
    lead: str | None = None  # who is ahead, where `share` cannot say: a third candidate, or a party with no rival

    @property
    def votes(self) -> float | None:
        return None if self.dem is None or self.rep is None else self.dem + self.rep

    @property
    def leader(self) -> str | None:
        if self.lead:
            return self.lead
        return None if self.share in (None, 50) else "dem" if (self.share or 0) > 50 else "rep"


Results = dict[str, RaceResult]


def combine(final: Results, supplied: Results) -> Results:
    return dict(sorted((final | {race: _settle(row, final.get(race)) for race, row in supplied.items()}).items()))


def _settle(row: RaceResult, final: RaceResult | None) -> RaceResult:
    """Decide whether an author's row is a finished count. A lead in an unfinished one is not a call."""
    counted = row.votes / final.votes if row.votes is not None and final and final.votes else 1
    if row.votes and final and final.votes and final.total:
        row = replace(row, total=final.total * counted)  # other candidates are taken to keep their share
    short = counted < COMPLETE_FRACTION
    still_reporting = row.reporting is not None and row.reporting < 100
    if short or still_reporting or (row.winner is None and final is None):
        estimated = round(100 * counted, 1) if short else None
        return replace(row, provisional=True, reporting=row.reporting if still_reporting or not short else estimated)
    if row.share is None and row.lead is None:
        return final if final and final.winner == row.winner else replace(row, provisional=True)
    return replace(row, winner=row.winner or row.leader)


def national_share(results: Results, states: int) -> float | None:
    """The two-party vote of the whole country, once all `states` have votes to add."""
    rows = [row for race, row in results.items() if not is_district(race) and row.votes]
    if len(rows) < states:
        return None
    return 100 * sum(row.dem or 0 for row in rows) / sum(row.votes or 0 for row in rows)
