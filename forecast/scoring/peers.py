"""Other forecasters' published scores, and ours on exactly the same races."""

from dataclasses import dataclass
from math import sqrt

from forecast.elections import Election, president
from forecast.scoring import Scorecard, ScoredRace, scores_of

FLAGSHIP = "FiveThirtyEight"


@dataclass(frozen=True)
class Marks:
    """The measures that can be compared between forecasters, each with the number of races behind it."""

    rmse: float | None
    brier: float | None
    missed: int
    races: int
    share_races: int


@dataclass(frozen=True)
class Quoted:
    """A final forecast whose scores are quoted, because its file is not among the sources."""

    name: str
    election: Election
    marks: Marks
    link: str
    no_share_for: tuple[str, ...] = ()
    exact: bool = True  # whether we know just which races it covered


@dataclass(frozen=True)
class Comparison:
    name: str
    link: str
    theirs: Marks
    ours: Marks
    quoted: bool = False
    exact: bool = True


_538_ARCHIVE = "https://github.com/triplelog/blind-predictions"
_ECONOMIST_BACKTESTS = {2008: (2.29, 0.0290, 2), 2012: (2.25, 0.0193, 1), 2016: (2.78, 0.0508, 3)}
_538_DATA = "https://github.com/fivethirtyeight/data/tree/master/forecast-review"
_538_COPIES = "https://github.com/rdavis27/voting_538"
_538_CONGRESS = {
    ("senate", 2018): Marks(2.27, 0.0473, 2, 35, 31),
    ("senate", 2020): Marks(3.96, None, 3, 32, 32),
    ("senate", 2022): Marks(2.82, None, 3, 32, 32),
    ("house", 2018): Marks(2.92, 0.0230, 10, 434, 390),
    ("house", 2020): Marks(3.23, None, 19, 403, 403),
    ("house", 2022): Marks(2.94, None, 14, 395, 395),
}
QUOTED = (
    *(
        Quoted(FLAGSHIP, Election(office, year), marks, _538_DATA if year == 2018 else _538_COPIES, exact=False)
        for (office, year), marks in _538_CONGRESS.items()
    ),
    *(
        Quoted(
            "The Economist (backtest)",
            president(year),
            Marks(*marks, 51, 51),
            "https://github.com/TheEconomist/us-potus-model",
        )
        for year, marks in _ECONOMIST_BACKTESTS.items()
    ),
    Quoted(FLAGSHIP, president(2008), Marks(None, 0.0205, 1, 51, 0), _538_ARCHIVE),
    Quoted(FLAGSHIP, president(2012), Marks(None, 0.0090, 0, 51, 0), _538_ARCHIVE),
    Quoted(FLAGSHIP, president(2016), Marks(3.70, 0.0666, 5, 51, 51), _538_ARCHIVE),
    Quoted(
        "Daily Kos",
        president(2016),
        Marks(3.15, 0.0864, 5, 51, 50),
        "https://github.com/BuzzFeedNews/2016-11-grading-the-election-forecasts",
        ("DC",),
    ),
    Quoted(
        "Princeton Election Consortium",
        president(2020),
        Marks(None, 0.0319, 2, 51, 0),
        "https://github.com/wjakethompson/2020-election-forecasts",
    ),
)


def marks_of(rows: list[ScoredRace], share_races: set[str] | None = None) -> Marks:
    with_share = [row for row in rows if row.error is not None and (share_races is None or row.race in share_races)]
    scores = scores_of(rows)
    return Marks(scores_of(with_share).rmse, scores.brier, len(scores.missed), len(rows), len(with_share))


def compare(ours: Scorecard, theirs: Scorecard, link: str) -> Comparison:
    shared = ours.rows.keys() & theirs.rows.keys()
    with_share = {race for race in shared if None not in (ours.rows[race].error, theirs.rows[race].error)}
    their_marks, our_marks = (
        marks_of([row for row in card.main if row.race in shared], with_share) for card in (theirs, ours)
    )
    return Comparison(theirs.forecast.model, link, their_marks, our_marks)


def compare_quoted(ours: Scorecard) -> list[Comparison]:
    """A quoted score cannot be cut down to fewer races, so it is left out unless we cover them all."""
    comparisons = []
    for peer in (peer for peer in QUOTED if peer.election == ours.forecast.election):
        with_share = set() if peer.marks.rmse is None else ours.rows.keys() - set(peer.no_share_for)
        our_marks = marks_of(ours.main, with_share)
        if our_marks.races == peer.marks.races or (not peer.exact and not ours.not_forecast):
            comparisons.append(Comparison(peer.name, peer.link, peer.marks, our_marks, quoted=True, exact=peer.exact))
    return comparisons


def pool(marks: list[Marks]) -> Marks:
    share_races, races = sum(entry.share_races for entry in marks), sum(entry.races for entry in marks)
    squared = sum(entry.share_races * (entry.rmse or 0) ** 2 for entry in marks)
    has_odds = all(entry.brier is not None for entry in marks)
    return Marks(
        rmse=sqrt(squared / share_races) if share_races else None,
        brier=sum(entry.races * (entry.brier or 0) for entry in marks) / races if has_odds and races else None,
        missed=sum(entry.missed for entry in marks),
        races=races,
        share_races=share_races,
    )
