import pytest
from support import QUICK

from forecast.data import Data
from forecast.data.additions import Additions
from forecast.elections import president
from forecast.records.results import RaceResult
from forecast.run import run


@pytest.mark.parametrize(("reporting", "moves"), [(None, True), (90, False)])
def test_only_an_authors_final_results_train_later_elections(embedded_data, reporting, moves):
    results = {president(2016): {"OH": RaceResult(60.0, "dem", 3_300_000, 2_200_000, reporting)}}
    changed = Data({}, Additions(results=results))
    same = [
        run(changed, president(year), options=QUICK) == run(embedded_data, president(year), options=QUICK)
        for year in (2016, 2020)
    ]
    assert same == [True, not moves]
