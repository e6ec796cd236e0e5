"""Which seats are up, who counts for which side, and who breaks a tied Senate."""

SENATE_CLASSES = {
    1: "AZ CA CT DE FL HI IN MA MD ME MI MN MO MS MT ND NE NJ NM NV NY OH PA RI TN TX UT VA VT WA WI WV WY",
    2: "AK AL AR CO DE GA IA ID IL KS KY LA MA ME MI MN MS MT NC NE NH NJ NM OK OR RI SC SD TN TX VA WV WY",
    3: "AK AL AR AZ CA CO CT FL GA HI IA ID IL IN KS KY LA MD MO NC ND NH NV NY OH OK OR PA SC SD UT VT WA WI",
}
# November specials. One for the last weeks of a seat that is also up for its full term is not a further seat.
SENATE_SPECIALS = {2000: "GA", 2002: "MO", 2008: "MS WY", 2010: "DE NY WV", 2014: "HI OK SC", 2018: "MN MS"} | {
    2020: "AZ GA",
    2022: "OK",
    2024: "NE",
    2026: "FL OH",
}
# Senators who are not up, as (Democratic caucus, Republicans).
SENATORS_NOT_UP = {2010: (40, 23), 2012: (30, 37), 2014: (34, 30), 2016: (36, 30), 2018: (23, 42), 2020: (35, 30)} | {
    2022: (36, 29),
    2024: (28, 38),
    2026: (34, 31),
}
# The Vice President's party after a midterm. In a presidential year it depends on that election.
MIDTERM_TIE_BREAK = {2010: "dem", 2014: "dem", 2018: "rep", 2022: "dem", 2026: "rep"}

# By (state, surname): the side of those whose ballot line, or a source's label for it, says otherwise.
SIDES = {
    **dict.fromkeys([("VT", "sanders"), ("ME", "king"), ("CT", "lieberman"), ("MS", "musgrove")], "dem"),
    **dict.fromkeys([("AK", "murkowski"), ("CA", "tandon"), ("CA", "geffeney")], "rep"),
    ("NE", "osborn"): "other",
}
# The Senate races whose leading independent is one of those, and so counts as a Democrat.
CAUCUSING = {(2006, "CT"), *((year, "ME") for year in (2012, 2018, 2024))} | {
    (year, "VT") for year in (2006, 2012, 2018, 2024)
}
# Independents who stood in a Democrat's place and promised to caucus with neither party.
INDEPENDENTS = {(2014, "KS"): "Greg Orman", (2022, "UT"): "Evan McMullin"} | {
    (year, "NE"): "Dan Osborn" for year in (2024, 2026)
}
REDRAWN_MID_DECADE = {
    2016: "FL NC VA",
    2018: "PA",
    2020: "NC",
    2024: "AL GA LA NC NY",
    2026: "AL CA FL LA NC OH TN TX UT",
}
STALE_DAYS = 60  # the models learn what final ratings and money are worth, so older ones are not used
VOIDED = {(2018, "NC-9"): ("Dan McCready", "Mark Harris")}
# Redrawn by a court, and filed as specials though they filled the full term.
FILED_AS_SPECIAL = {(2006, f"TX-{seat}") for seat in (15, 21, 23, 25, 28)}


def senate_class(year: int) -> int:
    return (year - 2000) // 2 % 3 + 1


def senate_races(year: int) -> list[str]:
    regular = SENATE_CLASSES[senate_class(year)].split()
    return sorted([*regular, *(f"{state}-S" for state in SENATE_SPECIALS.get(year, "").split())])


def not_up(office: str, year: int) -> dict[str, int]:
    return dict(zip(("dem", "rep"), SENATORS_NOT_UP[year], strict=True)) if office == "senate" else {}


def tie_break(office: str, year: int) -> str | None:
    return MIDTERM_TIE_BREAK.get(year, "president") if office == "senate" else None


def redrawn(year: int, state: str) -> bool:
    return year % 10 == 2 or state in REDRAWN_MID_DECADE.get(year, "").split()
