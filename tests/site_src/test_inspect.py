"""What the commands say about an author's tables. All figures here are made up."""

import pytest
from openpyxl import Workbook
from support import mirror_file, needs_mirror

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


def test_every_build_says_what_became_of_each_file(site):
    site.tiny(COUNT)
    site.write("polls/president-2028.PA.csv", "pollster,date,dem,rep\nAcme,2028-10-20,48,46\n")
    for name in ("president-2028.csv~", "desktop.ini", "~$president-2028.xlsx", "#president-2028.csv#"):
        site.write(f"results/{name}", "x")
    site.write("results/old/president-2028.csv", COUNT)
    for _ in range(2):
        err = site.ok().err
        assert (
            "results/president-2028.csv: 1 row used, 2 set aside (1 for a place with no vote; 1 with a total)." in err
        )
        assert "polls/president-2028.PA.csv: 1 row used, 0 set aside." in err
        assert "president-2028.mine.csv: 3 rows used" in err
        assert "results/old: the tables in this folder are not read" in err


def test_an_election_may_have_several_files_but_a_race_only_one(site):
    site.tiny("race,dem,rep\nPA,3400000,3600000\n")
    site.write("results/president-2028.GA.csv", "county,dem,rep\nA,2550000,2450000\n")
    assert "2 races" in site.ok("score", "president-2028").out
    site.write("results/president-2028.later.csv", "race,dem,rep\nPA,3400001,3600000\n")
    assert "has PA for the same election as" in site.fails("score", "president-2028")


def test_only_an_unfinished_count_is_still_counting(site):
    site.tiny("race,dem,rep,reporting,winner\nPA,3400000,3410000,100,\nGA,,,,dem\nTX,4400000,5600000,90,\n")
    out = site.ok("score", "president-2028").out
    assert all(
        line in out
        for line in ("still counting: TX\n", "counted, but not called: PA\n", "called, with no count yet: GA\n")
    )
    site.ok()
    assert (
        "Still counting: Texas. Counted, but not called: Pennsylvania. Called, with no count yet: Georgia."
        in site.text("president/2028/scorecard")
    )
    assert "The race is called, with no count yet." in site.text("president/2028/ga")


def test_a_shown_table_keeps_a_blank_corner_and_loses_what_is_hidden(site):
    book = Workbook()
    for row in (
        [None, 2020, "PRIVATE", 2024],
        ["GA", 50.1, "PRIVATE", 48.9],
        ["PRIVATE", 1, 2, 3],
        ["PA", 50.6, "PRIVATE", 49.1],
    ):
        book.active.append(row)
    book.active.column_dimensions["C"].hidden = book.active.row_dimensions[3].hidden = True
    book.save(site.post('{{ table("shares.xlsx", title="Shares") }}', front="").with_name("shares.xlsx"))
    site.ok()
    assert "2020 2024 GA 50.1 48.9 PA 50.6 49.1" in site.text("posts/post")
    assert not any(b"PRIVATE" in content for content in site.snapshot().values())
    site.post("[The data](shares.xlsx)", front="")
    assert "'shares.xlsx' has hidden sheets, rows or columns" in site.fails()


@pytest.mark.parametrize(
    "text", ["state\tvotes\nPA\t3,423,042\nGA\t2,548,017\n", "state;votes\nPA;3,423,042\nGA;2,548,017\n"]
)
def test_commas_in_figures_do_not_split_a_shown_table(site, text):
    site.write("posts/t.csv", text)
    site.post('{{ table("t.csv") }}', front="")
    site.ok()
    assert "state votes PA 3,423,042 GA 2,548,017" in site.text("posts/post")


@needs_mirror
@pytest.mark.parametrize(
    ("name", "election"),
    [
        ("poll_list.csv", "president-2024"),
        ("senate_polls_historical.csv", "senate-2022"),
        ("house_polls_2026.csv", "house-2026"),
    ],
)
def test_a_copy_of_a_source_changes_no_forecast(site, name, election):
    before = site.settings(mirror=True).ok("forecast", election).out
    site.write(f"polls/{election}.csv", mirror_file(name).read_bytes())
    assert site.ok("forecast", election).out == before


@needs_mirror
def test_mits_corrupt_row_is_named_and_changes_no_seat(site):
    outcome = site.settings(mirror=True).ok(
        "inspect", mirror_file("1976-2024-house-fixed.csv"), "--election", "house-2022"
    )
    assert "ME-2 has 2,311,278 votes" in outcome.err
    assert outcome.out.count(" final\n") == 434
