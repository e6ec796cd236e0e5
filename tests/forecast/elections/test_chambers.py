import pytest

from forecast.elections import all_elections
from forecast.records.forecast import Forecast

CHAMBERS = [election for election in all_elections() if election.rules.is_chamber]


@pytest.mark.parametrize("election", CHAMBERS, ids=str)
def test_every_chamber_is_full(election):
    seats = Forecast(election, "", None, {}, dict.fromkeys(election.races, 1)).total_seats
    assert seats == {"house": 435, "senate": 100}[election.office]
