import numpy as np
import pytest

from forecast.elections import Election, president
from forecast.records.options import Options
from forecast.run import run
from forecast.simulation import controls, draw
from forecast.simulation.joint import joint_control

QUICK = Options(draws=2000)


def test_a_tied_senate_and_an_independent(full_data):
    forecast = run(full_data, Election("senate", 2026), options=QUICK)
    shares = draw(forecast.recipe)
    dem, winner = controls(forecast, shares)
    osborn = shares[forecast.recipe.races.index("NE")] > 50
    assert (dem + osborn + 31 + (shares <= 50).sum(axis=0) == 100).all()
    assert (winner == np.select([dem >= 51, dem + osborn <= 50], [1, -1], 0)).all()
    assert (forecast.races["NE"].win_prob, forecast.races["NE"].other_prob) == (0, osborn.mean())


def test_offices_on_one_ballot_err_together(full_data):
    ballot = [run(full_data, election, options=QUICK) for election in (president(2012), Election("senate", 2012))]
    outcomes = joint_control(ballot)
    both = sum(odds for sides, odds in outcomes if set(sides.values()) == {"rep"})
    assert both > 1.5 * ballot[0].outcome.rep_win * ballot[1].outcome.rep_win
    assert sum(odds for sides, odds in outcomes if sides["senate"] == "dem") == pytest.approx(ballot[1].outcome.dem_win)
