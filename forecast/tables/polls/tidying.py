"""Fill the gaps that merged cells leave in a file of polls, and set aside the rows that are no poll's answer."""

import re
from itertools import pairwise

from forecast.tables.candidate_rows import round_of
from forecast.tables.cells import flag
from forecast.tables.contests.fields import CONTEST_FIELDS
from forecast.tables.polls.fieldwork import FIELDWORK_FIELDS, keep_whole_polls
from forecast.tables.sheet import NO_FIGURES, Row, Sheet
from forecast.tables.totals import A_TOTAL, is_total

_SENTENCE = re.compile(r"^[^+]*[a-z]{2} [^+]*[a-z]{2}[^+]*$")  # as in a listing's notes of events


def tidy_polls(sheet: Sheet, figures: list[str]) -> None:
    sheet.keep(lambda row: row["end"] or row["middle"] or not any(map(is_total, row.values())), A_TOTAL)
    _fill_merged_cells(sheet)
    numbers = {text for field in figures for text in sheet.texts(field) if text and not _SENTENCE.search(text)}
    sheet.keep(lambda row: not numbers.isdisjoint(map(row.get, figures)), NO_FIGURES)
    keep_whole_polls(sheet)
    if "reallocated" in sheet or "round" in sheet:
        sheet.keep(_is_first_choice, "of a later ranked-choice round")


def _fill_merged_cells(sheet: Sheet) -> None:
    """A poll's further rows leave blank what they share with its first."""
    shared = [field for field in (*CONTEST_FIELDS, *FIELDWORK_FIELDS) if field in sheet]
    has_ids = "poll_id" in sheet or "question_id" in sheet
    for above, row in pairwise(sheet.rows):
        is_blank = not (row["pollster"] or row["rated_pollster"] or row["end"] or row["middle"])
        if is_blank or (not has_ids and _is_further_answer(row, above)):
            row.update({field: above[field] for field in shared if not row[field]})


def _is_further_answer(row: Row, above: Row) -> bool:
    return bool(row["candidate"]) and (row["pollster"], row["end"]) == (above["pollster"], above["end"])


def _is_first_choice(row: Row) -> bool:
    return not flag(row, "reallocated") if row["reallocated"] else round_of(row) == 1
