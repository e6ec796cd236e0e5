"""`polls/<election>.csv`: a row per poll, or FiveThirtyEight's layout with a row per candidate."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date, timedelta
from pathlib import Path
from typing import Any, NamedTuple

from forecast.author.cells import count, dates, decimal, small_number
from forecast.author.sheet import Fields, Row, Sheet, read_sheet
from forecast.author.vocabulary import (
    CANDIDATE_FIELDS,
    PERCENT,
    PLACE_FIELDS,
    is_outside,
    nominee_named,
    party_headings,
    party_of,
    race_of,
    rows_for,
    unknown_race,
)
from forecast.elections import Election
from forecast.errors import Warn, located
from forecast.places import NATION, plain
from forecast.polling.conventions import POPULATION_SPELLINGS
from forecast.tickets import PARTIES, nominees

EXPECTED = "columns for race, pollster, end_date, dem and rep, or FiveThirtyEight's columns"
DATE_FIELDS: Fields = {
    "start": ["start date|start|startdate|poll start|field start"],
    "end": ["end date|end|enddate|poll end|field end", "date|poll date"],
    "published": ["created at|published|release date|released"],
}
POLLSTER_FIELD: Fields = {"pollster": ["pollster rating name", "pollster", "polling institute|firm|poll|source"]}
REPEAT_DAYS = 3


class Question(NamedTuple):
    row: Row
    candidate: str
    dem: float
    rep: float


def read_polls(path: Path, election: Election, warn: Warn) -> list[dict[str, Any]]:
    """One entry for each question. Those of one poll share a `poll` key."""
    sheet = rows_for(read_sheet(path, _fields(election), _enough, EXPECTED), election)
    per_candidate = "dem" not in sheet
    figures = ("pct",) if per_candidate else PARTIES
    rows = [row for row in sheet.rows if not is_outside(row["race"]) and any(row[f] for f in (*figures, "end"))]
    sheet = Sheet(path, sheet.headings, [row for row in rows if plain(row["reallocated"]) != "true"])

    def in_campaign(day: date) -> bool:
        return election.previous.day < day <= election.day

    found = dates(sheet, dict.fromkeys(DATE_FIELDS, in_campaign), month_first="question_id" in sheet)
    days = {row.line: cells for row, cells in zip(sheet.rows, found, strict=True)}
    fractions = all("%" not in row[f] and (decimal(row[f]) or 0) <= 1 for row in sheet.rows for f in figures)
    polls = []
    for question in _paired(sheet, election) if per_candidate else _listed(sheet):
        row = question.row
        end = days[row.line].get("end") or row.fail("the poll has no end date. Add one, such as 2028-10-30.")
        if not in_campaign(end):
            span = f"{election.previous.day + timedelta(1)} to {election.day}"
            warn(located(path, row.line, f"the poll ends on {end}, outside {span}, and is left out. Check its date."))
            continue
        poll = _describe(row, election, days[row.line], NATION if per_candidate else None)
        scale = 100 if fractions else 1
        polls.append(poll | {"candidate": question.candidate, "dem": scale * question.dem, "rep": scale * question.rep})
    return _without_repeats(path, polls, warn)


def _fields(election: Election) -> Fields:
    return {
        **PLACE_FIELDS,
        **CANDIDATE_FIELDS,
        **DATE_FIELDS,
        **POLLSTER_FIELD,
        **{party: [party_headings(election, party, kind) for kind in (PERCENT, "")] for party in PARTIES},
        "pct": [PERCENT],
        "sample": ["raw sample size", "sample ?size|sample|n|number of observations|respondents"],
        "population": ["population|sample type"],
        "sponsor": ["partisan|sponsor party|affiliation"],
        "poll_id": ["poll id"],
        "question_id": ["question id"],
        "reallocated": ["ranked choice reallocated"],
    }


def _enough(found: set[str]) -> bool:
    per_candidate = "pct" in found and bool(found & {"candidate", "party"}) and "dem" not in found
    return {"race", "pollster", "end"} <= found and ({"dem", "rep"} <= found or per_candidate)


def _listed(sheet: Sheet) -> Iterator[Question]:
    for row in sheet.rows:
        dem, rep = (small_number(row, party) for party in PARTIES)
        if not dem or not rep or dem + rep > 101:
            row.fail("dem and rep must both be above zero and add up to 100 or less. Give each as a percent.")
        yield Question(row, "", dem, rep)


def _paired(sheet: Sheet, election: Election) -> Iterator[Question]:
    """Questions that set one Democrat against one Republican: the nominees, once there are any."""
    questions: dict[tuple[str, ...], dict[str, list[tuple[Row, str]]]] = defaultdict(lambda: defaultdict(list))
    for row in sheet.rows:
        if not election.is_congress and nominees(election.year) and row["candidate"]:
            party, surname = nominee_named(election, row["candidate"]) or ("", "")
        else:
            party, surname = party_of(row["party"]) or party_of(row["candidate"]) or "", ""
        key = tuple(
            row[field] for field in ("poll_id", "question_id", "race", "district", "pollster", "end", "population")
        )
        questions[key][party].append((row, surname))
    for answers in questions.values():
        if len(answers["dem"]) == len(answers["rep"]) == 1:
            [(dem_row, surname)], [(rep_row, _)] = answers["dem"], answers["rep"]
            if (dem := small_number(dem_row, "pct")) and (rep := small_number(rep_row, "pct")):
                yield Question(dem_row, surname, dem, rep)
        elif answers["dem"] and answers["rep"] and "question_id" not in sheet:
            answers["dem"][-1][0].fail(
                "this poll lists a party twice. Add a question_id column to pair the candidates."
            )


def _describe(row: Row, election: Election, days: dict[str, date], blank_race: str | None) -> dict[str, Any]:
    race = race_of(row, election) if row["race"] else NATION if row.cells["race"] == "--" else blank_race
    end, start = days["end"], days.get("start", days["end"])
    if not end - timedelta(366) < start <= end:
        row.reject("start", "is after the poll's end or over a year before it. Check both dates.")
    if plain(row["population"]) not in POPULATION_SPELLINGS:
        row.reject("population", "is not a population. Write lv, rv or a, or leave it empty.")
    if not row["pollster"]:
        row.fail("the poll has no pollster. Name one, since each is weighed by its record.")
    return {
        "line": row.line,
        "question": row["question_id"],
        "poll": row["poll_id"] or f"{plain(row['pollster'])} {end}",
        "office": election.office,
        "year": election.year,
        "race": race or row.fail(unknown_race(row, election) + " For a national poll, write US."),
        "pollster": row["pollster"][:120],
        "date": end - timedelta(((end - start).days + 1) // 2),
        "known": max(end, days.get("published", end)),
        "sample": count(row, "sample") or None,
        "population": POPULATION_SPELLINGS[plain(row["population"])],
        "sponsor": party_of(row["sponsor"]) or "",
    }


def _without_repeats(path: Path, polls: list[dict[str, Any]], warn: Warn) -> list[dict[str, Any]]:
    latest: dict[tuple[Any, ...], dict[str, Any]] = {}
    kept = []
    for poll in sorted(polls, key=lambda poll: poll["date"]):
        figures = (
            plain(poll["pollster"]),
            *(poll[field] for field in ("race", "candidate", "population", "sample", "dem", "rep")),
        )
        twin = latest.get(figures)
        another_question = twin and twin["poll"] == poll["poll"] and twin["question"] != poll["question"]
        if twin and not another_question and (poll["date"] - twin["date"]).days <= REPEAT_DAYS:
            problem = (
                f"has the pollster, sample and shares of line {twin['line']}, so it is left out as a likely repeat."
            )
            warn(located(path, poll["line"], f"this poll {problem} Delete one of the two."))
        else:
            latest[figures] = poll
            kept.append(poll)
    return kept
