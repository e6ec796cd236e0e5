"""The border behind which NumPy, pandas, pydantic and the models load. A module is imported when it is first named.

A build crosses it only on a miss of the cache, so that editing a post loads none of them.
"""

lazy from forecast import data, night, run, simulation, timeline, what_if
lazy from forecast.data import additions, as_of_exceptions, feeds, knowledge, shapes
lazy from forecast.models import author_code
lazy from forecast.predictors import inputs, match_up_table, poll_average
lazy from forecast.records import frozen
lazy from forecast.scoring import hypothesis_tests, inference, peer_files, priors, survey
lazy from forecast.simulation import joint
lazy from site_src.forecasts import author_files
lazy from site_src.project import validation
