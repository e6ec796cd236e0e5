"""What `inspect` says about an author's tables. All figures here are made up."""

import pytest
from support import published_file

COUNT = "Results\nrace,dem,rep,notes\nPA,3400000,3600000,x\nPR,1,2,\nTotal,3400001,3600002,\n"


def test_inspect_names_the_heading_row_the_columns_and_the_rows(site):
    out = site.ok("inspect", site.write("results/president-2028.csv", COUNT)).out
    said = " ".join(out.split())
    for words in (
        "results of president-2028",
        "heading row: line 2",
        "dem the figure of the Democrat",
        "notes not read",
        "rows used: 1",
        "1 for a place with no vote: line 4",
        "1 with a total: line 5",
        "PA 3,400,000 3,600,000 48.57",
    ):
        assert words in said


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("state,pollster,date,dem,rep\nPA,Acme,2028-10-20,48,46\n", "polls of president-2028"),
        ("state,dem_share,dem_win_prob\nPA,52,.7\n", "forecast of president-2028"),
        (COUNT, "results of president-2028"),
    ],
)
def test_inspect_tells_the_kind_from_the_headings(site, text, said):
    path = site.write("download.csv", text)
    assert "Add --election" in site.fails("inspect", path)
    assert said in site.ok("inspect", path, "--election", "president-2028").out


def test_mits_corrupt_row_is_named_and_changes_no_seat(real_site):
    outcome = real_site.ok("inspect", published_file("1976-2024-house-fixed.csv"), "--election", "house-2022")
    assert "ME-2 has 2,311,278 votes" in outcome.err
    assert outcome.out.count(" final\n") == 434
