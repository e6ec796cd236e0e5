"""Files that others publish are read as an author's results."""

import pytest
from support import published_file

from forecast.elections import Election, president
from forecast.tables.results.reader import read_results


def test_the_partial_2020_count(real_data):
    rows = read_results(published_file("popvote_bystate_1948-2020.csv"), president(2020))[0]
    assert (sum(row.dem for row in rows.values()), sum(row.rep for row in rows.values())) == (78_488_148, 72_905_383)
    assert round(rows["NY"].share, 3) == 56.473


@pytest.mark.parametrize("name", ["1976-2020-president.csv", "election_results_presidential.csv"])
def test_published_files_work_as_an_authors_results(real_data, name):
    for election in map(president, (2012, 2016, 2020)):
        rows, final = read_results(published_file(name), election)[0], real_data.final_results(election)
        assert len(rows) >= 51
        assert {race: row.share for race, row in rows.items()} == pytest.approx(
            {race: final[race].share for race in rows}, abs=0.02
        ), election


def test_mits_house_file_works_as_published(real_data):
    election = Election("house", 2024)
    rows, final = (
        read_results(published_file("1976-2024-house-fixed.csv"), election)[0],
        real_data.final_results(election),
    )
    assert {race: row.winner or row.leader for race, row in rows.items()} == {race: final[race].winner for race in rows}
    assert len(rows) >= 433
