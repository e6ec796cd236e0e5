import numpy as np
import pytest
from support import QUICK

from forecast.elections import Election, president
from forecast.run import run
from forecast.simulation import controls, draw
from forecast.simulation.joint import joint_control


def test_a_tied_senate_and_an_independent(made_up_data):
    forecast = run(made_up_data, Election("senate", 2026), options=QUICK)
    shares = draw(forecast.recipe)
    dem, winner = controls(forecast, shares)
    independent = shares[forecast.recipe.races.index("NE")] > 50
    assert (dem + independent + 31 + (shares <= 50).sum(axis=0) == 100).all()
    assert (winner == np.select([dem >= 51, dem + independent <= 50], [1, -1], 0)).all()
    assert (forecast.races["NE"].win_prob, forecast.races["NE"].other_prob) == (0, independent.mean())


def test_offices_on_one_ballot_err_together(made_up_data):
    ballot = [run(made_up_data, election, options=QUICK) for election in (president(2012), Election("senate", 2012))]
    outcomes = joint_control(ballot)
    both = sum(odds for sides, odds in outcomes if set(sides.values()) == {"rep"})
    presidency, senate = (forecast.outcome.rep_win for forecast in ballot)
    correlation = (both - presidency * senate) / np.sqrt(presidency * (1 - presidency) * senate * (1 - senate))
    assert correlation > 0.2
    assert sum(odds for sides, odds in outcomes if sides["senate"] == "dem") == pytest.approx(ballot[1].outcome.dem_win)
