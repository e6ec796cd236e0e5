"""Which election, race and round each row of a table belongs to. Files such as MIT's hold many."""

import re
from collections.abc import Collection
from datetime import date
from typing import NamedTuple

from forecast.elections import Election
from forecast.elections.congress import filed_as_special, senate_class
from forecast.elections.offices import OFFICES
from forecast.elections.places import NATION, STATES, TERRITORIES, is_district, plain, race_id, state_of
from forecast.errors import InputError, suggest
from forecast.tables.cells import flag, whole_number
from forecast.tables.dates import readings
from forecast.tables.headings import Field, Fields
from forecast.tables.known import Knowledge
from forecast.tables.parties import is_total
from forecast.tables.sheet import Row, Sheet
from forecast.tables.titles import ANOTHER, PRIMARY, RUNOFF, Title, stage_of, title_of

STATE_PATTERNS = (
    "state ?(po|abbrev|abbreviation|abbr|abb|abv|code|postal)|stateab|postal( code)?|abbreviation|abbr|st",
    "state|states|state or district|state district",
    "state name|statename|location|place|geography",
    "code|jurisdiction|region",
    "(state )?fips( code)?|statefp",
)
CONTEST_FIELDS: Fields = {
    "race": Field("the race", ["race", "race (code|name)|contest( name| title)?|seat"]),
    "state": Field("the state or race", [*STATE_PATTERNS, "race id"]),
    "district": Field("the district", ["(congressional )?district( number| no)?|cd|dist"]),
    "seat_name": Field("the seat", ["(office )?seat name|(senate )?class"]),
    "seat_number": Field("the district, outside the Senate", ["seat ?num(ber)?"]),
    "special": Field("whether the election is a special one", ["(is )?special( election)?"]),
    "twin": Field("whether the row may be of either of a state's races", ["overlapping special election"]),
    "year": Field("the election's year", ["cycle|election year", "year"]),
    "election_day": Field("the election's day", ["election ?(date|day)"]),
    "office": Field("the office", ["type detail", "office|office type|office ?name|office title|chamber"]),
    "stage": Field("the stage: general, runoff or primary", ["stage|election (type|stage)|phase"]),
    "type": Field("not read: it names no office or stage", ["(race |poll )?type|election"]),
    "runoff": Field("whether the row is of a runoff", ["(is )?runoff"]),
}
ANOTHER_ELECTION, ANOTHER_OFFICE, A_TOTAL = "for another election", "for another office", "with a total"
_CLASS = re.compile(r"\(?class (i{1,3}|[123])\b\)?", re.IGNORECASE)
_SPECIAL = re.compile("special|unexpired", re.IGNORECASE)
NO_FURTHER_SEAT = "for a special election that is not forecast"


class Contest(NamedTuple):
    election: Election
    race: str  # or the nation
    runoff: bool = False


class Scope(NamedTuple):
    """What is wanted from a file."""

    office: str
    years: Collection[int]
    known: Knowledge
    race: str | None = None  # for a file that is named for one race or state

    @property
    def only_year(self) -> int | None:
        return next(iter(self.years)) if len(self.years) == 1 else None


class _Unplaced(NamedTuple):
    rule: str
    problem: str = ""  # if it is a mistake


class Contests:
    """`blank` is what a row with no place is about: the nation, or None if that is a mistake."""

    def __init__(self, sheet: Sheet, scope: Scope, names: Collection[str] = (), blank: str | None = None) -> None:
        self._sheet, self._scope, self._names, self._blank = sheet, scope, names, blank
        _read_type(sheet)
        _check_titles(sheet, scope)
        self._fields = [field for field in CONTEST_FIELDS if field in sheet and field != "type"]
        # Agencies write the office under `Race` or `Contest`.
        races = {row["race"] for row in sheet.rows} if "office" not in sheet else set()
        titled = any(not race_id(text) and title_of(text).office in OFFICES for text in races)
        self._title_field = "race" if titled else "office"
        titles = [title_of(text) for text in {row[self._title_field] for row in sheet.rows}]
        self._marks_specials = "special" in sheet or any(title.special for title in titles)
        self._has_federal = any(title.office == scope.office and title.federal for title in titles)
        self._placed: dict[tuple[str, ...], Contest | _Unplaced] = {}
        self._named: dict[tuple[Contest, str], Contest] = {}

    def sort(self, lenient: bool = False) -> list[tuple[Row, Contest]]:
        """The rows that are in scope; the rest are set aside. If `lenient`, an unknown race is only a warning."""
        found = []
        for row in self._sheet.rows:
            if (key := tuple(map(row.get, self._fields, self._fields))) not in self._placed:
                self._placed[key] = self._place(row)
            if isinstance(placed := self._placed[key], Contest):
                found.append((row, placed))
            elif placed.problem and not lenient:
                row.fail(placed.problem)
            else:
                row.set_aside(placed.rule, placed.problem and f"{placed.problem} The row is left out.")
        if self._sheet.rows and not found and (year := self._scope.only_year):
            reasons = ", ".join(self._sheet.account.set_aside)
            problem = f"no row is for {Election(self._scope.office, year)}: they are {reasons}. Check the file's name."
            raise InputError(self._sheet.path, None, "\n".join([problem, *self._sheet.account.warnings[:1]]))
        self._sheet.rows = [row for row, _ in found]
        return found

    def by_name(self, contest: Contest, name: str, row: Row | None = None) -> Contest:
        """A name tells a state's two Senate races apart. With `row`, it is an error if it cannot."""
        is_said = self._marks_specials or (row and row["seat_name"]) or contest.race.endswith("-S")
        if not name or contest.election.office != "senate" or is_said:
            return contest
        if (contest, name) not in self._named:
            races = self._scope.known(contest.election).races_of(name, contest.race)
            if races[1:] and row:
                row.fail(f"both of {contest.race}'s races have a candidate of this surname. Add a `special` column.")
            self._named[contest, name] = contest._replace(race=races[0]) if len(races) == 1 else contest
        return self._named[contest, name]

    def _place(self, row: Row) -> Contest | _Unplaced:
        text = row[self._title_field]
        is_place = self._title_field == "race" and (race_id(text) or not text)
        title = Title(self._scope.office, True) if is_place or not text else title_of(text)
        if not (year := self._year(row)):
            return _Unplaced(A_TOTAL)
        if year not in self._scope.years and year - 1 not in self._scope.years:
            return _Unplaced(ANOTHER_ELECTION)
        if title.office is None and not self._has_federal:
            row.reject(self._title_field, "is not an office that Hindsight knows. Write President, Senate or House.")
        generic = self._scope.office == "senate" and title.office == "house" and self._race(row, title) == NATION
        if not generic and (title.office != self._scope.office or (self._has_federal and not title.federal)):
            return _Unplaced(ANOTHER_OFFICE if title.stage != PRIMARY else "for a primary")
        stage = stage_of(row["stage"]) or row.reject("stage", "is not a stage. Write general, runoff or primary.")
        if PRIMARY in (stage, title.stage):
            return _Unplaced("for a primary")
        runoff = RUNOFF in (stage, title.stage) or flag(row, "runoff")
        election = Election(self._scope.office, year - (runoff and year % 2))  # January's belongs to November
        if election.year not in self._scope.years:
            return _Unplaced(ANOTHER_ELECTION)
        if row["election_day"] and not runoff and election.day not in self._days(row):
            return _Unplaced("for another election day")
        race = self._seat(row, title, election)
        return race if isinstance(race, _Unplaced) else Contest(election, race, runoff)

    def _year(self, row: Row) -> int | None:
        if is_total(row["year"]):
            return None
        if row["year"]:
            return whole_number(row["year"]) or row.reject("year", "is not a year. Write it like 2028.")
        if row["election_day"]:
            return self._days(row)[0].year
        return self._scope.only_year or row.fail("the row has no year. Add one.")

    def _days(self, row: Row) -> list[date]:
        days = [span.end for span in readings(row["election_day"]) if span]
        return days or row.reject("election_day", "is not a date. Write it like 2028-11-07.")

    def _place_text(self, row: Row, title: Title) -> str:
        own = row["race"] if self._title_field != "race" or title.office == ANOTHER or race_id(row["race"]) else ""
        texts = [text for text in (own, row["state"], title.state) if text]
        if not texts and not row["district"].isdigit() and race_id(row["district"]) not in (None, "AL"):
            return row["district"]
        return next((text for text in texts if race_id(text)), next(iter(texts), ""))

    def _race(self, row: Row, title: Title) -> str | None:
        if text := self._place_text(row, title):
            return race_id(_CLASS.sub("", text))
        if plain(row["seat_name"]) == "generic" or "--" in (row.as_typed("race"), row.as_typed("state")):
            return NATION
        return self._scope.race or self._blank

    def _seat(self, row: Row, title: Title, election: Election) -> str | _Unplaced:
        text, race = self._place_text(row, title), self._race(row, title)
        district = row["district"] or title.district
        if race is None and not text and "race" not in self._sheet.places.keys() - {self._title_field}:
            race = self._race_of_candidates(election) if "state" not in self._sheet else None
        if is_total(text) or (is_total(district) and election.office == "house" and "wide" not in district.lower()):
            return _Unplaced(A_TOTAL)
        if plain(text) in TERRITORIES or (election.is_congress and race and state_of(race) == "DC"):
            return _Unplaced("for a place with no vote")
        if race == NATION:
            return race
        special = title.special or flag(row, "special") or bool(_SPECIAL.search(f"{row['stage']} {district}"))
        if race and election.office == "senate":
            return self._senate_seat(row, title, election, race, special)
        if race and special and election.office == "house" and _SPECIAL.search(district):
            return _Unplaced(NO_FURTHER_SEAT)
        district = district or row["seat_number"] or row["seat_name"]
        if race in STATES and district and plain(district) != "statewide":
            whole = race_id(district)  # the column may hold `ME-2` as well as `2`
            number = re.sub(r"[.,]0$", "", district)
            race = whole if whole and whole != race and state_of(whole) == race else race_id(f"{race} {number}")
        if race and election.office == "house":
            if special and (election.year, race) not in filed_as_special(election.office):
                return _Unplaced(NO_FURTHER_SEAT)
            if race in STATES and f"{race}-2" not in election.races:
                race = f"{race}-1"
            if is_district(race) and election.year < election.rules.first_forecast:
                return race  # the sources' history, from before the apportionments that Hindsight holds
        if race not in election.races and not election.is_congress and (electors := re.fullmatch(r"(.+)\(\d+\)", text)):
            race = race_id(electors[1])
        return race if race in election.races else _unknown(f"{text} {district}".strip(), election)

    def _senate_seat(self, row: Row, title: Title, election: Election, race: str, special: bool) -> str | _Unplaced:
        field = "district" if row["district"] else self._title_field
        if is_district(race) or (row["district"] or title.district).strip("0.").isdigit():
            if title.federal:
                return _unknown(f"{self._place_text(row, title)} {row['district']}".strip(), election)
            row.reject(field, "is a district, so this may be a state's Senate. Write U.S. Senate or State Senate.")
        if flag(row, "twin"):
            return _Unplaced("for either of a state's two races")
        in_name = _CLASS.search(self._place_text(row, title) + row[self._title_field])
        seat = plain(in_name[1] if in_name else row["seat_name"]).removeprefix("class ")
        if seat and not (number := {"i": 1, "ii": 2, "iii": 3, "1": 1, "2": 2, "3": 3}.get(seat)):
            return _Unplaced("for a part of the state")
        special = special or race.endswith("-S") or bool(seat and number != senate_class(election.year))
        state = state_of(race)
        own = [each for each in election.races if state_of(each) == state]
        if special:
            named = race.endswith("-S") and not own
            return (
                f"{state}-S"
                if f"{state}-S" in own
                else _unknown(race, election)
                if named
                else _Unplaced(NO_FURTHER_SEAT)
            )
        return own[0] if own else _unknown(self._place_text(row, title), election)

    def _race_of_candidates(self, election: Election) -> str | None:
        """A table of one race often names only its candidates. For the House, a district column may say the rest."""
        known = self._scope.known(election)
        found = [race for name in self._names for race in known.races_of(name)]
        best = sorted(set(found), key=found.count, reverse=True)
        if not best or found.count(best[0]) < 2 or (best[1:] and found.count(best[1]) > 1):
            self._sheet.fail(
                "nothing says which race the table is for. Add a `race` column, or put the race in the file's name, "
                f"as in {election}.PA.csv or {election}.US.csv."
            )
        self._sheet.account.remark(f"Its candidates are those of {best[0]}.")
        return best[0]


def _read_type(sheet: Sheet) -> None:
    """A column headed `type` or `election` may hold offices, stages or something else."""
    texts = {text for row in sheet.rows if len(text := row["type"]) > 3} if "type" in sheet else set()
    is_office = any(title_of(text).office in OFFICES for text in texts)
    is_stage = any(re.search("(?i)general|runoff|primary", text) for text in texts) and all(map(stage_of, texts))
    if (field := "office" if is_office else "stage" if is_stage else None) and field not in sheet:
        sheet.derive(field, "type", str)
        sheet.explain(field, CONTEST_FIELDS[field].meaning)


def _check_titles(sheet: Sheet, scope: Scope) -> None:
    for line, title in sheet.titles if scope.only_year else ():
        years = {int(year) for year in re.findall(r"\b(?:19|20)\d\d\b", title) if "year" not in sheet}
        offices = {office for office in OFFICES if office in title.lower() and "office" not in sheet}
        is_far = years and all(abs(year - max(scope.years)) > 1 for year in years)
        if is_far or (offices and scope.office not in offices):
            problem = f"the title '{title.strip()[:60]}' is not of {scope.office}-{scope.only_year}"
            sheet.account.doubt("titles", line, f"{problem}, but the rows under it are read as if it were.")


def _unknown(given: str, election: Election) -> _Unplaced:
    names = [*(state.name for state in STATES.values()), *election.races]
    fix = suggest(given[:60], names) if given else ""
    fix = fix if fix.startswith("Did") else "Use a state's name or code, a district such as ME-2, or US for the nation."
    if election.is_congress and (place := race_id(given) or race_id(given.rpartition(" ")[0])):
        own = [race for race in election.races if state_of(race) == state_of(place)]
        fix = f"That state has {f'{own[0]} to {own[-1]}' if own[1:] else own[0] if own else 'no race'}."
        fix += " Add a `district` column." if own[1:] and place in STATES and election.office == "house" else ""
    return _Unplaced("for an unknown race", f"'{given[:60]}' is not a race in {election}. {fix}")
