"""What a page calls a forecast, its two sides and its candidates."""

from datetime import date
from functools import cached_property
from typing import TYPE_CHECKING

from forecast.elections.nominees import nominees, short_name
from forecast.models import DEFAULT_MODEL
from forecast.records.forecast import Forecast
from site_src.project.model_names import model_title
from site_src.project.words import election_title

if TYPE_CHECKING:
    from site_src.forecasts.shown import ShownForecast

PARTY_NOUNS = {"dem": "the Democrat", "rep": "the Republican", "other": "another candidate"}


class Naming:
    def __init__(self, shown: ShownForecast) -> None:
        self._shown, self._office = shown, shown.election.rules

    @property
    def _forecast(self) -> Forecast:
        return self._shown.forecast

    @property
    def title(self) -> str:
        return election_title(self._shown.election)

    @property
    def label(self) -> str:
        shown, model = self._shown, self._shown.model
        kind = {"frozen": "forecast, frozen before the vote", "imported": f"imported forecast: {model}"}
        kind |= {"blind": "blind test, frozen after the vote", "live": "live forecast"}
        after_the_fact = " backtest" if shown.what_if and shown.results else ""
        by = "" if shown.kind == "imported" or model == DEFAULT_MODEL else f": {model_title(model)}"
        return f"{self.title} {kind.get(shown.kind, shown.kind)}{after_the_fact}{by}"

    @property
    def heading(self) -> str:
        """The label, with the office where the label does not name it."""
        return self._office.words.lead_in + self.label

    @cached_property
    def sides(self) -> dict[str, str]:
        election, words = self._shown.election, self._office.words
        named = {}
        if self._office.one_ticket:
            stored = self._forecast.national.candidates if self._forecast.national else {}
            named = nominees(election.year, self._forecast.as_of or election.day) | self._declared()
            named = {party: short_name(names[0]) for party, names in stored.items() if names} if stored else named
        return PARTY_NOUNS | {"dem": words.dem, "rep": words.rep} | named

    def _declared(self) -> dict[str, str]:
        """For a forecast that does not name its own nominees."""
        day, declared = self._forecast.as_of or date.max, self._shown.catalogue.forecaster.inputs.declared
        rows = sorted(declared.candidates.get(self._shown.election, ()), key=lambda each: each.since)
        newest = {each.side: each for each in rows if each.since <= day}
        return {side: short_name(each.name) for side, each in newest.items() if each.is_named}

    def candidate(self, race: str, party: str) -> str:
        if self._office.one_ticket:
            return self.sides[party]
        named = self._forecast.races[race].candidates.get(party, []) if race in self._forecast.races else []
        is_independent = (
            party == "other" and race in self._forecast.races and self._forecast.races[race].other_prob is not None
        )
        return named[0] if len(named) == 1 else "the independent" if is_independent else PARTY_NOUNS[party]

    def verb(self, singular: str, plural: str) -> str:
        """A nominee is; the Democrats are."""
        return singular if self._office.one_ticket else plural
