import json

import pytest
from support import published_file


def test_the_embedded_edition_scores_well_on_2020(site):
    score = site.score("president-2020")
    assert score["rmse"] <= 3.2
    assert (score["races"], score["provisional"], score["electoral_votes"]["dem"]["won"]) == (51, False, 306)


def test_a_published_forecast_is_scored_as_it_is(real_site):
    outcome = real_site.ok("score", "president-2024", "--forecast", published_file("preds.csv"), "--json")
    assert json.loads(outcome.out)["rmse"] == pytest.approx(15.3, abs=0.05)
    assert "DC is absent" in outcome.err
    assert outcome.err.count("is over 100") == 1


def test_score_with_a_partial_count(site):
    results = site.tiny().write(
        "night.csv", "race,dem,rep,reporting,winner,as_of\nPA,510,490,100,D,2028-11-08\nGA,560,440,40,,2028-11-08\n"
    )
    score = site.score("president-2028", "--results", results)
    assert (score["provisional"], score["counting"], score["missed"], score["rmse"], score["settled"]["rmse"]) == (
        True,
        ["GA"],
        [],
        5,
        1,
    )
    assert "PROVISIONAL, counted to 2028-11-08" in site.ok("score", "president-2028", "--results", results).out


@pytest.mark.parametrize("again", ["42003", "042003", "42003.0"])
def test_a_county_is_one_county_however_its_code_is_spelt(site, again):
    rows = "state,county_fips,dem,rep\nPA,42003,600,400\nPA,4200300100,100,900\n"
    assert site.tiny(rows).score("president-2028")["bias"] == pytest.approx(52 - 35)
    assert "given twice" in site.tiny(f"{rows}PA,{again},600,400\n").fails("score", "president-2028")
