"""What the congressional models may use, and when."""

from datetime import date

import pytest
from support import scrambled_after

from forecast.data import Data
from forecast.elections import Election
from forecast.models import MODELS
from forecast.records.options import Options
from forecast.run import run

QUICK = Options(draws=2000)


@pytest.mark.parametrize(
    ("election", "as_of"), [(Election("senate", 2012), None), (Election("house", 2014), date(2014, 10, 20))]
)
def test_no_model_sees_its_result_or_anything_after_its_day(full_data, election, as_of):
    changed = scrambled_after(full_data, as_of or election.eve)
    for model in (model for model in MODELS.values() if model.covers(election)):
        assert run(changed, election, model, as_of, QUICK) == run(full_data, election, model, as_of, QUICK), model.name


def test_only_the_forest_with_money_uses_it(full_data):
    election = Election("senate", 2012)
    tables = {name: full_data.table(name) for name in full_data.table_names}
    penniless = Data(full_data.files, tables=tables | {"funds": tables["funds"].assign(raised=1.0, from_people=1.0)})
    for name in ("hindsight", "district-forest-no-money", "district-forest"):
        same = (
            run(penniless, election, name, options=QUICK).races == run(full_data, election, name, options=QUICK).races
        )
        assert same == (name != "district-forest")


def test_ratings_count_only_on_election_eve(full_data):
    steps = [
        run(full_data, Election("senate", 2012), as_of=date(2012, 11, day), options=QUICK).races["MT"].steps
        for day in (4, 5)
    ]
    assert [found[-1].label for found in steps] == ["Polls", "Expert ratings"]
