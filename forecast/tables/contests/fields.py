"""The columns that say which contest a row is about."""

from forecast.tables.headings import Field, Fields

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
