"""The reader of every results layout: rows become each candidate's votes in each race."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from forecast.elections import Election
from forecast.elections.congress import caucusing, true_sides
from forecast.elections.nominees import PARTIES
from forecast.elections.places import NATION, plain, state_of, surname
from forecast.tables.cells import (
    TICKS,
    are_fractions,
    bounded,
    count,
    flag,
    has_digit,
    is_grouped,
    is_yes,
    small_number,
)
from forecast.tables.columns import Entrant, entrants, sides_in
from forecast.tables.contests import A_TOTAL, CONTEST_FIELDS, Contest, Contests, Scope
from forecast.tables.headings import Field, Fields, Header
from forecast.tables.known import Known
from forecast.tables.parties import (
    INDEPENDENT,
    OTHER,
    PERCENT,
    PERCENT_WORDS,
    TWO_PARTY,
    VOTES,
    folded,
    is_many,
    is_no_votes,
    is_total,
    nominee_named,
    party_of,
    side_of_label,
    split_label,
)
from forecast.tables.results.parts import PART_FIELDS, Entry, added
from forecast.tables.sheet import Layout, Row, Sheet, read_sheet

CANDIDATE_FIELDS: Fields = {
    "candidate": Field(
        "the candidate",
        ["candidates?|candidate (full )?name|choice( name)?", "(candidate )?last name|last|answer|nominee", "name"],
    ),
    "party": Field(
        "the candidate's party",
        [
            "party detailed|ballot party|(candidate|choice) party|party line|ballot line",
            "party",
            "party (name|code|id|affiliation|abbreviation)|(individual|political) party",
        ],
    ),
    "party_kind": Field("the party, where its own column is blank or unclear", ["party simplified"]),
    "round": Field("the round of a ranked-choice count", ["(ranked choice |rcv )?round"]),
}
_IN_ROUND = r"( votes| results| count)?"
FIELDS: Fields = {
    **CONTEST_FIELDS,
    **CANDIDATE_FIELDS,
    **PART_FIELDS,
    "locality": Field("the county, where another column has the state", ["place|location|jurisdiction( name)?"]),
    "no_candidate": Field("what a row with no candidate counts", ["alt result text"]),
    "votes": Field(
        "the candidate's votes",
        [
            f"candidate ?votes|general (results|votes)|(first (round|choice)|round 1){_IN_ROUND}",
            "votes|vote|vote ?count|popular votes?|num votes",
            "total votes|votes total|vote total|count",
        ],
    ),
    "last_votes": Field(
        "the votes in the last round",
        [f"((final|last|maximum) round|(ge )?runoff( election)? votes la|ge runoff( election)? votes){_IN_ROUND}"],
    ),
    "percent": Field("the candidate's percent", [f"{PERCENT_WORDS}|votes? pct|general pct"]),
    "margin": Field("the lead, such as D+4", ["(dem |d )?(margin|lead|spread)( pct)?|result"]),
    "write_in": Field("whether the votes were written in", ["write ?in"]),
    "unopposed": Field("whether the candidate was unopposed", ["unopposed|uncontested"]),
    "winner": Field(
        "who won",
        [
            "winner|called|call|called for|won|elected|(projected|declared) winner|race call"
            "|is winner|(ge )?winner indicator|winning party|winner party"
        ],
    ),
    "reporting": Field(
        "the percent counted",
        [
            "(pct |percent |est |estimated )?(of )?(votes? )?(reporting|counted|reported)( pct| percent)?|eevp"
            "|(est |estimated )?(pct|percent)( of)?( votes?)? in|(est |estimated )?votes? in"
            "|(pct |percent )?(of )?(expected|est|estimated) votes?( pct)?"
            "|(pct|percent|share) (complete|counted)|progress",
            "(pct |percent )?(precincts|reporting units) ?(reporting|reported|in)?(?<!precincts) ?(pct|percent)?",
        ],
    ),
    "precincts": Field("how many precincts there are", ["(total )?precincts( total)?"]),
    "official": Field("whether the count is final", ["(is )?(certified|official)"]),
    "unofficial": Field("whether the count is unofficial", ["unofficial"]),
    "status": Field("whether the count is partial", ["(count )?status"]),
    "as_of": Field("the day of the count", ["as ?of( date)?", "(last )?updated( at)?|timestamp"]),
    "date": Field("the day of the count", ["date"]),
}
EXPECTED = "columns for race, dem and rep, or for race, party or candidate, and votes"
LAST_ROUND, RUNOFF_ROUND = 99, 100


@dataclass
class Candidate:
    name: str  # empty where the file gives only the party
    side: str | None  # dem, rep or other; None where nothing says which
    entries: list[Entry]
    first: float | None = None  # votes or percent in the first count
    last: float | None = None  # in the last round, if there is more than one

    @property
    def row(self) -> Row:
        return self.entries[0].row


@dataclass
class Tally:
    election: Election
    race: str
    rows: list[Row]
    candidates: list[Candidate] = field(default_factory=list)
    scattered: float = 0  # votes for no one candidate
    rounds: list[int] = field(default_factory=list)

    def votes_of(self, party: str) -> float | None:
        """In the first count, with the party's candidates added together."""
        figures = [each.first for each in self.candidates if each.side == party and each.first is not None]
        return sum(figures) if figures else None

    @property
    def all_votes(self) -> float:
        return sum(each.first or 0 for each in self.candidates) + self.scattered


@dataclass
class Returns:
    sheet: Sheet
    tallies: list[Tally]
    columns: list[Entrant]  # empty where each candidate has a row
    in_percent: bool


def read_returns(path: Path, scope: Scope) -> Returns:
    election = Election(scope.office, max(scope.years))
    known = scope.known(election)

    def enough(header: Header) -> bool:
        found, sides = set(header.columns), sides_in(header, election, known)
        is_long = bool(found & {"votes", "percent"} and found & {"candidate", "party"})
        has_place = bool(found & {"race", "state", "county", "county_code", "district"})
        one_figure = has_place and ("dem" in sides or found & {"margin", "winner"}) and not is_long
        return is_long or set(PARTIES) <= sides or bool(one_figure) or {"rep", OTHER} <= sides

    def keeps(header: Header, heading: str) -> bool:
        """Where candidates have columns, any other might be one too."""
        return "dem" in sides_in(header, election, known) or not header.columns.keys() & {"candidate", "party"}

    sheet = read_sheet(path, Layout(FIELDS, enough, EXPECTED, keeps, scope.office[:4]))
    columns = entrants(sheet, election, known, (VOTES, "", TWO_PARTY, PERCENT))
    is_long = ("votes" in sheet or "percent" in sheet) and ("candidate" in sheet or "party" in sheet)
    if is_long and len(columns) < 2:
        columns = []
    amounts = [column.field for column in columns] or (["votes", "percent"] if is_long else ["margin"])
    for unread in {"votes", "percent", "margin"} - set(amounts):
        sheet.explain(unread, "not read: other columns give the count")
    if "margin" in sheet and "winner" not in sheet and not any(has_digit(row["margin"]) for row in sheet.rows):
        _read_result_as_call(sheet)
    # A county with no figures yet shows that its race is still counting.
    sheet.keep(
        lambda row: (
            any(map(row.get, (*amounts, "winner", "unopposed", "reporting")))
            or (row["county"] and (row["state"] or row["race"]))
        ),
        "with no figures",
    )
    if is_long and not columns:
        sheet.keep(lambda row: not is_no_votes(_name(row) or row["party"]), "with totals, turnout or spoilt ballots")
    _prepare(sheet, amounts)

    names = {column.name for column in columns} or {row["candidate"] for row in sheet.rows}
    contests = Contests(sheet, scope, names, NATION if "seat_name" in sheet else None)
    by_race: dict[tuple[Election, str], list[tuple[Row, Contest]]] = defaultdict(list)
    for row, contest in contests.sort():
        contest = contest if columns else contests.by_name(contest, row["candidate"], row)
        if contest.race == NATION:
            row.set_aside(A_TOTAL)
        else:
            by_race[contest.election, contest.race].append((row, contest))
    sheet.keep(bool, "")

    races = [[row for row, _ in rows] for rows in by_race.values()]
    if is_long and not columns:
        amounts = [_amount_field(sheet, races)]
    in_percent = amounts == ["margin"] or _in_percent(races, amounts, columns)
    tallies = [
        _tally(election, race, rows, list(_entries(rows, columns, amounts[0], in_percent)), scope.known(election))
        for (election, race), rows in by_race.items()
    ]
    if in_percent:
        _require_whole_races(sheet, tallies, amounts)
    return Returns(sheet, tallies, columns, in_percent)


def _read_result_as_call(sheet: Sheet) -> None:
    if plain(sheet.headings["margin"]) == "result":
        sheet.derive("winner", "margin", str)
        sheet.explain("winner", FIELDS["winner"].meaning)
        for row in sheet.rows:
            row["margin"] = ""


def _name(row: Row) -> str:
    return row["candidate"] or row["no_candidate"]


def _prepare(sheet: Sheet, amounts: list[str]) -> None:
    """What only the whole file can show: a state in the counties' codes, a sum with no label, many elections' days."""
    codes = {row["county_code"].removesuffix(".0") for row in sheet.rows} - {""}
    if codes and all(re.fullmatch(r"\d{4,5}", code) for code in codes):
        if "race" not in sheet and sheet.places.get("state") in (None, sheet.places["county_code"]):
            sheet.derive("state", "county_code", lambda code: code.removesuffix(".0")[:-3])
    elif plain(sheet.headings.get("county_code", "")).startswith("fips"):
        sheet.derive("county_code", "county_code", lambda code: code if len(code) > 3 else "")
        sheet.explain("county_code", "the code of the state or county")
    if "locality" in sheet and "county" not in sheet and sheet.places["locality"] != sheet.places.get("state"):
        sheet.derive("county", "locality", str)
    if "votes" in amounts:
        _prepare_fec(sheet)
    if "date" in sheet and "year" not in sheet and "election_day" not in sheet:
        years = {match[0] for row in sheet.rows if (match := re.search(r"\d{4}", row["date"]))}
        if len(years) > 2:
            sheet.derive("election_day", "date", str)
            sheet.explain("date", "the election's day")
    if "race" in sheet or "state" in sheet:
        _set_aside_footer(sheet, amounts[0])


def _set_aside_footer(sheet: Sheet, field: str) -> None:
    """A last row with no label is a sum if it is as large as any, or if it follows the total."""
    if len(sheet.rows) < 2 or any(map(sheet.rows[-1].get, ("race", "state", "candidate", "party", *PART_FIELDS))):
        return
    sizes = [len(re.sub(r"\D", "", row[field])) for row in sheet.rows]
    if sizes[-1] == max(sizes) or is_total(sheet.rows[-2]["race"] or sheet.rows[-2]["state"]):
        sheet.rows.pop().set_aside(A_TOTAL)


def _prepare_fec(sheet: Sheet) -> None:
    """The FEC heads its districts `D`, and labels its totals under `Total votes`."""
    if "district" not in sheet and (field := next((f for f in sheet.others if sheet.headings[f] == "D"), None)):
        sheet.derive("district", field, lambda text: re.sub(r"(?i) ?- ?full term", "", text))
        sheet.explain("district", CONTEST_FIELDS["district"].meaning)
    if labels := next((field for field in sheet.others if plain(sheet.headings[field]) == "total votes"), None):
        sheet.keep(lambda row: not row[labels].endswith(":"), A_TOTAL)
    for row in (row for row in sheet.rows if row["votes"].lower() in ("unopposed", "uncontested")):
        row.update(votes="", unopposed="true")


def _amount_field(sheet: Sheet, races: list[list[Row]]) -> str:
    """Votes, unless their column is empty or repeats the race's total on each candidate's row."""
    contested = [rows for rows in races if rows[1:]]
    repeated = contested and all(len({row["votes"] for row in rows}) == 1 for rows in contested)
    has_votes = any(row["votes"] for rows in races for row in rows)
    chosen = "percent" if "percent" in sheet and (repeated or not has_votes) else "votes"
    if chosen == "votes" and repeated and "total" in sheet.headings["votes"].lower():
        contested[0][0].reject("votes", "is the same for every candidate. Add a `votes` column with each one's own.")
    sheet.explain({"votes": "percent", "percent": "votes"}[chosen], "not read: another column gives the count")
    return chosen


def _in_percent(races: list[list[Row]], amounts: list[str], columns: list[Entrant]) -> bool:
    """Percentages or fractions, if the heading says so or most races' figures add up like them."""
    if amounts == ["percent"] or len(columns) == 1 or any(column.kind in (PERCENT, TWO_PARTY) for column in columns):
        return True
    balance = 0
    for rows in races:
        first = [row for row in rows if (row["round"], row["stage"]) == (rows[0]["round"], rows[0]["stage"])]
        cells = [row[field] for row in first for field in amounts if row[field]]
        figures = [bounded(cell) for cell in cells]
        # `45,937` is a count. `45.937` may be either, and gives the same share, unless it must be added to others.
        grouped = all(map(is_grouped, cells)) and ("," in "".join(cells) or any(map(first[0].get, PART_FIELDS)))
        if total := -1 if None in figures or (cells and grouped) else sum(filter(None, figures)):
            balance += 1 if 50 <= total <= 102 or 0.5 <= total <= 1.02 or (total > 0 and "%" in cells[0]) else -1
    return balance > 0


def _require_whole_races(sheet: Sheet, tallies: list[Tally], amounts: list[str]) -> None:
    """Percentages cannot be added over a race's parts. Fractions become percentages here."""
    scale = 100 if are_fractions(row[field] for row in sheet.rows for field in amounts) else 1
    for tally in tallies:
        places = {(row["county"], row["county_code"], row["precinct"]): row for row in tally.rows}
        if len(places) > 1:
            row = list(places.values())[1]
            row.fail(f"this is part of {tally.race}, and percentages of parts cannot be added. Give votes instead.")
        tally.scattered *= scale
        for candidate in tally.candidates:
            candidate.first, candidate.last = (value and value * scale for value in (candidate.first, candidate.last))


def _entries(rows: list[tuple[Row, Contest]], columns: list[Entrant], amount: str, percent: bool) -> Iterator[Entry]:
    figure = small_number if percent else count
    for row, contest in rows:
        number = RUNOFF_ROUND if contest.runoff else round_of(row)
        for column in columns:
            if row[column.field]:
                yield Entry(row, column.field, number, column.name, column.label, figure(row, column.field))
        if not columns and amount != "margin":
            name, own_label = split_label(_name(row))
            labels = (row["party"], row["party_kind"], own_label, name if party_of(name) else "")
            label = next((label for label in labels if side_of_label(label)), row["party"])
            name = "" if party_of(name) else name
            # MIT's mark for an unopposed name that was left off the ballot.
            votes = None if row[amount] == "-1" and "mode" in row else figure(row, amount)
            yield Entry(row, amount, number, name, label, votes)
            if row["last_votes"]:
                yield Entry(row, "last_votes", LAST_ROUND, name, label, figure(row, "last_votes"))


def round_of(row: Row) -> int:
    if not row["round"]:
        return 1
    words = plain(row["round"].removesuffix(".0")).replace("round", "").strip()
    number = {"first": 1, "first choice": 1, "second": 2, "final": LAST_ROUND, "last": LAST_ROUND}.get(words)
    if re.fullmatch(r"\d\d?(st|nd|rd|th)?", words):
        number = max(1, int(re.sub(r"\D", "", words)))
    return number or (
        RUNOFF_ROUND if words == "runoff" else row.reject("round", "is not a round. Write 1, 2 or final.")
    )


def _tally(election: Election, race: str, rows: list[tuple[Row, Contest]], entries: list[Entry], known: Known) -> Tally:
    tally = Tally(election, race, [row for row, _ in rows], rounds=sorted({entry.round for entry in entries}) or [1])
    people: dict[tuple[str, str | None], list[Entry]] = defaultdict(list)
    for entry in entries:
        nominee = nominee_named(election, entry.name)
        if is_many(entry.name) or not (entry.name or entry.label) or (not entry.name and is_many(entry.label)):
            people["", None].append(entry)
        elif nominee or not entry.name:
            people[
                nominee[1] if nominee else "", nominee[0] if nominee else party_of(entry.label) or plain(entry.label)
            ].append(entry)
        else:
            # A person keeps the votes of all their ballot lines, but rivals who are listed by surname may share one.
            people[folded(entry.name), party_of(entry.label) if " " not in entry.name else None].append(entry)
    _join_lines_of_surnames(people)
    tally.scattered = added(race, _in_round(people.pop(("", None), []), tally.rounds[0]), may_repeat=True) or 0
    for own in people.values():
        first, *later = (added(race, _in_round(own, number)) for number in tally.rounds)
        last = later[-1] if later else None
        tally.candidates.append(Candidate(own[0].name, _side(tally, own, known), own, first, last))
    _demote_strays(tally)
    return tally


def _in_round(entries: list[Entry], number: int) -> list[Entry]:
    return [entry for entry in entries if entry.round == number]


def _join_lines_of_surnames(people: dict[tuple[str, str | None], list[Entry]]) -> None:
    for name in [name for name, party in people if name and party is None]:
        if len(majors := [party for party in PARTIES if (name, party) in people]) == 1:
            people[name, majors[0]] += people.pop((name, None))


def _side(tally: Tally, entries: list[Entry], known: Known) -> str | None:
    election, name = tally.election, entries[0].name
    if nominee := nominee_named(election, name):
        return nominee[0]
    labelled = {side_of_label(entry.label) for entry in entries}
    side = next((side for side in (*PARTIES, OTHER) if side in labelled), None)
    # Sanders counts as a Democrat whatever his ballot line, and Osborn does not. A House member may share a surname.
    exception = true_sides().get((state_of(tally.race), surname(name))) if election.is_congress else None
    if exception and (election.office == "senate" or exception == "rep" or side not in PARTIES):
        return exception
    if not name and election.office == "senate" and re.fullmatch(INDEPENDENT, plain(entries[0].label)):
        return "dem" if (election.year, tally.race) in caucusing(election.office) else OTHER
    listed = known.side_of(tally.race, name) if name else None
    if election.is_congress and not listed and all(is_yes(entry.row["write_in"]) for entry in entries):
        return OTHER
    return side or (OTHER if listed == "ind" else listed)


def _demote_strays(tally: Tally) -> None:
    """Write-ins sometimes carry a party's label beside that party's real candidate."""
    for party in PARTIES:
        own = [each for each in tally.candidates if each.side == party]
        named = [each for each in own if each.name]
        real = [each for each in named if nominee_named(tally.election, each.name)] or named
        for each in own if real else ():
            if each not in real and each.entries[0].field in ("votes", "percent"):
                each.side = OTHER


def is_flagged(entry: Entry) -> bool:
    """Whether a candidate's own row says that they won."""
    text = entry.row["winner"]
    is_ticked = any(tick in entry.row["candidate"] for tick in TICKS)
    return (
        is_ticked
        or bool(is_yes(text))
        or plain(text) in ("w", "won", "winner", "elected")
        or flag(entry.row, "unopposed")
    )
