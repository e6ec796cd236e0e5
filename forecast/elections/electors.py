"""Electoral votes under the two latest censuses, so that a site without sources can still count to 270."""

from forecast.elections.apportionment import apportioned, apportioned_years

__all__ = ["APPORTIONED_YEARS", "apportioned"]
APPORTIONED_YEARS = apportioned_years()
