"""Whether a results file's figures are votes or percentages."""

from forecast.tables.candidate_headings import PERCENT, TWO_PARTY
from forecast.tables.cells import bounded, is_grouped
from forecast.tables.columns import CandidateColumn
from forecast.tables.results.layouts import PART_FIELDS
from forecast.tables.sheet import Row, Sheet


def votes_or_percent(sheet: Sheet, races: list[list[Row]]) -> str:
    """The field to read: votes, unless their column is empty or repeats the race's total on each candidate's row."""
    contested = [rows for rows in races if len(rows) > 1]
    repeated = contested and all(len({row["votes"] for row in rows}) == 1 for rows in contested)
    has_votes = any(row["votes"] for rows in races for row in rows)
    if "percent" in sheet and (repeated or not has_votes):
        sheet.explain("votes", "not read: another column gives the count")
        return "percent"
    if repeated and "total" in sheet.headings["votes"].lower():
        contested[0][0].reject("votes", "is the same for every candidate. Add a `votes` column with each one's own.")
    sheet.explain("percent", "not read: another column gives the count")
    return "votes"


def are_percentages(races: list[list[Row]], figures: list[str], columns: list[CandidateColumn]) -> bool:
    """Or fractions. They are if the heading says so, or if most races' figures add up like them."""
    if figures in (["percent"], ["margin"]) or len(columns) == 1:
        return True
    if any(column.kind in (PERCENT, TWO_PARTY) for column in columns):
        return True
    signs = [_adds_up_like_percentages(rows, figures) for rows in races]
    return signs.count(True) > signs.count(False)


def _adds_up_like_percentages(rows: list[Row], figures: list[str]) -> bool | None:
    """None for a race that has nothing to add."""
    first_count = rows[0]["round"], rows[0]["stage"]
    cells = [
        row[field] for row in rows if (row["round"], row["stage"]) == first_count for field in figures if row[field]
    ]
    # `45,937` is a count. `45.937` may be either, and gives the same share, unless it must be added to others.
    if cells and all(map(is_grouped, cells)) and ("," in "".join(cells) or any(map(rows[0].get, PART_FIELDS))):
        return False
    numbers = list(map(bounded, cells))
    if None in numbers:
        return False
    if not (total := sum(filter(None, numbers))):
        return None
    return 50 <= total <= 102 or 0.5 <= total <= 1.02 or (total > 0 and "%" in cells[0])
