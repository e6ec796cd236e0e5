"""The reader of every poll layout: rows become questions, each with its answers."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from operator import itemgetter
from pathlib import Path
from typing import NamedTuple

from forecast.elections import Election
from forecast.elections.nominees import PARTIES
from forecast.elections.places import NATION, plain
from forecast.tables.cells import are_fractions, flag, small_number
from forecast.tables.columns import Entrant, entrants, sides_in
from forecast.tables.contests import A_TOTAL, CONTEST_FIELDS, Contest, Contests, Scope
from forecast.tables.headings import Field, Fields, Header
from forecast.tables.parties import (
    PERCENT,
    PERCENT_WORDS,
    TWO_PARTY,
    candidate_column,
    is_total,
    lead_in,
    party_of,
    split_label,
)
from forecast.tables.polls.fieldwork import FIELDWORK_FIELDS, PART_OF_SAMPLE, asks_everyone, is_no_poll
from forecast.tables.results.tallies import CANDIDATE_FIELDS, round_of
from forecast.tables.sheet import Layout, Row, Sheet, read_sheet

PLACES = ("1", "2")  # FiveThirtyEight's file of final polls has the top two candidates on one row
FIELDS: Fields = {
    **CONTEST_FIELDS,
    **CANDIDATE_FIELDS,
    **FIELDWORK_FIELDS,
    "percent": Field("the answer's percent", [f"{PERCENT_WORDS}|support|value"]),
    "reallocated": Field("whether later choices were counted", ["ranked choice reallocated"]),
    "opponent": Field("the opponent", ["opponent|rival"]),
    "matchup": Field("the candidates", ["match ?up"]),
    "spread": Field("the lead, such as D+4", ["spread|margin|lead|(net )?result"]),
    "ind_name": Field("the independent's name", ["ind (name|cand|candidate)"]),
    **{
        f"{party}_name": Field(
            f"the {word}'s name", [f"({party}|{word.lower()}(ic)?|{party[0]}) (name|cand|candidate)"]
        )
        for party, word in zip(PARTIES, ("Democrat", "Republican"), strict=True)
    },
    **{
        f"{part} {place}": Field(f"candidate {place}'s {part}", [f"cand{place} {heading}"])
        for place in PLACES
        for part, heading in (("name", "name"), ("party", "party"), ("percent", "pct"))
    },
}
_POLL = itemgetter("pollster", "end")
_SENTENCE = re.compile(r"^[^+]*[a-z]{2} [^+]*[a-z]{2}[^+]*$")
RIVAL = "the leader's rival"  # the label of the other side, where a row gives only a lead
EXPECTED = "columns for race, pollster, end_date, dem and rep, or FiveThirtyEight's columns"


class Answer(NamedTuple):
    name: str
    label: str
    percent: float


class Question(NamedTuple):
    rows: list[Row]
    contest: Contest
    answers: list[Answer]
    about: tuple[str, ...] = ()  # candidates whom the row names without saying which figure is theirs


def read_questions(path: Path, scope: Scope) -> tuple[Sheet, list[Question]]:
    election = Election(scope.office, max(scope.years))
    known = scope.known(election)

    def enough(header: Header) -> bool:
        found = set(header.columns)
        described = found & {"pollster", "rated_pollster"} and found & {"end", "middle"}
        sides = sides_in(header, election, known) - {None}
        return bool(described) and (_is_long(found) or "percent 2" in found or "spread" in found or len(sides) > 1)

    def keeps(header: Header, heading: str) -> bool:
        return (column := candidate_column(heading)) is not None and bool(
            column.label or sides_in(Header([heading], 0, 0, {}), election, known) - {None}
        )

    sheet = read_sheet(path, Layout(FIELDS, enough, EXPECTED, keeps, scope.office[:4]))
    columns = entrants(sheet, election, known, (PERCENT, "", TWO_PARTY))
    columns = columns if columns[1:] else []
    is_long = not columns and _is_long(set(sheet.headings))
    paired = [f"percent {place}" for place in PLACES] * ("percent 2" in sheet)
    figures = [column.field for column in columns] or paired or ["percent" if is_long else "spread"]
    if figures != ["spread"]:
        sheet.explain("spread", "not read: other columns give the shares")
    is_merged = not all(row["pollster"] or row["rated_pollster"] for row in sheet.rows)
    _select(sheet, figures)

    names = {column.name for column in columns} or {row["candidate"] for row in sheet.rows}
    # In FiveThirtyEight's files, a poll with no state is of the nation.
    has_place = "state" in sheet or "race" in sheet
    contests = Contests(
        sheet, scope, names, NATION if has_place and ("poll_id" in sheet or (is_long and not is_merged)) else None
    )
    placed = contests.sort()
    scale = 100 if figures != ["spread"] and are_fractions(row[f] for row in sheet.rows for f in figures) else 1
    found = _grouped(placed, scale) if is_long else (_listed(*each, columns, scale) for each in placed)
    questions = []
    for question in found:
        if question.contest.runoff:
            set_aside(question, "of a runoff")
        else:
            named = {contests.by_name(question.contest, answer.name) for answer in question.answers}
            questions.append(question._replace(contest=max(named, default=question.contest)))
    return sheet, questions


def set_aside(question: Question, rule: str, warning: str = "") -> None:
    for row in question.rows:
        row.set_aside(rule, warning if row is question.rows[0] else "")


def _is_long(fields: set[str]) -> bool:
    return "percent" in fields and bool(fields & {"candidate", "party"})


def _select(sheet: Sheet, figures: list[str]) -> None:
    sheet.keep(lambda row: row["end"] or row["middle"] or not any(map(is_total, row.values())), A_TOTAL)
    for above, row in pairwise(sheet.rows):
        # Under merged cells, a poll's further rows leave blank what they share with its first.
        is_blank = not (row["pollster"] or row["rated_pollster"] or row["end"] or row["middle"])
        if is_blank or (
            "poll_id" not in sheet and "question_id" not in sheet and row["candidate"] and _POLL(row) == _POLL(above)
        ):
            shared = (field for field in (*CONTEST_FIELDS, *FIELDWORK_FIELDS) if field in row and not row[field])
            row.update({field: above[field] for field in shared})
    # A listing's notes of events fill a row's cells with words.
    sheet.keep(lambda row: any(row[field] and not _SENTENCE.search(row[field]) for field in figures), "with no figures")
    averages = set(filter(is_no_poll, {row["pollster"] for row in sheet.rows}))
    sheet.keep(lambda row: row["pollster"] not in averages, "with an average or a result, not a poll")
    sheet.keep(asks_everyone, PART_OF_SAMPLE)
    if "reallocated" in sheet or "round" in sheet:
        sheet.keep(_is_first_choice, "of a later ranked-choice round")


def _is_first_choice(row: Row) -> bool:
    return not flag(row, "reallocated") if row["reallocated"] else round_of(row) == 1


def _grouped(placed: list[tuple[Row, Contest]], scale: int) -> Iterator[Question]:
    """A row for each answer."""
    questions: dict[tuple[Contest, str, object], list[Row]] = defaultdict(list)
    for row, contest in placed:
        key = row["question_id"] or (row["pollster"], row["end"], row["population"], row["sample"])
        questions[contest, row["poll_id"], key].append(row)
    for (contest, _, _), rows in questions.items():
        yield Question(rows, contest, [_answer(row, row["candidate"], row["party"], "percent", scale) for row in rows])


def _answer(row: Row, name: str, label: str, field: str, scale: int) -> Answer:
    if not label:
        name, label = ("", name) if party_of(name) else split_label(name)
    return Answer(name, label, scale * (small_number(row, field) or 0))


def _listed(row: Row, contest: Contest, columns: list[Entrant], scale: int) -> Question:
    """A row for each question."""
    about = tuple(
        row[field] for field in ("candidate", "opponent") if row[field] and plain(row.sheet.headings[field]) != "name"
    )
    about += (row["matchup"],) * bool(re.search(r"(?i)\w\w (vs?\.?|versus) ", row["matchup"]))
    if "percent 2" in row:
        answers = [_answer(row, row[f"name {n}"], row[f"party {n}"], f"percent {n}", scale) for n in PLACES]
    elif columns:
        answers = [
            _answer(
                row,
                column.name or row[f"{party_of(column.label) or column.label[:3]}_name"],
                column.label,
                column.field,
                scale,
            )
            for column in columns
            if row[column.field]
        ]
    else:
        answers = _from_spread(row)
    return Question([row], contest, answers, about)


def _from_spread(row: Row) -> list[Answer]:
    """A lead alone is taken as a lead in the two-party vote."""
    lead = lead_in(row["spread"]) or row.reject(
        "spread", "does not say who leads. Write it like D+4, or add dem and rep."
    )
    leader = _answer(row, lead[0], "", "", 1)._replace(percent=50 + lead[1] / 2)
    return [leader, Answer("", RIVAL, 50 - lead[1] / 2)]
