"""Polls of Senate and House races and of the generic ballot, whose race is the nation."""

import pandas as pd

from forecast.congress.rules import SENATE_SPECIALS
from forecast.places import NATION, surname
from forecast.polling.conventions import POPULATION_SPELLINGS
from forecast.readers.congress.ballots import NAME_SEPARATOR, UNNAMED, house_races, read_ballots, senate_race_2026
from forecast.readers.congress.results import RACE
from forecast.readers.poll_merge import merge_final_polls
from forecast.readers.polls import SPONSORS, describe_questions, final_polls, mid_field, one_per_poll, published_by
from forecast.readers.tidy import calendar, days, races, read, tidy
from forecast.sources.store import Files

FULL_SEASONS_FROM = 2018
FINAL_KINDS = {"senate": ("Sen-G", "Sen-GS", "Sen-O", "Sen-OS"), "house": ("House-G", "House-O")}
# A published average of the generic ballot enters as one large poll.
AVERAGE_SAMPLE, AVERAGE_DECIDED = 5000, 92


def read_congress_polls(files: Files) -> pd.DataFrame:
    ballots = read_ballots(files)
    senate_2024 = _named(read(files["senate-polls-2024"]), "senate", ballots)
    listings = _senate_listings(files, ballots)
    early_2026 = _named(read(files["senate-polls-2026-early"]), "senate", ballots)
    house_2026 = read(files["house-polls-2026"])
    final = {office: _final(files, office, ballots) for office in FINAL_KINDS}
    polls = pd.concat(
        [
            merge_final_polls(listings[listings.year < FULL_SEASONS_FROM].reset_index(drop=True), final["senate"]),
            _named(read(files["senate-polls"]), "senate", ballots),
            senate_2024,
            listings[
                (listings.year == 2024) & (listings.end >= senate_2024.known.max())
            ],  # that file stops a week early
            _senate_2026(files),
            early_2026[early_2026.race.isin(ballots.query("year == 2026 and independent != ''").race)],
            final["house"],
            _named(read(files["house-polls"]), "house", ballots),
            _named(house_2026[house_2026.state != NATION], "house", ballots),
            _generic_polls(read(files["generic-polls"]), house_2026),
            _generic_averages(files),
        ],
        ignore_index=True,
    )
    usable = (polls.date <= calendar(polls.year, "day")) & (polls.dem > 0) & (polls.rep > 0)
    return tidy("congress_polls", polls[usable].assign(candidate=""))


def _general(answers: pd.DataFrame) -> pd.DataFrame:
    """November's first count, in FiveThirtyEight's layout."""
    answers = answers[answers.stage.isin(["general", "jungle primary"]) & (answers.cycle % 2 == 0)].assign(
        year=answers.cycle
    )
    on_the_day = pd.to_datetime(answers.election_date, format="mixed") == calendar(answers.year, "day")
    reallocated = answers.get("ranked_choice_reallocated", pd.Series(False, answers.index)).eq(True)
    return answers[on_the_day & ~reallocated]


def _named(answers: pd.DataFrame, office: str, ballots: pd.DataFrame) -> pd.DataFrame:
    """Each side's sum, in the questions that name nominees of both sides and no other Democrat or Republican."""
    answers = _general(answers).assign(state=lambda rows: races(rows.state)).dropna(subset=["state", "candidate_name"])
    people = _nominees(ballots[ballots.office == office])
    answers = answers.assign(key=answers.candidate_name.map(surname), label=answers.party.str.lower())
    if office == "house":
        answers = answers.dropna(subset="seat_number")
        answers = answers.assign(race=house_races(answers.state, answers.seat_number))
        unnamed = answers.merge(people[people.key == ""][["year", "race"]].drop_duplicates())
        answers = pd.concat(
            [
                answers.merge(people, "left", ["year", "race", "key"]).query("year < 2026"),
                unnamed.assign(side=unnamed.label, field=2),
            ]
        )
    else:  # a state may have two races, and the names tell them apart
        answers = answers.merge(people.assign(state=people.race.str[:2]), "left", ["year", "state", "key"])
    question = ["poll_id", "question_id"]
    answers = answers.assign(stranger=answers.side.isna() & answers.label.isin(["dem", "rep"]))
    answers = answers[~answers.groupby(question).stranger.transform("any") & answers.side.isin(["dem", "rep"])]
    # In a crowded field a question about two of the candidates says little of their parties' totals.
    named = answers.groupby(question).side.transform("size")
    answers = answers[(named == answers.field) | ((answers.field > 2) & (named > 2))]
    sums = answers.pivot_table("pct", question, "side", "sum").dropna().reset_index()
    rows = answers.drop_duplicates(question).merge(sums[sums.dem + sums.rep <= 101], on=question)
    return one_per_poll(describe_questions(rows.assign(office=office)), ["poll_id", "race"])


def _nominees(ballots: pd.DataFrame) -> pd.DataFrame:
    """An independent who stands in a Democrat's place is polled on that side."""
    sides = ballots.assign(dem=ballots.dems + ballots.independent, rep=ballots.reps).melt(
        RACE, ["dem", "rep"], "side", "name"
    )
    people = sides[sides.name != ""].assign(name=lambda rows: rows.name.str.split(NAME_SEPARATOR)).explode("name")
    people = people.assign(
        key=people.name.replace(UNNAMED, "").map(surname), field=people.groupby(RACE).name.transform("size")
    )
    return people[["year", "race", "key", "side", "field"]].drop_duplicates(["year", "race", "key"])


def _two_way(polls: pd.DataFrame, ballots: pd.DataFrame) -> pd.DataFrame:
    """For files without names: only races of one Democrat against one Republican, and the generic ballot."""
    plain = ballots[
        (ballots.dems != "") & (ballots.reps != "") & ~(ballots.dems + ballots.reps).str.contains(NAME_SEPARATOR)
    ]
    return polls[
        pd.MultiIndex.from_frame(polls[RACE]).isin(pd.MultiIndex.from_frame(plain[RACE])) | (polls.race == NATION)
    ]


def _final(files: Files, office: str, ballots: pd.DataFrame) -> pd.DataFrame:
    rows = final_polls(files["polls-final"], ("Sen-G", "House-G"))
    rows = rows[rows.kind.isin(FINAL_KINDS[office]) & (rows.year < FULL_SEASONS_FROM) & (rows.year % 2 == 0)]
    rows = rows[
        (rows.cand1_party == "DEM") & (rows.cand2_party == "REP") & (rows.date > calendar(rows.year, "day") - days(30))
    ]
    special = rows.kind.str.endswith("S").map({True: "-S", False: ""})
    return _two_way(rows.assign(office=office, race=rows.race + special), ballots)


def _senate_listings(files: Files, ballots: pd.DataFrame) -> pd.DataFrame:
    rows = read(files["senate-listings"]).dropna(subset=["dem", "rep"])
    rows = rows[rows.overlapping_special_election != 1]  # flagged on both of a state's races
    state, start, end = (
        races(rows.state),
        *(pd.to_datetime(rows[column], errors="coerce") for column in ("start_date", "end_date")),
    )
    special = [code in SENATE_SPECIALS.get(year, "").split() for year, code in zip(rows.year, state, strict=True)]
    polls = rows.assign(
        office="senate",
        race=state.mask(special, state + "-S"),
        end=end,
        date=mid_field(start, end),
        known=published_by(end, rows.year),
        sample=pd.to_numeric(rows.sample_size, errors="coerce"),
        population=rows.sample_type.str.lower().map(POPULATION_SPELLINGS).fillna(""),
        sponsor=rows.pollster.str.extract(r"\(([DR])\)", expand=False).map(SPONSORS).fillna(""),
        candidate="",
        poll_id=float("nan"),
        pollster_rating_id=float("nan"),
    )
    return _two_way(polls[polls.end < calendar(polls.year, "day")].dropna(subset="date"), ballots)


def _senate_2026(files: Files) -> pd.DataFrame:
    rows = read(files["senate-polls-2026"], parse_dates=["start_date", "end_date"])
    rows = rows.assign(
        office="senate", year=rows.cycle, race=senate_race_2026(rows.state), dem=rows.dem_pct, rep=rows.rep_pct
    )
    rows = rows.assign(
        date=mid_field(rows.start_date, rows.end_date),
        known=published_by(rows.end_date, rows.year),
        sample=rows.sample_size,
        sponsor=rows.partisan_sponsor.map(SPONSORS).fillna(""),
    )
    return one_per_poll(rows, ["race", "pollster", "end_date"])


def _generic_polls(past: pd.DataFrame, house_2026: pd.DataFrame) -> pd.DataFrame:
    answers = _general(house_2026[house_2026.state == NATION])
    sums = answers.assign(party=answers.party.str.lower()).pivot_table("pct", "question_id", "party", "sum")
    recent = answers.drop_duplicates("question_id").join(sums[["dem", "rep"]], "question_id")
    rows = pd.concat([past.assign(year=past.cycle), recent], ignore_index=True).dropna(subset=["dem", "rep"])
    return one_per_poll(
        describe_questions(rows.assign(office="house", race=NATION, poll_id=rows.poll_id.astype(str))), ["poll_id"]
    )


def _generic_averages(files: Files) -> pd.DataFrame:
    """Where single polls are missing: before the last three weeks up to 2016, and after May 2026."""
    old = read(files["generic-averages"]).query("subgroup == 'All polls'")
    old = old.assign(date=pd.to_datetime(old.modeldate, format="%m/%d/%Y"), dem=old.dem_estimate, rep=old.rep_estimate)
    old = old.assign(year=old.date.dt.year, known=old.date, pollster="FiveThirtyEight’s average")
    old = old[(old.year % 2 == 0) & (old.date.dt.day_of_week == 0) & (old.date < calendar(old.year, "day") - days(21))]
    new = read(files["generic-2026"], parse_dates=["as_of"])
    new = new.assign(
        year=2026, known=new.as_of, date=new.as_of - days(15), pollster="30-day mean of The New York Times’s listings"
    )
    new = new.assign(dem=(AVERAGE_DECIDED + new.gb_dem_margin) / 2, rep=(AVERAGE_DECIDED - new.gb_dem_margin) / 2)
    return pd.concat([old, new]).assign(office="house", race=NATION, sample=AVERAGE_SAMPLE, population="", sponsor="")
