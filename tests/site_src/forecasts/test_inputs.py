"""What becomes of an author's polls and results."""

import pytest
from support import published_file

COUNT = "Results\nrace,dem,rep,notes\nPA,3400000,3600000,x\nPR,1,2,\nTotal,3400001,3600002,\n"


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


@pytest.mark.parametrize(
    ("name", "election"),
    [
        ("poll_list.csv", "president-2024"),
        ("senate_polls_historical.csv", "senate-2022"),
        ("house_polls_2026.csv", "house-2026"),
    ],
)
def test_a_copy_of_a_source_changes_no_forecast(real_site, name, election):
    before = real_site.ok("forecast", election).out
    real_site.write(f"polls/{election}.csv", published_file(name).read_bytes())
    assert real_site.ok("forecast", election).out == before
