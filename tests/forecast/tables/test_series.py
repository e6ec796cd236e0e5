"""Economic series and approval. All figures here are made up."""

from datetime import date

import pytest

from forecast.errors import InputError
from forecast.tables.approval import read_approval
from forecast.tables.series import read_series

PUBLISHED = {date(2025, month, 1): value for month, value in ((1, 200.0), (4, 202.0), (7, 204.0))}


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


@pytest.mark.parametrize("base", [1, 1.02, 1.18, 0.8])
def test_a_series_keeps_its_growth_on_any_base(file, base):
    text = f"date,GDPC1\n2025-04-01,{202 * base}\n2025-07-01,{204 * base}\n2025-10-01,{206 * base}\n"
    assert [value for _, value in read_series(file(text), "GDPC1", PUBLISHED)[0]] == pytest.approx([202, 204, 206])


def test_a_revision_stands_and_a_leap_is_refused(file):
    assert read_series(file("date,GDPC1\n2025-04-01,202\n2025-07-01,206\n"), "GDPC1", PUBLISHED)[0][-1][1] == 206
    with pytest.raises(InputError, match=r"line 2: .* another base\. Download the whole"):
        read_series(file("date,GDPC1\n2025-10-01,243\n"), "GDPC1", PUBLISHED)
