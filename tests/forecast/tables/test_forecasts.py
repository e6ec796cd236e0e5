"""An imported forecast is understood or refused. All figures here are made up."""

import pytest
from support import KNOWN

from forecast.elections import Election, president
from forecast.errors import InputError
from forecast.records.forecast import RaceForecast
from forecast.tables.forecasts.reader import read_forecast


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


def test_a_blank_share_is_not_filled_from_a_vaguer_column(file):
    assert forecast(file("state,dem_share,forecast,dem_win_prob\nCA,,61,.99\n"))["CA"].share is None
