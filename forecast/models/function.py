"""An author's model in Python: one function of the as-of view."""

import numpy as np
import pandas as pd

from forecast.data.view import View, per_view
from forecast.elections.places import race_id
from forecast.errors import UnavailableError
from forecast.models import Code
from forecast.models.author_code import ModelError, session
from forecast.models.author_view import AuthorView
from forecast.models.from_misses import contested, estimate_from
from forecast.predictors.estimate import Estimate
from forecast.predictors.race_table import race_training, races_of
from forecast.tables.forecasts.checks import LARGEST_FRACTION, mistaken_for, some_of
from forecast.tables.known import Known

EXPECTED = "Return a Series of Democratic shares indexed by race, or a DataFrame with dem_share and optionally sd."
LARGEST_SD = 50


def estimate(view: View, code: Code, since: int = 0) -> Estimate:
    running = session(code)

    def earlier(eve: View) -> pd.Series | None:
        """A model need not reach back as far as the data does."""
        try:
            return _predicted(eve, code).dem_share if eve.election.year >= since else None
        except (ModelError, UnavailableError) as error:
            if len(race_training(eve.history, False)):  # else it had nothing to go on
                running.passed_over[str(eve.election)] = str(error).partition("\n")[0]
            return None

    made = _predicted(view, code)
    if absent := [race for race in contested(view) if pd.isna(made.dem_share.get(race))]:
        raise running.fail(
            f"{code.function} gave no share for {some_of(absent)} in {view.election}. Give one for each of view.races."
        )
    return estimate_from(view, made.dem_share, earlier, made.sd)


@per_view
def _predicted(view: View, code: Code) -> pd.DataFrame:
    """`dem_share` and `sd` in percent, for those of the election's races that the function names."""
    running = session(code)
    given = running.call(AuthorView(view), f"forecasting {view.election} as of {view.as_of}")
    try:
        return _in_percent(view, _by_race(view, _as_table(given)))
    except _UnusableError as error:
        raise running.fail(f"for {view.election}, {code.function} returned {error}") from None


class _UnusableError(Exception):
    """What is wrong with a function's answer."""


def _as_table(given: object) -> pd.DataFrame:
    if isinstance(given, dict):
        given = pd.Series(given)
    if isinstance(given, pd.Series):
        given = given.to_frame("dem_share")
    if not isinstance(given, pd.DataFrame):
        raise _UnusableError(f"{'nothing' if given is None else f'a value of type {type(given).__name__}'}. {EXPECTED}")
    if "dem_share" not in given or given.columns.has_duplicates:
        raise _UnusableError(f"the columns {some_of(list(map(str, given)))}. {EXPECTED}")
    table = (given.set_index("race") if "race" in given else given).reindex(columns=["dem_share", "sd"])
    try:
        table = table.astype(float)
    except TypeError, ValueError:
        raise _UnusableError(f"values that are not numbers. {EXPECTED}") from None
    if np.isinf(table.to_numpy()).any():
        raise _UnusableError(f"an infinite value for {table.index[np.isinf(table).any(axis=1)][0]}.")
    return table


def _by_race(view: View, table: pd.DataFrame) -> pd.DataFrame:
    """Other places, such as the nation in a table of poll averages, are passed over."""
    codes = [race_id(label) if isinstance(label, str) else None for label in table.index]
    if None in codes:
        label = str(table.index[codes.index(None)])[:60]
        raise _UnusableError(f"'{label}' in its index, which is not a race. Index it by view.races.")
    table = table.set_axis(codes)
    table = table[table.index.isin(races_of(view))]
    if table.index.has_duplicates:
        raise _UnusableError(f"{table.index[table.index.duplicated()][0]} twice. Give each race one row.")
    return table


def _in_percent(view: View, table: pd.DataFrame) -> pd.DataFrame:
    is_contested = table.index.isin(contested(view))
    shares = table.dem_share[is_contested].dropna()
    scale = 100 if shares.abs().max() <= LARGEST_FRACTION else 1
    if len(shares) and mistaken_for((scale * shares).to_dict(), Known()):
        kind = "margins" if shares.min() < 0 else "odds or margins"
        raise _UnusableError(f"what look like {kind}. Give the Democrat's percent of the two-party vote.")
    table = table * scale
    if len(wrong := table.sd[is_contested & ((table.sd <= 0) | (table.sd > LARGEST_SD))]):
        raise _UnusableError(
            f"an sd of {wrong.iloc[0] / scale:g} for {wrong.index[0]}. Give one above zero, in the unit of dem_share."
        )
    return table.assign(dem_share=table.dem_share.clip(0, 100))
