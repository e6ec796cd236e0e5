"""Undo publishers' habits in a results file, and set aside the rows that hold no candidate's figure."""

import re

from forecast.elections.places import plain
from forecast.tables.cells import has_digit
from forecast.tables.contests.fields import CONTEST_FIELDS
from forecast.tables.results.entries import name_on
from forecast.tables.results.layouts import FIELDS, PART_FIELDS
from forecast.tables.sheet import NO_FIGURES, Row, Sheet
from forecast.tables.totals import A_TOTAL, is_no_votes, is_total


def tidy_results(sheet: Sheet, figures: list[str]) -> None:
    has_candidate_rows = "votes" in figures
    _read_result_as_call(sheet)
    telling = [field for field in (*figures, "winner", "unopposed", "reporting") if field in sheet]
    sheet.keep(lambda row: any(map(row.get, telling)) or _is_waiting_county(row), NO_FIGURES)
    if has_candidate_rows:
        sheet.keep(lambda row: not is_no_votes(name_on(row) or row["party"]), "with totals, turnout or spoilt ballots")
    _read_counties(sheet)
    if has_candidate_rows:
        _read_as_the_fec_writes(sheet)
    _read_date_as_election_day(sheet)
    if "race" in sheet or "state" in sheet:
        _set_aside_footer(sheet, figures[0])


def _is_waiting_county(row: Row) -> bool:
    """A county with no figures yet shows that its race is still counting."""
    return bool(row["county"] and (row["state"] or row["race"]))


def _read_result_as_call(sheet: Sheet) -> None:
    """A column headed `result` that has no digits names the winner."""
    is_result = plain(sheet.headings.get("margin", "")) == "result"
    if is_result and "winner" not in sheet and not any(map(has_digit, sheet.texts("margin"))):
        sheet.derive("winner", "margin")
        sheet.explain("winner", FIELDS["winner"].meaning)
        for row in sheet.rows:
            row["margin"] = ""


def _read_counties(sheet: Sheet) -> None:
    """A county's code starts with its state's, and a column headed `fips` may hold either."""
    codes = {code.removesuffix(".0") for code in sheet.texts("county_code")} - {""}
    if codes and all(re.fullmatch(r"\d{4,5}", code) for code in codes):
        if "race" not in sheet and sheet.places.get("state") in (None, sheet.places["county_code"]):
            sheet.derive("state", "county_code", lambda code: code.removesuffix(".0")[:-3])
    elif plain(sheet.headings.get("county_code", "")).startswith("fips"):
        sheet.derive("county_code", "county_code", lambda code: code if len(code) > 3 else "")
        sheet.explain("county_code", "the code of the state or county")
    if "locality" in sheet and "county" not in sheet and sheet.places["locality"] != sheet.places.get("state"):
        sheet.derive("county", "locality")


def _read_date_as_election_day(sheet: Sheet) -> None:
    """Dates in several years are those of elections, and not of one count."""
    if "year" in sheet or "election_day" in sheet:
        return
    years = {match[0] for text in sheet.texts("date") if (match := re.search(r"\d{4}", text))}
    if len(years) > 2:
        sheet.derive("election_day", "date")
        sheet.explain("date", "the election's day")


def _set_aside_footer(sheet: Sheet, field: str) -> None:
    """A last row with no label is a sum if it is as large as any, or if it follows the total."""
    if len(sheet.rows) < 2 or any(map(sheet.rows[-1].get, ("race", "state", "candidate", "party", *PART_FIELDS))):
        return
    sizes = [len(re.sub(r"\D", "", row[field])) for row in sheet.rows]
    if sizes[-1] == max(sizes) or is_total(sheet.rows[-2]["race"] or sheet.rows[-2]["state"]):
        sheet.rows.pop().set_aside(A_TOTAL)


def _read_as_the_fec_writes(sheet: Sheet) -> None:
    """The FEC heads its districts `D`, and labels its totals under `Total votes`."""
    if "district" not in sheet and (field := next((f for f in sheet.others if sheet.headings[f] == "D"), None)):
        sheet.derive("district", field, lambda text: re.sub(r"(?i) ?- ?full term", "", text))
        sheet.explain("district", CONTEST_FIELDS["district"].meaning)
    if labels := next((field for field in sheet.others if plain(sheet.headings[field]) == "total votes"), None):
        sheet.keep(lambda row: not row[labels].endswith(":"), A_TOTAL)
    for row in (row for row in sheet.rows if row["votes"].lower() in ("unopposed", "uncontested")):
        row.update(votes="", unopposed="true")
