"""A file of polls, whoever supplied it: one entry for each question between a race's candidates."""

from collections import deque
from dataclasses import dataclass
from datetime import date, timedelta
from pathlib import Path

from forecast.elections import Election
from forecast.elections.places import NATION, plain
from forecast.tables.account import Account
from forecast.tables.contests import GENERIC_BALLOT_OFFICE, Scope, generic_ballot_year
from forecast.tables.dates import Dates
from forecast.tables.known import Knowledge, Known
from forecast.tables.polls.conventions import Poll
from forecast.tables.polls.fieldwork import pollster_of, sample_of, without_marks
from forecast.tables.polls.lineups import SIDES
from forecast.tables.polls.matchups import Matchup, matchups_in
from forecast.tables.polls.questions import Question, read_questions
from forecast.tables.polls.repeats import without_repeats
from forecast.tables.sheet import Row

MID_FIELD_TO_PUBLICATION = 4
LEAST_DECIDED = 20  # two candidates with less between them are not in percent
Day = date  # for a class that has a field of that name


@dataclass
class _Described:
    """The keys of a `Poll`. The dicts of one class's instances share their keys, and so take a third of the memory."""

    poll: str
    poll_id: str
    pollster_id: str
    office: str
    year: int
    race: str
    pollster: str
    start: Day
    end: Day
    date: Day
    known: Day
    sample: float | None
    sample_assumed: bool
    population: str
    sponsor: str
    dem: float | None
    rep: float | None
    ind: float | None
    candidate: str
    match_up: str
    is_dated: bool
    dem_name: str
    rep_name: str
    ind_name: str


def read_polls(
    path: Path, election: Election, known: Known | None = None, race: str | None = None
) -> tuple[list[Poll], Account]:
    """An author's polls of one election. `race` is the race of a file that names none."""
    return read_campaigns(path, Scope.of(election, known or Known(), race))


def read_campaigns(path: Path, scope: Scope) -> tuple[list[Poll], Account]:
    """The polls that were taken during the campaigns of the scope's elections."""
    found, account = polls_in(path, scope)
    polls = []
    for question, poll in found:
        election = question.contest.election
        first = election.previous.day + timedelta(1)
        if not first <= poll["end"] <= election.day:
            problem = f"the poll ends on {poll['end']}, outside {first} to {election.day}, and is left out."
            question.set_aside("dated outside the campaign", f"{problem} Check its date.")
        elif not 0 <= (poll["end"] - poll["start"]).days <= 365:
            problem = "the poll starts after its end or over a year before it, and is left out. Check both dates."
            question.set_aside("with impossible dates", problem)
        elif sum(poll[side] or 0 for side in SIDES) < LEAST_DECIDED:
            problem = "dem and rep add up to too little to be percentages, so the poll is left out. Check them."
            question.set_aside("with impossible figures", problem)
        else:
            poll["pollster"] = without_marks(poll["pollster"])
            polls.append((question, poll))
    del found
    _check_independents(polls, scope.known)
    kept = without_repeats(polls)
    if account.rows and not kept:
        account.doubt("empty", None, f"no poll in it is used: its rows are {', '.join(account.set_aside)}.")
    return kept, account


def _check_independents(polls: list[tuple[Question, Poll]], known: Knowledge) -> None:
    for question, poll in polls:
        election, race, _ = question.contest
        if None in (poll["dem"], poll["rep"]) and "ind" not in known(election).candidates.get(race, {}).values():
            problem = f"this poll has an independent in a party's place, and counts only once candidates/{election}.csv"
            question.rows[0].doubt("independents", f"{problem} says that {poll['race']} is such a race.")


def polls_in(path: Path, scope: Scope) -> tuple[list[tuple[Question, Poll]], Account]:
    """Entries that share a `poll` are the questions of one poll."""
    sheet, questions = read_questions(path, scope)
    sheet.close()
    matched = deque(matchups_in(questions, scope.known))
    first, last = Election(scope.office, min(scope.years)).previous.day, scope.latest.day
    days = Dates(
        [question.rows[0] for question, _ in matched],
        dict.fromkeys(("start", "end", "middle", "published"), lambda day: first < day <= last),
        month_first="question_id" in sheet,
        # While a campaign lasts, a date without a year could be in any of its years.
        year=scope.only_year if scope.latest.is_held else None,
    )
    found = []
    while matched:  # each is freed as it is described
        question, matchup = matched.popleft()
        found.append((question, _describe(question, matchup, days)))
    return found, sheet.account


def _describe(question: Question, matchup: Matchup, days: Dates) -> Poll:
    row, (election, race, _) = question.rows[0], question.contest
    (pollster, sponsor), (sample, population) = pollster_of(row), sample_of(row)
    start, end, published = _days(row, days, election)
    is_generic = race == NATION and not election.rules.one_ticket
    described = _Described(
        poll=f"{plain(pollster)} {end} {row['poll_id']}",
        poll_id=row["poll_id"],
        pollster_id=row["pollster_id"],
        office=GENERIC_BALLOT_OFFICE if is_generic else election.office,
        year=generic_ballot_year(election) if is_generic else election.year,
        race=race,
        pollster=pollster,
        start=start,
        end=end,
        date=end - timedelta((max(0, (end - start).days) + 1) // 2),
        known=max(end, published or end),
        sample=sample,
        sample_assumed="sample size unavailable" in row["comment"],  # FiveThirtyEight then fills one in
        population=population,
        sponsor=sponsor,
        dem=matchup.dem,
        rep=matchup.rep,
        ind=matchup.ind,
        candidate=matchup.candidate,
        match_up=matchup.people,
        is_dated=published is not None,
        **matchup.names._asdict(),
    )
    return vars(described)


def _days(row: Row, days: Dates, election: Election) -> tuple[date, date, date | None]:
    published = days.day(row, "published")
    if span := days.span(row, "end"):
        return days.day(row, "start") or span.start, span.end, published
    middle = days.day(row, "middle") or row.fail("the poll has no end date. Add one, such as 2028-10-30.")
    # Pollsters rush their last polls out before the vote.
    return middle, middle, published or min(middle + timedelta(MID_FIELD_TO_PUBLICATION), election.eve)
