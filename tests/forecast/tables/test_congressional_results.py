import pytest

from forecast.elections import Election
from forecast.errors import InputError
from forecast.tables.results.reader import read_results


def read(tmp_path, text, office):
    (tmp_path / "results.csv").write_text(text)
    return read_results(tmp_path / "results.csv", Election(office, 2026))[0]


def test_spellings_of_seats(tmp_path):
    seats = ["PA-07", "PA 8", "Pennsylvania 9", "AK-AL", "Wyoming", "VT-0", "MD-03", "Delaware at-large"]
    house = read(tmp_path, "race,dem,rep\n" + "".join(f"{seat},400,600\n" for seat in seats), "house")
    assert list(house) == ["AK-1", "DE-1", "MD-3", "PA-7", "PA-8", "PA-9", "VT-1", "WY-1"]
    assert list(read(tmp_path, "state,dem,rep\nOhio,400,600\nFL special,400,600\nGA,400,600\n", "senate")) == [
        "FL-S",
        "GA",
        "OH-S",
    ]
    with pytest.raises(InputError, match=r"line 2: 'PA-18' is not a race in house-2026\. That state has PA-1 to PA-17"):
        read(tmp_path, "race,dem,rep\nPA-18,400,600\n", "house")


def test_one_sided_races_and_independents_have_a_leader_and_no_share(tmp_path):
    text = "state,candidate,party,votes\nNE,Dan Osborn,DEM,520\nNE,B,REP,480\nGA,C,DEM,900\n"
    assert {race: (row.share, row.leader) for race, row in read(tmp_path, text, "senate").items()} == {
        "GA": (None, "dem"),
        "NE": (None, "other"),
    }
