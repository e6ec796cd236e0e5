"""How authors' files spell races, parties and their column headings."""

import re

from forecast.author.cells import count
from forecast.author.sheet import Fields, Row, Sheet
from forecast.elections import Election
from forecast.errors import InputError, suggest
from forecast.places import NATION, STATES, TERRITORIES, plain, race_id, state_of
from forecast.tickets import PARTIES, Ticket, tickets

PARTY_WORDS = {
    "dem": r"d|dem|dems|democrat|democrats|democratic|dfl|democratic farmer labor|democratic npl|democratic party",
    "rep": r"r|rep|reps|gop|republican|republicans|republican party",
}
PERCENT = r"pct|percent|percentage|per|share|vote share|voteshare|pv2p|pv|2p|two party share|two party"
VOTES = r"votes|vote|total|count|total votes|popular vote"

PLACE_FIELDS: Fields = {
    "race": [
        "race",
        "state (po|abbrev|abbreviation|abbr|abb|abv|code|postal)|stateab|postal( code)?|abbreviation|abbr|code|st",
        "state|states",
        "state name|statename|location|place|contest|jurisdiction",
        "(state )?fips( code)?|statefp|race id",
    ],
    "district": ["district|cd|congressional district|seat number"],
    "special": ["special"],
    "year": ["year|cycle|election year"],
    "office": ["office|office type|office name"],
    "stage": ["stage"],
}
CANDIDATE_FIELDS: Fields = {
    "candidate": ["candidate|candidate name", "last name|answer|nominee", "name"],
    "party": ["party detailed|ballot party|candidate party|party line|ballot line", "party", "party (simplified|name)"],
}


def _nominees(election: Election, party: str) -> list[Ticket]:
    return [] if election.is_congress else tickets(election.year, party)


def party_headings(election: Election, party: str, qualifier: str = "") -> str:
    """A pattern for a party's column: `dem`, `Harris (D)` or, with a qualifier, `votes_dem` and `Harris %`."""
    words = PARTY_WORDS[party]
    names = "|".join(f"(?:{plain(t.nominee)}|{plain(t.surname)})" for t in _nominees(election, party)[-1:])
    # Before the nominees are known, "Smith (D)" still says which side it is.
    side = (
        f"(?:{words}|(?:{names})(?: (?:{words}))?)" if names else f"(?:{words}|(?!votes? |electoral )[a-z]+ {party[0]})"
    )
    return f"{side} ?(?:{qualifier})|(?:{qualifier})(?: for)? {side}" if qualifier else side


def party_of(text: str) -> str | None:
    return next((party for party, words in PARTY_WORDS.items() if re.fullmatch(words, plain(text))), None)


def nominee_named(election: Election, text: str) -> tuple[str, str] | None:
    """The party and surname of the nominee, at any time in the campaign, whom `text` names."""
    words = plain(text).split()
    entries = ((party, entry.surname) for party in PARTIES for entry in _nominees(election, party))
    return next(((party, surname) for party, surname in entries if surname.lower() in words), None)


def rows_for(sheet: Sheet, election: Election) -> Sheet:
    """Files such as MIT's hold many years, offices and stages."""

    def belongs(row: Row) -> bool:
        return (
            not (row["year"] and (is_total(row["year"]) or not row["year"][0].isdigit()))
            and (not row["year"] or count(row, "year") == election.year)
            and (
                not row["office"]
                or plain(row["office"]) == election.office[0]
                or election.office[:4] in row["office"].lower()
            )
            and plain(row["stage"]) in ("", "general", "gen", "general election", "jungle primary")
            and not (election.office == "house" and _is_special(row))
            and not (election.is_congress and race_id(row["race"]) == "DC")  # its delegate has no vote
        )

    rows = [row for row in sheet.rows if belongs(row)]
    if sheet.rows and not rows:
        raise InputError(sheet.path, None, f"no row is for {election}. Check the file's name and its year column.")
    return Sheet(sheet.path, sheet.headings, rows)


def _is_special(row: Row) -> bool:
    return plain(row["special"]) in ("true", "yes", "y", "1")


def is_total(text: str) -> bool:
    words = plain(text)
    return bool(re.fullmatch(r"(.+ )?(sub)?totals?( .+)?|sum|all|all states|overall|percent(age)?s?", words))


def is_outside(text: str) -> bool:
    """A row that is no race and no mistake: a total or a territory."""
    return is_total(text) or plain(text) in TERRITORIES


def race_of(row: Row, election: Election) -> str | None:
    """The row's race in this election, the nation, or None."""
    district = row["district"]
    race = race_id(row["race"]) if row["race"] else None
    if district and race in STATES:
        whole = race_id(district)  # the column may hold `ME-2` as well as `2`
        race = whole if whole and whole != race and state_of(whole) == race else race_id(f"{race} {district}")
    if race in STATES and election.is_congress:
        # A state's name is enough where it has one race: an at-large seat, or a special with no regular race beside it.
        own = [other for other in election.races if state_of(other) == race]
        race = own[0] if len(own) == 1 else f"{race}-S" if _is_special(row) else race
    return race if race == NATION or race in election.races else None


def unknown_race(row: Row, election: Election) -> str:
    given = f"{row['race']} {row['district']}".strip()[:60]
    names = [*(state.name for state in STATES.values()), *election.races]
    fix = suggest(given, names) if given else ""
    fix = fix if fix.startswith("Did") else "Use a state's name, postal code or FIPS code, or a district such as ME-2."
    if election.is_congress and (place := race_id(given) or race_id(row["race"])):
        own = [race for race in election.races if state_of(race) == state_of(place)]
        fix = (
            f"That state's races are {own[0]} to {own[-1]}."
            if own[1:]
            else f"That state has {own[0] if own else 'no race'}."
        )
    return f"'{given}' is not a race in {election}. {fix}"
