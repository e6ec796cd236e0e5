"""Polls, series and imported forecasts. All figures here are made up."""

from datetime import date

import pytest

from forecast.data.published.polls import from_questions
from forecast.elections import president
from forecast.errors import InputError
from forecast.records.forecast import RaceForecast
from forecast.tables.approval import read_approval
from forecast.tables.forecasts.reader import read_forecast
from forecast.tables.polls.reader import read_polls
from forecast.tables.series import read_series

HEADER = "race,pollster,end_date,sample_size,dem,rep\n"


@pytest.fixture
def file(tmp_path):
    def write(text):
        (tmp_path / "file.csv").write_text(text, encoding="utf-8")
        return tmp_path / "file.csv"

    return write


def polls(path, year=2028):
    found, account = read_polls(path, president(year))
    return from_questions(found), account.warnings


@pytest.mark.parametrize(
    "text",
    [
        HEADER + "PA,Acme,2028-10-20,1200,48.5,46\n",
        "My polls\nState;Pollster;End Date;N;Democrat %;Republican %\nPennsylvania;Acme;20.10.2028;1.200;48,5;46\n",
        HEADER + 'PA,Acme,20/10/2028,"1,200",0.485,0.46\n',
        "poll_id,question_id,state,pollster,end_date,sample_size,party,candidate_name,pct\n"
        "1,1,Pennsylvania,Acme,10/20/28,1200,DEM,A,48\n1,1,Pennsylvania,Acme,10/20/28,1200,REP,B,46\n"
        "1,2,Pennsylvania,Acme,10/20/28,1200,DEM,C,49\n1,2,Pennsylvania,Acme,10/20/28,1200,REP,B,46\n"
        "1,3,Pennsylvania,Acme,10/20/28,1200,DEM,A,60\n1,3,Pennsylvania,Acme,10/20/28,1200,DEM,C,30\n",
    ],
)
def test_poll_layouts_agree(file, text):
    table, warnings = polls(file(text))
    assert table[["race", "pollster", "sample", "dem", "rep"]].values.tolist() == [["PA", "Acme", 1200, 48.5, 46]]
    assert (table.known[0].date(), warnings) == (date(2028, 10, 20), [])


def test_only_the_nominees_and_the_likeliest_voters_count(file):
    rows = [("lv", "Harris", 47), ("rv", "Harris", 50), ("lv", "Somebody Else", 55)]
    text = "poll_id,question_id,state,pollster,end_date,population,candidate_name,pct\n" + "".join(
        f"1,{n},,Acme,10/2/24,{who},{name},{pct}\n1,{n},,Acme,10/2/24,{who},Trump,44\n"
        for n, (who, name, pct) in enumerate(rows)
    )
    assert polls(file(text), 2024)[0][["race", "dem"]].values.tolist() == [["US", 47]]


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("PA,Acme,2028-10-21,800,48,46", "likely repeat"),
        ("PA,Acme,2028-10-20,800,48,46", "likely repeat"),
        ("OH,Acme,0220-10-21,800,48,46", "left out"),
        ("OH,Acme,2028-11-20,800,48,46", "left out"),
    ],
)
def test_a_doubtful_poll_is_named_and_kept_out(file, row, message):
    table, [warning] = polls(file(f"{HEADER}PA,Acme,2028-10-20,800,48,46\n{row}\n"))
    assert len(table) == 1
    assert "line 3" in warning
    assert message in warning


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("Ohoi,Acme,2028-10-21,800,48,46", "Did you mean 'Ohio'"),
        ("OH,Acme,3/4/2028,800,48,46", "month/day or day/month"),
        ("OH,Acme,2028-10-21,800,68,46", "add up to 100"),
        ("OH,,2028-10-21,800,48,46", "no pollster"),
        ("OH,Acme,,800,48,46", "no end date"),
    ],
)
def test_a_bad_poll_is_an_error(file, row, message):
    with pytest.raises(InputError, match=f"line 2: .*{message}"):
        polls(file(HEADER + row))


@pytest.mark.parametrize(
    "text",
    [
        "observation_date,GDPC1\n2027-01-01,24180.4\n2027-04-01,24300\n2027-07-01,\n",
        'DATE,GDPC1\n1/1/2027,"24,180.4"\n4/1/2027,"24,300"\n7/1/2027,.\n',
        "date;value\n01/01/2027;24.180,4\n01/04/2027;24.300\n",
    ],
)
def test_series_spellings(file, text):
    assert read_series(file(text), "GDPC1")[0] == [(date(2027, 1, 1), 24180.4), (date(2027, 4, 1), 24300)]


def test_an_ambiguous_number_is_refused(file):
    with pytest.raises(InputError, match="decimal comma or a thousands separator"):
        read_series(file("date;CPIAUCSL\n2027-01-01;325,252\n"), "CPIAUCSL")


def test_approval(file):
    [poll], _ = read_approval(file("End Date,Approve,Disapprove\n2027-03-04,41%,55%\n"))
    assert (poll["known"], poll["approve"], poll["disapprove"]) == (date(2027, 3, 4), 41, 55)


def imported(path):
    forecast, account = read_forecast(path, president(2028), "mine", {})
    return forecast, account.warnings, account.remarks


@pytest.mark.parametrize(
    "text",
    [
        "race,dem_share,dem_win_prob,lo,hi,interval_level\nPA,52,0.8,49,55,0.8\n",
        '"","state","D_pv2p","prob","lwr80","upr80"\n"1","Pennsylvania",0.52,0.8,0.49,0.55\n',
        "State;Dem;Rep;Win probability;Low;High;Level\nPA;46,8;43,2;80%;44,1;49,5;80%\n",
    ],
)
def test_forecast_spellings(file, text):
    forecast, warnings, _ = imported(file(text))
    assert (forecast.races, forecast.interval_level, warnings) == ({"PA": RaceForecast(52, 0.8, (49, 55))}, 0.8, [])


def test_unmatched_missing_and_impossible_rows_are_named(file):
    forecast, warnings, notes = imported(file("race,share\nPA,52\nNarnia,40\nVT,104\n"))
    assert list(forecast.races) == ["PA", "VT"]
    assert "line 3: 'Narnia' is not a race" in warnings[0]
    assert "line 4: VT's share of 104.0 is over 100" in warnings[1]
    assert "AK, AL, AR" in notes[0]
