"""Every compared model's backtests, walk-forward and with one election left out."""

from dataclasses import dataclass
from functools import cached_property

from forecast.elections import Election
from forecast.elections.offices import OFFICES
from forecast.errors import UnavailableError
from forecast.models import DEFAULT_MODEL
from forecast.records.hypothesis import Effect
from forecast.scoring import Scorecard, ScoredRace, Scores, scores_of
from site_src.forecasts import engine
from site_src.forecasts.forecaster import Forecaster

# These were published with a leave-one-out test that goes further back than our backtests.
LONG_LEFT_OUT, FIRST_LEFT_OUT_YEAR = ("binomial-incumbency", "binomial-party"), 1980


@dataclass(frozen=True)
class Entry:
    name: str
    cards: dict[int, Scorecard]
    left_out: dict[int, Scorecard]

    @property
    def rows(self) -> list[ScoredRace]:
        return [row for card in self.cards.values() for row in card.main]

    @cached_property
    def scores(self) -> Scores:
        return scores_of(self.rows)

    @cached_property
    def left_out_scores(self) -> Scores:
        return scores_of(row for card in self.left_out.values() for row in card.main)


class ModelComparison:
    def __init__(self, forecaster: Forecaster, office: str, is_shown: bool) -> None:
        self._forecaster, self._counts, self.office = forecaster, forecaster.counts, office
        self._entries: dict[str, Entry] = {}
        settings, inventory = forecaster.workspace.settings, forecaster.sources.inventory
        self._models = models = settings.all_models
        own = [entry.name for entry in settings.models]
        wanted = list(models) if settings.compare is None else [*settings.compare, *own]
        wanted = [name for name in wanted if models[name].covers(Election(office, 0))]
        usable = [name for name in wanted if not inventory.lacked_by_model(models[name])] if is_shown else []
        self.names = list(dict.fromkeys([DEFAULT_MODEL, *usable])) if usable else []

    def entry(self, name: str) -> Entry:
        if name not in self._entries:
            past, results = self._counts.past(self.office), self._counts.results
            walk_forward = {e.year: Scorecard(self._forecaster.forecast(e, name), results(e)) for e in past}
            self._entries[name] = Entry(name, walk_forward, self._left_out(name, past if self.leaves_one_out else []))
        return self._entries[name]

    @property
    def leaves_one_out(self) -> bool:
        """That test is of models on the table of states."""
        return OFFICES[self.office].one_ticket

    def long_left_out(self, name: str) -> dict[int, Scorecard]:
        years = range(FIRST_LEFT_OUT_YEAR, self._counts.past(self.office)[-1].year + 1, OFFICES[self.office].every)
        return self._left_out(name, [Election(self.office, year) for year in years])

    def _left_out(self, name: str, elections: list[Election]) -> dict[int, Scorecard]:
        return {e.year: Scorecard(self._forecaster.left_out(e, name), self._counts.results(e)) for e in elections}

    @property
    def ranked(self) -> list[Entry]:
        if not self.names:
            raise UnavailableError("this needs models under `compare` in site.toml")
        return sorted(map(self.entry, self.names), key=lambda entry: entry.scores.rmse or 0)

    def variants(self, name: str) -> list[str]:
        children = [other for other in self.names if self._models[other].parent == name]
        return [descendant for child in children for descendant in (child, *self.variants(child))]

    def gains(self, name: str, over: str, measure: str = "rmse", left_out: bool = False) -> dict[int, float]:
        """By year, how much lower the first model's score is."""
        ours, theirs = (entry.left_out if left_out else entry.cards for entry in map(self.entry, (name, over)))
        return {year: getattr(theirs[year].scores, measure) - getattr(ours[year].scores, measure) for year in ours}

    def effect(self, gains: dict[int, float]) -> Effect:
        """Years in which two models are the same say nothing of their difference."""
        telling = {year: gain for year, gain in gains.items() if gain}
        sources = self._forecaster.sources
        return sources.numbers(("effect", gains), Effect, lambda: engine.inference.across_elections(telling))
