"""A file of polls, whoever supplied it: one entry for each question between a race's candidates."""

from collections import defaultdict
from datetime import date, timedelta
from pathlib import Path
from typing import Any

from forecast.elections import LAST_HELD_YEAR, Election
from forecast.elections.places import NATION, plain
from forecast.tables.account import Account
from forecast.tables.cells import is_yes
from forecast.tables.contests import Scope
from forecast.tables.dates import Dates
from forecast.tables.known import Known
from forecast.tables.polls.fieldwork import pollster_of, sample_of, without_marks
from forecast.tables.polls.matchups import matchups
from forecast.tables.polls.questions import Question, read_questions, set_aside
from forecast.tables.sheet import Row

Poll = dict[str, Any]
REPEAT_DAYS = 3
MID_FIELD_TO_PUBLICATION = 4
LEAST_DECIDED = 20  # two candidates with less between them are not in percent


def read_polls(
    path: Path, election: Election, known: Known | None = None, race: str | None = None
) -> tuple[list[Poll], Account]:
    """An author's polls of one election. `race` is the race of a file that names none."""
    sources = known or Known()
    found, account = polls_in(path, Scope(election.office, [election.year], lambda _: sources, race))
    first, polls = election.previous.day + timedelta(1), []
    for question, poll in found:
        if not first <= poll["end"] <= election.day:
            problem = f"the poll ends on {poll['end']}, outside {first} to {election.day}, and is left out."
            set_aside(question, "dated outside the campaign", f"{problem} Check its date.")
        elif poll["start"] < poll["end"] - timedelta(365) or poll["start"] > poll["end"]:
            problem = "the poll starts after its end or over a year before it, and is left out. Check both dates."
            set_aside(question, "with impossible dates", problem)
        elif poll["dem"] + poll["rep"] < LEAST_DECIDED:
            problem = "dem and rep add up to too little to be percentages, so the poll is left out. Check them."
            set_aside(question, "with impossible figures", problem)
        else:
            polls.append((question, poll | {"pollster": without_marks(poll["pollster"])}))
    kept = _without_repeats(polls)
    if account.rows and not kept:
        account.doubt("empty", None, f"no poll in it is used: its rows are {', '.join(account.set_aside)}.")
    return kept, account


def polls_in(path: Path, scope: Scope) -> tuple[list[tuple[Question, Poll]], Account]:
    """Entries that share a `poll` are the questions of one poll."""
    sheet, questions = read_questions(path, scope)
    matched = [
        (question, matchup)
        for question in questions
        for matchup in matchups(question, scope.known(question.contest.election))
    ]
    first, last = Election(scope.office, min(scope.years)).previous.day, Election(scope.office, max(scope.years)).day
    days = Dates(
        [question.rows[0] for question, _ in matched],
        dict.fromkeys(("start", "end", "middle", "published"), lambda day: first < day <= last),
        month_first="question_id" in sheet,
        # While a campaign lasts, a date without a year could be in any of its years.
        year=scope.only_year if max(scope.years) <= LAST_HELD_YEAR else None,
    )
    return [(question, _describe(question, days) | matchup._asdict()) for question, matchup in matched], sheet.account


def _describe(question: Question, days: Dates) -> Poll:
    row, (election, race, _) = question.rows[0], question.contest
    (pollster, sponsor), (sample, population) = pollster_of(row), sample_of(row)
    start, end, published = _days(row, days, election)
    return {
        "poll": f"{plain(pollster)} {end} {row['poll_id']}",
        "poll_id": row["poll_id"],
        "pollster_id": row["pollster_id"],
        # The generic ballot serves both chambers, and is filed under one.
        "office": "house" if election.is_congress and race == NATION else election.office,
        "year": election.year,
        "race": race,
        "pollster": pollster,
        "start": start,
        "end": end,
        "date": end - timedelta((max(0, (end - start).days) + 1) // 2),
        "known": max(end, published or end),
        "sample": sample,
        "sample_assumed": "sample size unavailable" in row["comment"],  # FiveThirtyEight then fills one in
        "population": population,
        "sponsor": sponsor,
    }


def _days(row: Row, days: Dates, election: Election) -> tuple[date, date, date | None]:
    published = days.day(row, "published")
    if span := days.span(row, "end"):
        return days.day(row, "start") or span.start, span.end, published
    middle = days.day(row, "middle") or row.fail("the poll has no end date. Add one, such as 2028-10-30.")
    # Pollsters rush their last polls out before the vote.
    return middle, middle, published or min(middle + timedelta(MID_FIELD_TO_PUBLICATION), election.eve)


def _without_repeats(found: list[tuple[Question, Poll]]) -> list[Poll]:
    """A poll whose every question has the figures of another, days before, is that poll listed twice."""
    polls = defaultdict(list)
    for question, poll in sorted(found, key=lambda each: each[1]["date"]):
        polls[poll["poll"], poll["race"]].append((question, poll))
    latest: dict[tuple[Any, ...], tuple[Question, Poll]] = {}
    kept = []
    for questions in polls.values():
        entries = []
        for question, poll in questions:
            figures = (
                plain(poll["pollster"]),
                *map(poll.get, ("race", "candidate", "population", "sample", "dem", "rep")),
            )
            twin = latest.get(figures)
            # A tracker asks mostly the same people on successive days, and often gets the same figures.
            days_apart = 0 if is_yes(question.rows[0]["tracking"]) else REPEAT_DAYS
            is_near = twin and (poll["date"] - twin[1]["date"]).days <= days_apart
            is_own = twin and twin[1]["poll"] == poll["poll"] and question.rows[0]["poll_id"]
            entries.append((question, poll, twin[0].rows[0].line if twin and is_near and not is_own else None))
            if not entries[-1][2]:
                latest[figures] = question, poll
        is_new = any(poll["poll_id"] and not line for _, poll, line in entries)
        for question, poll, line in entries:
            if line and not is_new:
                problem = f"this poll has the pollster, sample and shares of line {line}, so it is left out"
                set_aside(question, "repeating a poll", f"{problem} as a likely repeat. Delete one of the two.")
            else:
                kept.append(poll)
    return kept
