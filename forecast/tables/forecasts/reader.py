"""A forecast made elsewhere: a share, a margin or odds for each race, with an interval if it has one."""

import re
from collections import defaultdict
from datetime import date
from pathlib import Path

from forecast.elections import Election
from forecast.elections.nominees import PARTIES, tickets
from forecast.elections.places import NATION, plain
from forecast.errors import InputError
from forecast.records.forecast import Forecast, RaceForecast
from forecast.tables.account import Account
from forecast.tables.cells import are_fractions, bounded, small_number
from forecast.tables.contests import CONTEST_FIELDS, Contests, Scope
from forecast.tables.dates import Dates
from forecast.tables.forecasts.checks import check_forecast
from forecast.tables.headings import Field, Fields, Header
from forecast.tables.known import Known
from forecast.tables.parties import MAJOR, OTHER, PERCENT_WORDS, lead_in, nominee_named, side_of_label, split_label
from forecast.tables.sheet import Layout, Row, Sheet, read_sheet

EXPECTED = "columns for race and dem_share"
PREDICTION = "preds?|prediction|predicted|projected|forecast|fit|mean|median|estimate"
SHARE = f"(?:(?:{PREDICTION}) )?(?:vote )?(?:{PERCENT_WORDS})|{PREDICTION}"
PROBABILITY = "(?:win )?(?:prob|probability|chance|odds)(?: pct| of winning)?|p win|win pct|winprob"
MARGIN = f"(?:(?:{PREDICTION}) )?(?:margin|lead|spread)"
LEVEL_SUFFIX = r"( ?(50|66|68|80|90|95|99))?( pct)?"
NAMES = {"dem": "the Democrat", "rep": "the Republican"}
EVEN, NEARLY_EVEN = {"share": 50, "odds": 50, "margin": 0}, {"share": 1, "odds": 5, "margin": 0}
LARGEST_FRACTION = {"share": 1.5, "odds": 1, "margin": 0.95}
FIGURES = [f"{whose}{kind}" for kind in ("share", "odds", "margin") for whose in ("", "dem_", "rep_")]


def read_forecast(
    path: Path, election: Election, name: str, seats: dict[str, int], known: Known | None = None
) -> tuple[Forecast, Account]:
    sources = known or Known()
    sheet = read_sheet(path, Layout(_fields(election), _enough, EXPECTED, sheet_name=election.office[:4]))
    sheet.keep(lambda row: any(map(row.get, FIGURES)), "with no figures")
    placed = Contests(sheet, Scope(election.office, [election.year], lambda _: sources)).sort(lenient=True)
    days = Dates(sheet.rows, {"as_of": lambda day: election.previous.day < day <= election.day})
    by_race: dict[str, list[Row]] = defaultdict(list)
    for row, contest in placed:
        by_race[contest.race].append(row)
    if not by_race.keys() - {NATION}:
        raise InputError(path, None, f"no row forecasts a race in {election}. Give one row for each state.")
    by_race = {race: _latest(rows, days, election) for race, rows in sorted(by_race.items())}
    sheet.keep(bool, "")

    reader = _Entries(sheet, election, sources, by_race)
    races = {race: entry for race, rows in by_race.items() if (entry := reader.entry(race, rows))}
    check_forecast(sheet, races, {race: rows[0] for race, rows in by_race.items()}, sources)
    _note_absent(sheet.account, election, races)
    national = races.pop(NATION, None)
    as_of = max((day for row in sheet.rows if (day := days.day(row, "as_of"))), default=None)
    level = _interval_level(sheet)
    return Forecast(election, name, as_of, races, seats, level, national, origin="imported"), sheet.account


def _fields(election: Election) -> Fields:
    def sided(party: str, qualifier: str) -> str:
        nominees = [] if election.is_congress else tickets(election.year, party)[-1:]
        names = "|".join(f"{plain(each.nominee)}|{plain(each.surname)}" for each in nominees)
        # Before the nominees are known, "Smith (D)" still says which side it is.
        person = f"(?:{names})(?: (?:{MAJOR[party]}))?" if names else f"(?!votes? |electoral )[a-z]+ {party[0]}"
        side = f"(?:{MAJOR[party]}|{person})"
        predicted = f"(?:(?:{PREDICTION}) )?"
        return f"{predicted}{side} ?(?:{qualifier})|(?:{qualifier})(?: for)? {side}" if qualifier else side

    return {
        **CONTEST_FIELDS,
        **{
            f"{party}_{kind}": Field(f"{whose}'s {kind}", patterns)
            for party, whose in NAMES.items()
            for kind, patterns in (
                ("share", [sided(party, SHARE), sided(party, "")]),
                ("odds", [f"{sided(party, PROBABILITY)}|(p|prob) {party}( win)?"]),
                (
                    "margin",
                    [sided(party, MARGIN), f"{MARGIN} {party[0]} (minus )?[dr]|{party[0]} (minus )?[dr] {MARGIN}"],
                ),
            )
        },
        "share": Field("the share", [f"(({PREDICTION}) )?({PERCENT_WORDS})", PREDICTION]),
        "odds": Field("the odds", [PROBABILITY]),
        "margin": Field("the lead", [MARGIN]),
        "side": Field("whose figures the row gives", ["(candidate )?party|side", "candidate( name)?"]),
        "favourite": Field(
            "whose figures the row gives",
            [f"favou?r(ite|ed)( party)?|leader|leading|(({PREDICTION}|likely) )?winner( party)?|call|pick"],
        ),
        "lo": Field("the interval's lower end", _ends("lo|low|lower|lwr", "10")),
        "hi": Field("the interval's upper end", _ends("hi|high|upper|upr", "90")),
        "level": Field("the interval's level", ["interval level|level|confidence"]),
        "as_of": Field("the forecast's day", ["as ?of( date)?|forecast ?date|model ?date|run date"]),
    }


def _ends(words: str, percentile: str) -> list[str]:
    """Of several intervals, the 80% one is read."""
    end = f"((dem |ci |conf )?(share )?)({words})( bound)?"
    return [f"{end} ?80( pct)?", end + LEVEL_SUFFIX, f"(dem )?(share )?[pq]{percentile}"]


def _enough(header: Header) -> bool:
    return bool(header.columns.keys() & {"race", "state", "district"}) and bool(header.columns.keys() & set(FIGURES))


def _latest(rows: list[Row], days: Dates, election: Election) -> list[Row]:
    """Of a race's forecasts on several days, the last before the vote."""
    dated = [days.day(row, "as_of") or date.min for row in rows]
    last = max((day for day in dated if day <= election.day), default=min(dated))
    for row in (row for row, day in zip(rows, dated, strict=True) if day != last):
        row.set_aside("with another day's forecast")
    return [row for row, day in zip(rows, dated, strict=True) if day == last]


class _Entries:
    """A column that names no party is the Democrat's, unless another says whose each row is."""

    def __init__(self, sheet: Sheet, election: Election, known: Known, by_race: dict[str, list[Row]]) -> None:
        self._sheet, self._election, self._known = sheet, election, known
        self._sides = {row.line: self._side_of(race, row) for race, rows in by_race.items() for row in rows}
        self._scales = {field: self._scale(field, by_race) for field in FIGURES}
        is_long = any(rows[1:] for rows in by_race.values())
        self._is_theirs = {kind: is_long or self._belongs_to_side(kind) for kind in EVEN}

    def _scale(self, field: str, by_race: dict[str, list[Row]]) -> int:
        """100 for fractions. Margins under one could be either, so the races' usual shares decide."""
        if not are_fractions((row[field] for row in self._sheet.rows), LARGEST_FRACTION[field.rpartition("_")[2]]):
            return 1
        leads = [
            (abs(bounded(rows[0][field]) or 0), abs(2 * (self._known.usual(race) or 50) - 100))
            for race, rows in by_race.items()
        ]
        if "margin" in field and self._known.usual_share:
            return min((100, 1), key=lambda scale: sum(abs(scale * lead - usual) for lead, usual in leads))
        return 100

    def _belongs_to_side(self, kind: str) -> bool:
        """Whether the figure beside a Republican favourite is that candidate's, or still the Democrat's."""
        rows = [row for row in self._sheet.rows if self._sides[row.line] == "rep" and bounded(row[kind]) is not None]
        if not rows or ("favourite" not in self._sheet and set(self._sides.values()) == {"rep"}):
            return True
        figures = [self._scales[kind] * (bounded(row[kind]) or 0) - EVEN[kind] for row in rows]
        # A winner of three may have under half, and a favourite on the mean may be a slight underdog on the odds.
        if min(figures) >= (0 if max(figures) < 0 else -NEARLY_EVEN[kind]):
            return True
        if max(figures) <= 0 and "side" not in self._sheet:
            return False
        whose = self._sheet.headings.get("side") or self._sheet.headings["favourite"]
        rows[figures.index(min(figures))].reject(
            kind,
            f"is behind, so it may not be the {kind} of the side in '{whose}'. If it is the Democrat's, start the "
            "column's name with dem_.",
        )

    def entry(self, race: str, rows: list[Row]) -> RaceForecast | None:
        by_side: dict[str, Row] = {}
        for row in rows:
            if (side := self._sides[row.line]) == OTHER:
                row.set_aside("for neither party")
            elif (first := by_side.setdefault(side, row)) is not row:
                row.fail(f"{race} is given twice, here and on line {first.line}. Delete one of the rows.")
        if not by_side:
            return None
        share, interval = self._share(race, by_side)
        odds = self._sided(by_side, "odds", 0, 100)
        win = odds.get("dem", 100 - odds["rep"] if "rep" in odds else None)
        return RaceForecast(
            None if share is None else round(share, 8), None if win is None else round(win / 100, 10), interval
        )

    def _side_of(self, race: str, row: Row) -> str:
        has_own = any(
            row[kind] and not (row[f"dem_{kind}"] or lead_in(row[kind])) for kind in ("share", "odds", "margin")
        )
        field = next((field for field in ("side", "favourite") if row[field]), None)
        if not (has_own and field):
            return "dem"
        return self._side_named(race, row[field]) or row.reject(field, "is not a party or a nominee. Write dem or rep.")

    def _side_named(self, race: str, text: str) -> str | None:
        name, label = split_label(text)
        nominee, listed = nominee_named(self._election, name), self._known.side_of(race, name)
        return nominee[0] if nominee else OTHER if listed == "ind" else listed or side_of_label(label or name)

    def _sided(self, by_side: dict[str, Row], kind: str, low: float, high: float) -> dict[str, float]:
        """In percent or points, by party."""
        figures = {}
        for side, row in by_side.items():
            for party, field in (
                (side if self._is_theirs[kind] else "dem", kind),
                *((party, f"{party}_{kind}") for party in PARTIES),
            ):
                if row[field] and not (field == kind and f"dem_{kind}" in row):
                    scale = self._scales[field]
                    figures[party] = scale * (small_number(row, field, low / scale, high / scale) or 0)
        return figures

    def _share(self, race: str, by_side: dict[str, Row]) -> tuple[float | None, tuple[float, float] | None]:
        row = by_side[min(by_side)]
        given = next((field for field in FIGURES if row[field] and "odds" not in field), None)
        if given is None:
            return None, None
        if lead := lead_in(row[given]):
            leader = self._side_named(race, lead[0]) or row.reject(given, "does not say who leads. Write it like D+4.")
            return {"dem": 50 + lead[1] / 2, "rep": 50 - lead[1] / 2}.get(leader), self._interval(race, row, None)
        if "margin" in given:
            if given == "margin" and not (row["side"] or row["favourite"]):
                row.reject(given, "does not say who leads. Write it like D+4, or name the column dem_margin.")
            margins = self._sided(by_side, "margin", -100, 100)
            step = self._scales[given] / 2 * (1 if "dem" in margins else -1)
            return 50 + margins.get("dem", -margins.get("rep", 0)) / 2, self._interval(race, row, (50, step))
        # A regression can predict a share outside 0-100, and its author should see what that costs.
        shares, scale = self._sided(by_side, "share", -1000, 1000), float(self._scales[given])
        if "dem" not in shares:
            return 100 - shares["rep"], self._interval(race, row, (100, -scale))
        decided = sum(shares.values()) / 100 if "rep" in shares and sum(shares.values()) > 0 else 1
        return shares["dem"] / decided, self._interval(race, row, (0, scale / decided))  # of the two-party vote

    def _interval(self, race: str, row: Row, line: tuple[float, float] | None) -> tuple[float, float] | None:
        """`line` turns an end into a share, as an offset and a slope. Without one, each end must be a lead."""
        ends = []
        for field in (field for field in ("lo", "hi") if row[field]):
            if (lead := lead_in(row[field])) and (leader := self._side_named(race, lead[0])) in PARTIES:
                ends.append(50 + lead[1] / 2 * (1 if leader == "dem" else -1))
            elif line:
                ends.append(line[0] + line[1] * (small_number(row, field, -1000, 1000) or 0))
            else:
                row.reject(field, "could be a share or a margin. Write it like D+4.")
        if len(ends) == 1 or (ends and line and (ends[1] - ends[0]) * line[1] < 0):
            row.fail("an interval needs both ends, with the lower one first. Check lo and hi.")
        return (round(min(ends), 8), round(max(ends), 8)) if ends else None


def _note_absent(account: Account, election: Election, races: dict[str, RaceForecast]) -> None:
    for kind, apart in (("", False), ("The districts ", True)):
        if absent := [race for race in election.races if race not in races and election.scored_apart(race) == apart]:
            names = f"{', '.join(absent[:60])}{' and more' * (len(absent) > 60)}"
            account.remark(f"{kind}{names} {'are' if absent[1:] else 'is'} absent, and so not forecast or scored.")


def _interval_level(sheet: Sheet) -> float | None:
    levels = {level: row for row in sheet.rows if (level := small_number(row, "level"))}
    if len(levels) > 1:
        list(levels.values())[1].reject("level", "differs from other rows. Give every interval at one level.")
    in_heading = re.search(r"\d\d", sheet.headings.get("lo", ""))
    level = next(iter(levels), float(in_heading[0].replace("10", "80")) if in_heading else None)  # p10 to p90
    return level / 100 if level and level > 1 else level
