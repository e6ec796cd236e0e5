"""Polls, forecasts and series are understood or refused. All figures here are made up."""

from datetime import date

import pytest

from forecast.elections import Election
from forecast.errors import InputError
from forecast.files.text import read_text
from forecast.tables.forecasts.reader import read_forecast
from forecast.tables.known import Known
from forecast.tables.polls.reader import read_polls
from forecast.tables.series import read_series

KNOWN = Known(
    candidates={
        "OH": {"adler": "dem", "baker": "rep"},
        "NE": {"cole": "ind", "drake": "rep"},
        "NE-S": {"east": "dem", "ford": "rep"},
    },
    usual_share={"CA": 64, "NY": 61, "PA": 50, "TX": 46, "WY": 27},
)


@pytest.fixture
def file(tmp_path):
    def write(text):
        (tmp_path / "file.csv").write_text(text, encoding="utf-8")
        return tmp_path / "file.csv"

    return write


@pytest.fixture
def polls(file):
    def read(text, *fields, election="senate-2024", race=None):
        found, read.account = read_polls(file(text), Election.parse(election), KNOWN, race)
        return [tuple(poll[field] for field in fields) for poll in found]

    return read


@pytest.mark.parametrize(
    "days",
    [
        "9/28/2024 - 10/14/2024",
        "Sep 28-Oct 14, 2024",
        "September 28 – October 14, 2024[3]",
        "28 Sept to 14 Oct 2024",
        "2024-09-28 - 2024-10-14",
        "9/28-10/14/24",
        "9/28 - 10/14",
        "28.9.–14.10.2024",
    ],
)
def test_ranges_of_dates(polls, days):
    found = polls(f'race,pollster,dates,dem,rep\nOH,Acme,"{days}",48,46\n', "start", "end")
    assert found == [(date(2024, 9, 28), date(2024, 10, 14))]


@pytest.mark.parametrize(
    ("days", "start", "end"),
    [
        ("Oct 20-24, 2024", "2024-10-20", "2024-10-24"),
        ("20–24 October 2024", "2024-10-20", "2024-10-24"),
        ("10/20-24/2024", "2024-10-20", "2024-10-24"),
        ("Dec 28 - Jan 3, 2024", "2023-12-28", "2024-01-03"),
    ],
)
def test_each_end_lends_the_other_what_it_lacks(polls, days, start, end):
    assert polls(f'race,pollster,date,dem,rep\nOH,Acme,"{days}",48,46\n', "start", "end") == [
        (date.fromisoformat(start), date.fromisoformat(end))
    ]


def test_a_missing_year_is_not_guessed_where_it_could_differ(polls):
    text = "race,pollster,date,dem,rep\nOH,A,10/20,48,46\nOH,B,1/15,47,46\nOH,C,9/20,46,46\n"
    with pytest.raises(InputError, match="line 4: '9/20' in column 'date' has no year"):
        polls(text)
    with pytest.raises(InputError, match="line 2: '10/20' in column 'date' has no year"):
        polls(text, election="president-2028")


def test_a_table_pasted_from_a_web_page(polls):
    text = (
        "Poll source\tDate(s)\nadministered\tSample\nsize[a]\tMargin\nof error\tAl\nAdler (D)\tBo\nBaker (R)\tUndecided\n"
        "Acme (R)[12]\tOctober 25–28, 2024\t1,012 (LV)\t± 3.0%\t46%\t49%\t5%[b]\n"
        "1,200 (RV)\t± 2.8%\t45%\t47%\t8%\n"
        "October 1, 2024\tThe candidates debate\n"
        "Average\tthrough October 28, 2024\t–\t–\t46%\t48%\t6%\n"
    )
    assert polls(text, "race", "sample", "population", "sponsor", "dem") == [
        ("OH", 1012, "lv", "rep", 46),
        ("OH", 1200, "rv", "rep", 45),
    ]
    assert len(polls.account.rules) == 2


def test_only_the_nominees_count(polls):
    pairs = [("Al Adler", "Bo Baker"), ("Al Adler", "Zed Zane"), ("Generic Democrat", "Bo Baker")]
    text = "question_id,state,pollster,end_date,candidate,party,pct\n" + "".join(
        f"{n},OH,P{n},2024-10-20,{dem},DEM,4{n}\n{n},OH,P{n},2024-10-20,{rep},REP,46\n"
        for n, (dem, rep) in enumerate(pairs)
    )
    assert (polls(text, "dem"), list(polls.account.rules)) == ([(40,)], [4, 5, 6, 7])


@pytest.mark.parametrize(
    "name", ["Gavin Newsom", "Michelle Obama", "Newsom vs. Trump", "Donald Trump Jr.", "Hunter Biden"]
)
def test_a_row_about_someone_else_is_set_aside(polls, name):
    text = f"race,pollster,end_date,candidate,dem,rep\nPA,A,2024-10-20,{name},30,65\nPA,B,2024-10-20,Kamala D. Harris,48,47\n"
    assert polls(text, "candidate", "dem", election="president-2024") == [("Harris", 48)]


def test_a_states_two_races_are_told_apart_by_class_or_name(polls):
    head = "question_id,state,seat_number,seat_name,pollster,end_date,candidate,party,pct\n"
    for seat in ("Class II", ""):
        rows = f"1,NE,2,{seat},A,10/20/24,Ed East,DEM,38\n1,NE,2,{seat},A,10/20/24,Fay Ford,REP,56\n"
        rows += "2,NE,0,,A,10/20/24,Cy Cole,IND,47\n2,NE,0,,A,10/20/24,Di Drake,REP,48\n"
        assert polls(head + rows, "race", "dem") == [("NE-S", 38), ("NE", 47)]


@pytest.mark.parametrize(
    ("column", "cell"),
    [
        ("subpopulation", "18-29"),
        ("population", "Likely Voters - Democrat"),
        ("stage", "primary"),
        ("stage", "runoff"),
        ("ranked_choice_round", "2"),
        ("election_date", "3/19/2024"),
    ],
)
def test_rows_that_are_not_of_november_and_everyone(polls, column, cell):
    text = f"race,pollster,end_date,{column},dem,rep\nOH,A,2024-10-20,{cell},65,30\nOH,B,2024-10-20,,48,46\n"
    assert (polls(text, "dem"), list(polls.account.rules)) == ([(48,)], [2])


def test_a_tracker_may_repeat_its_figures(polls):
    text = "poll_id,state,pollster,end_date,tracking,dem,rep\n1,,A,2024-10-20,TRUE,48,46\n2,,A,2024-10-21,TRUE,48,46\n"
    assert polls(text, "race", "office") == [("US", "house")] * 2


def forecast(path):
    return read_forecast(path, Election("president", 2024), "mine", {}, KNOWN)[0].races


@pytest.mark.parametrize(
    "text",
    [
        "state,dem_win_prob\nCA,>99%\nTX,5%\n",
        "state,rep_win_prob\nCA,<1%\nTX,95%\n",
        "state,favorite,win_prob\nCA,Harris,0.99\nTX,Trump,0.95\n",
        "state,party,chance\nCA,D,99\nTX,R,95\n",
        "state,candidate,probability\nCA,Harris,.99\nCA,Trump,.01\nTX,Harris,.05\nTX,Trump,.95\n",
        "state,dem_win_prob,as_of\nCA,.5,2024-10-20\nCA,.99,2024-11-04\nTX,.05,2024-11-04\nTX,0,2024-11-20\n",
    ],
)
def test_whose_odds(file, text):
    assert {race: entry.win_prob for race, entry in forecast(file(text)).items()} == {"CA": 0.99, "TX": 0.05}


@pytest.mark.parametrize(
    "text",
    [
        "state,forecast\nCA,D+24\nTX,Trump +8\n",
        "state,dem_margin\nCA,24\nTX,-8\n",
        "state,rep_margin\nCA,-0.24\nTX,0.08\n",
        "state,leader,margin\nCA,D,24\nTX,R,8\n",
        "state,rep_share\nCA,38\nTX,54\n",
        "state,forecast,call\nCA,62,D\nTX,46,R\n",
        "state,forecast,favorite\nCA,62,D\nTX,54,R\n",
    ],
)
def test_margins_become_shares(file, text):
    assert {race: entry.share for race, entry in forecast(file(text)).items()} == {"CA": 62, "TX": 46}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("state,share\nCA,25\nNY,18\nPA,1\nTX,-8\n", "'share' looks like margins"),
        ("state,dem,rep\nCA,99,1\nPA,50,50\nTX,5,95\nWY,1,99\n", "'dem' looks like odds"),
        ("state,prediction\nCA,37\nNY,40\nTX,55\nWY,72\n", "looks like the other party's shares"),
        ("state,win_prob\nCA,.99\nNY,.01\nWY,.99\n", "does not look like the Democrat's odds"),
        ("state,party,win_prob\nCA,D,.99\nTX,R,.05\n", "may not be the odds of the side in 'party'"),
        ("state,dem_share,win_prob\nCA,62,.99\nTX,46,.9\n", "does not look like the Democrat's odds"),
        ("state,margin\nCA,24\n", "does not say who leads"),
    ],
)
def test_figures_that_are_something_else_are_refused(file, text, message):
    with pytest.raises(InputError, match=message):
        forecast(file(text))


PUBLISHED = {date(2025, month, 1): value for month, value in ((1, 200.0), (4, 202.0), (7, 204.0))}


@pytest.mark.parametrize("base", [1, 1.02, 1.18, 0.8])
def test_a_series_keeps_its_growth_on_any_base(file, base):
    text = f"date,GDPC1\n2025-04-01,{202 * base}\n2025-07-01,{204 * base}\n2025-10-01,{206 * base}\n"
    assert [value for _, value in read_series(file(text), "GDPC1", PUBLISHED)[0]] == pytest.approx([202, 204, 206])


def test_a_revision_stands_and_a_leap_is_refused(file):
    assert read_series(file("date,GDPC1\n2025-04-01,202\n2025-07-01,206\n"), "GDPC1", PUBLISHED)[0][-1][1] == 206
    with pytest.raises(InputError, match=r"line 2: .* another base\. Download the whole"):
        read_series(file("date,GDPC1\n2025-10-01,243\n"), "GDPC1", PUBLISHED)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", ["É", "a – b", "Luján’s", ""])
def test_short_text_is_not_guessed(tmp_path, encoding, text):
    (tmp_path / "a").write_bytes(f"{text}\n".encode(encoding))
    assert read_text(tmp_path / "a") == f"{text}\n"


def test_bytes_in_no_known_encoding_are_refused(tmp_path):
    (tmp_path / "a").write_bytes(b"caf\xe9 \x81\x8d")
    with pytest.raises(InputError, match="Save it as UTF-8"):
        read_text(tmp_path / "a")
