"""An election's count so far: the sources' final results, overridden race by race by the author's."""

from dataclasses import dataclass, field, replace
from datetime import date, timedelta

from forecast.elections.places import is_district

# Certified totals differ between publishers by far less than this; unfinished counts usually by more.
COMPLETE_FRACTION = 0.98
NEARLY_COMPLETE_PERCENT, WEEK = 95, timedelta(7)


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
    may_go_on: bool = False  # nobody is known to have the majority that rules out a runoff or another round
    ind: float | None = None  # the leading independent's votes
    unofficial: bool = False  # its file says that it is not certified
    winner_name: str = field(default="", compare=False)  # where its file has one

    @property
    def votes(self) -> float | None:
        return None if self.dem is None or self.rep is None else self.dem + self.rep

    @property
    def independent_share(self) -> float | None:
        """Of the votes for the two parties and the leading independent."""
        return 100 * self.ind / (self.ind + (self.dem or 0) + (self.rep or 0)) if self.ind else None

    @property
    def leader(self) -> str | None:
        if self.lead:
            return self.lead
        return None if self.share in (None, 50) else "dem" if (self.share or 0) > 50 else "rep"

    @property
    def has_count(self) -> bool:
        return self.share is not None or self.lead is not None

    @property
    def is_counting(self) -> bool:
        """Provisional, with a count that is not known to be complete."""
        return self.provisional and self.has_count and self.reporting != 100

    def fraction_of(self, final: RaceResult | None) -> float:
        """How much of the sources' count this is. Publishers put some candidates in different parties."""
        if self.votes is None or not final or not final.votes:
            return 1
        return max(self.votes / final.votes, (self.total or 0) / (final.total or final.votes))

    def is_complete(self, final: RaceResult | None) -> bool:
        return self.fraction_of(final) >= COMPLETE_FRACTION and self.reporting in (None, 100)

    def can_teach(self, election_day: date) -> bool:
        """Whether later forecasts may learn from this count: it is called, and nearly complete or a week old."""
        if self.winner is None or not self.has_count:
            return False
        if self.reporting is None:
            is_nearly_complete = not self.unofficial
        else:
            is_nearly_complete = self.reporting >= NEARLY_COMPLETE_PERCENT
        return is_nearly_complete or (self.as_of or election_day) >= election_day + WEEK


Results = dict[str, RaceResult]


def combine(final: Results, supplied: Results) -> Results:
    return dict(sorted((final | {race: _settle(row, final.get(race)) for race, row in supplied.items()}).items()))


def _settle(row: RaceResult, final: RaceResult | None) -> RaceResult:
    """Decide whether an author's row is a finished count. A lead in an unfinished one is not a call."""
    complete, counted = row.is_complete(final), row.fraction_of(final)
    if row.votes and final and final.votes and final.total:
        row = replace(row, total=final.total * row.votes / final.votes)  # other candidates keep their share
    if not complete:
        said = row.reporting is not None and row.reporting < 100
        return replace(row, provisional=True, reporting=row.reporting if said else round(100 * counted, 1))
    if row.winner is None and final is None:
        return replace(row, provisional=True)
    if final and row.share is None and final.winner == (row.winner or row.leader) and not row.votes:
        return final
    return replace(row, winner=row.winner or row.leader, provisional=not row.has_count)


def national_share(results: Results, states: int) -> float | None:
    """The two-party vote of the whole country, once all `states` have votes to add."""
    rows = [row for race, row in results.items() if not is_district(race) and row.votes]
    if len(rows) < states:
        return None
    return 100 * sum(row.dem or 0 for row in rows) / sum(row.votes or 0 for row in rows)
