"""Raw presidential polls since 2000: one row per poll, place and match-up."""

from pathlib import Path
from typing import Any

import pandas as pd

from forecast.elections import DAYS_TO_CERTIFY
from forecast.places import NATION
from forecast.polling.conventions import POPULATIONS, PUBLICATION_DAYS, population_code
from forecast.readers.poll_merge import merge_final_polls
from forecast.readers.tidy import DAY, calendar, days, races, read, tidy, two_party
from forecast.sources.store import Files
from forecast.tickets import tickets

SPONSORS = {"D": "dem", "DEM": "dem", "Dem": "dem", "R": "rep", "REP": "rep", "Rep": "rep"}
MID_FIELD_TO_PUBLICATION = 4
MISDATED_2008_ROWS = 55


def read_polls(files: Files) -> pd.DataFrame:
    season = pd.concat(
        [
            _polls_2008(files["polls-2008"]),
            _polls_2012(files["polls-2012"]),
            _polls_2016(files["polls-2016"]),
            answer_rows(read(files["polls-2020"]), 2020),
            answer_rows(read(files["polls-2024-early"]), 2024),
            _harris_polls(files["polls-2024"]),
        ],
        ignore_index=True,
    )
    return tidy("polls", merge_final_polls(season, final_polls(files["polls-final"], ("Pres-G",))))


def read_other_polls(files: Files) -> pd.DataFrame:
    """Late polls for Congress and governor with their results, which fill out each pollster's record."""
    rows = read(files["polls-final"])
    rows = rows[rows.type_simple.isin(["Sen-G", "Gov-G", "House-G"])]
    rows = rows[(rows.cand1_party == "DEM") & (rows.cand2_party == "REP")]
    graded = rows.assign(
        contest=rows.race,
        share=two_party(rows.cand1_pct, rows.cand2_pct),
        result=two_party(rows.cand1_actual, rows.cand2_actual),
        known=pd.to_datetime(rows.electiondate, format="%m/%d/%Y") + days(DAYS_TO_CERTIFY),
    )
    return tidy("other_polls", graded)


def published_by(end: pd.Series, years: pd.Series, delay: int = PUBLICATION_DAYS) -> pd.Series:
    """When an undated poll came out. Pollsters rush their last ones out before the vote."""
    return (end + days(delay)).clip(upper=calendar(years, "eve")).clip(lower=end)


def mid_field(start: pd.Series, end: pd.Series) -> pd.Series:
    return (end - (end - start).clip(lower=days(0)) / 2).dt.floor("D")


def one_per_poll(questions: pd.DataFrame, poll: list[str]) -> pd.DataFrame:
    """The mean of a poll's questions to its likeliest voters, as first published."""
    rank = questions.population.map(POPULATIONS.index)
    questions = questions[questions.known == questions.groupby(poll, dropna=False).known.transform("min")]
    questions = questions.assign(rank=rank)
    questions = questions[questions["rank"] == questions.groupby(poll, dropna=False)["rank"].transform("min")]
    means = questions.groupby(poll, dropna=False)[["dem", "rep"]].transform("mean")
    return questions.assign(dem=means.dem, rep=means.rep).drop_duplicates(poll)


def from_questions(questions: list[dict[str, Any]], table: str = "polls") -> pd.DataFrame:
    """An author's polls, in which rows that share a `poll` are its different questions."""
    rows = pd.DataFrame(questions).astype({"known": DAY})  # as objects, each poll's dates would be compared in Python
    return tidy(table, one_per_poll(rows, ["office", "year", "poll", "race", "candidate"]))


def answer_rows(answers: pd.DataFrame, year: int) -> pd.DataFrame:
    """FiveThirtyEight's layout, with a row per candidate. Only questions that name both nominees count."""
    question = ["poll_id", "question_id", "race"]
    answers = answers.assign(race=races(answers.state.fillna(NATION))).dropna(subset="race")
    if "ranked_choice_reallocated" in answers:
        answers = answers[~answers.ranked_choice_reallocated]

    def answers_for(nominee: str) -> pd.DataFrame:
        return answers[answers.candidate_name.str.fullmatch(nominee)].drop_duplicates(question)

    republican = answers_for("Donald Trump")[[*question, "pct"]].rename(columns={"pct": "rep"})
    patterns = {"Biden": r"Jo.* Biden( Jr\.)?", "Harris": r"Kamala.* Harris"}
    rows = pd.concat(
        answers_for(patterns[entry.surname]).merge(republican, on=question).assign(candidate=entry.surname)
        for entry in tickets(year, "dem")
    ).reset_index(drop=True)
    questions = describe_questions(rows.assign(year=year, dem=rows.pct))
    kept = ["year", "race", "pollster", "date", "known", "sample", "population", "sponsor", "candidate", "dem", "rep"]
    return one_per_poll(questions, ["poll_id", "race", "candidate"])[[*kept, "poll_id", "pollster_rating_id"]]


def describe_questions(rows: pd.DataFrame) -> pd.DataFrame:
    """Our columns from FiveThirtyEight's."""
    start, end, listed = (
        pd.to_datetime(rows[column].str.split().str[0], format="%Y-%m-%d" if "model_date" in rows else "%m/%d/%y")
        for column in ("start_date", "end_date", "created_at")
    )
    return rows.assign(
        pollster=rows.pollster_rating_name.fillna(rows.pollster.astype(str)),
        date=mid_field(start, end),
        known=listed.clip(lower=end),
        sample=rows.sample_size,
        population=rows.population.fillna("").map(population_code),
        sponsor=rows.partisan.map(SPONSORS).fillna(""),
    )


def _harris_polls(path: Path) -> pd.DataFrame:
    answers = read(path)
    return answer_rows(answers.assign(sample_size=answers.raw_sample_size), 2024)  # the other is capped at 1,500


def _wide_rows(rows: pd.DataFrame, year: int, dem: str, rep: str, date_format: str) -> pd.DataFrame:
    """The Economist's layout, with a column per candidate."""
    start, end = (pd.to_datetime(rows[column], format=date_format) for column in ("start.date", "end.date"))
    polls = pd.DataFrame({"year": year, "race": races(rows.state.replace("--", NATION)), "end": end})
    return polls.assign(
        pollster=rows.pollster.str.strip(),
        date=mid_field(start, end),
        known=published_by(end, polls.year),
        sample=rows["number.of.observations"],
        population=rows.population.map(population_code),
        sponsor=rows.pollster.str.extract(r"\(([DR])[-)]", expand=False).map(SPONSORS).fillna(""),
        candidate="",
        dem=rows[dem],
        rep=rows[rep],
    ).dropna(subset=["dem", "rep"])


def _polls_2008(path: Path) -> pd.DataFrame:
    rows = read(path).iloc[:-MISDATED_2008_ROWS]  # polls of 2007, dated a year late
    return _wide_rows(rows, 2008, "obama", "mccain", "%m/%d/%y").assign(population="").drop_duplicates()


def _polls_2012(path: Path) -> pd.DataFrame:
    polls = _wide_rows(read(path), 2012, "obama", "romney", "%m/%d/%y").drop_duplicates()
    # This file's end date is nearer to publication than to the end of fieldwork.
    return polls.assign(date=polls.end - days(MID_FIELD_TO_PUBLICATION), known=polls.end)


def _polls_2016(path: Path) -> pd.DataFrame:
    rows = read(path)
    rows = rows[~rows.population.str.contains(" - ")]  # party subsamples
    polls = _wide_rows(rows, 2016, "clinton", "trump", "%Y-%m-%d")
    rows = rows.loc[polls.index]
    polls["known"] = pd.to_datetime(rows["entry.date.time..et."].str[:10]).clip(lower=polls.end)
    polls["sponsor"] = rows.affiliation.map(SPONSORS).fillna("")
    return one_per_poll(polls, ["race", "pollster", "date", "end"])


def final_polls(path: Path, kinds: tuple[str, ...]) -> pd.DataFrame:
    """The last three weeks of each campaign. The file's outcome columns are never read here."""
    columns = ("poll_id", "year", "location", "type_simple", "pollster", "pollster_rating_id", "partisan", "polldate")
    rows = read(path, *columns, "samplesize", "race", "cand1_party", "cand2_party", "cand1_pct", "cand2_pct")
    rows = rows[rows.type_simple.isin(kinds)]
    date = pd.to_datetime(rows.polldate, format="%m/%d/%Y")
    return rows.assign(
        kind=rows.race.str.split("_").str[1],
        race=races(rows.location),
        date=date,
        known=published_by(date, rows.year, MID_FIELD_TO_PUBLICATION),
        sample=rows.samplesize,
        population="",
        sponsor=rows.partisan.map(SPONSORS).fillna(""),
        candidate="",
        dem=rows.cand1_pct,
        rep=rows.cand2_pct,
    )
