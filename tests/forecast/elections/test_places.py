import pytest

from forecast.elections.places import race_id


@pytest.mark.parametrize(
    "text", ["ME-2", "M2", "me-02", "ME-D2", "Maine CD-2", "Maine Cd 2", "Maine 2nd CD", "Maine second district"]
)
def test_district_spellings(text):
    assert race_id(text) == "ME-2"


def test_a_state_code_that_ends_in_d_is_not_read_as_a_district_word():
    assert [race_id(text) for text in ("MD-03", "ND 1", "ID2", "SD-1")] == ["MD-3", "ND-1", "ID-2", "SD-1"]
