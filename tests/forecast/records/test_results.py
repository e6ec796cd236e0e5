import pytest

from forecast.records.results import RaceResult, combine

FINAL = {"PA": RaceResult(48, "rep", 480, 520)}


@pytest.mark.parametrize(
    ("source", "row", "provisional", "winner"),
    [
        (FINAL, RaceResult(48, None, 480, 520), False, "rep"),
        (FINAL, RaceResult(48), False, "rep"),
        (FINAL, RaceResult(55, None, 440, 360), True, None),
        (FINAL, RaceResult(48, "rep", 480, 520, reporting=99), True, "rep"),
        ({}, RaceResult(48, None, 480, 520, reporting=100), True, None),
        ({}, RaceResult(48, "rep", 480, 520), False, "rep"),
        ({}, RaceResult(None, "rep"), True, "rep"),
    ],
)
def test_what_is_provisional(source, row, provisional, winner):
    result = combine(source, {"PA": row})["PA"]
    assert (result.provisional, result.winner) == (provisional, winner)
