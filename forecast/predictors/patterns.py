"""The ways in which races move and err together."""

import numpy as np
import pandas as pd

from forecast.data.view import View, per_view
from forecast.elections.places import NATION, STATES, is_district, state_of
from forecast.predictors.history import traits
from forecast.predictors.learning import Patterns


def regional_loadings(states: pd.Series) -> pd.DataFrame:
    return pd.get_dummies(states.map(lambda state: STATES[state].division), dtype=float)


@per_view
def loadings(view: View) -> dict[str, pd.DataFrame]:
    """For each pattern, races by its independent shocks. The last row is the nation, as national polls see it."""
    races = view.election.races
    states = pd.Series([state_of(race) for race in races], races)
    districts = [race for race in races if is_district(race)]
    people = traits(view)
    by_race = {
        "regional": regional_loadings(states),
        "demographic": people / np.sqrt(people.shape[1]),
        "state": pd.get_dummies(states, dtype=float),
        "district": pd.DataFrame(np.eye(len(districts)), districts, districts),
    }
    places = [*races, NATION]
    return {
        "national": pd.DataFrame({"national": 1.0}, places),
        **{name: table.reindex(places, fill_value=0.0) for name, table in by_race.items()},
        "national polls": pd.DataFrame({"national polls": [place == NATION for place in places]}, places, dtype=float),
    }


def patterns(view: View, places: list[str]) -> Patterns:
    order = [*view.election.races, NATION]
    rows = [order.index(place) for place in places]
    return {name: table.to_numpy()[rows] for name, table in loadings(view).items()}
