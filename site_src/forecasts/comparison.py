"""Every compared model's backtests, walk-forward and with one election left out."""

from dataclasses import dataclass
from functools import cached_property

from forecast.elections import Election, president
from forecast.errors import UnavailableError
from forecast.models import DEFAULT_MODEL
from forecast.records.hypothesis import Effect
from forecast.scoring import Scorecard, ScoredRace, Scores, scores_of
from site_src.forecasts.desk import Desk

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
    def __init__(self, desk: Desk, office: str, shown: bool) -> None:
        self.desk, self.office = desk, office
        self._entries: dict[str, Entry] = {}
        models, chosen = desk.settings.all_models, desk.settings.compare
        wanted = list(models) if chosen is None else [*chosen, *(entry.name for entry in desk.settings.models)]
        wanted = [name for name in wanted if models[name].covers(Election(office, 0))]
        usable = [name for name in wanted if not desk.stock.lacked_by_model(models[name])] if shown else []
        self.names = list(dict.fromkeys([DEFAULT_MODEL, *usable])) if usable else []

    def entry(self, name: str) -> Entry:
        if name not in self._entries:
            desk, past = self.desk, self.desk.past(self.office)
            self._entries[name] = Entry(
                name,
                {e.year: Scorecard(desk.computed(e, name), desk.results(e)) for e in past},
                {e.year: Scorecard(desk.left_out(e, name), desk.results(e)) for e in past if not e.is_congress},
            )
        return self._entries[name]

    def long_left_out(self, name: str) -> dict[int, Scorecard]:
        desk = self.desk
        elections = map(president, range(FIRST_LEFT_OUT_YEAR, desk.past("president")[-1].year + 1, 4))
        return {e.year: Scorecard(desk.left_out(e, name), desk.results(e)) for e in elections}

    @property
    def ranked(self) -> list[Entry]:
        if not self.names:
            raise UnavailableError("this needs models under `compare` in site.toml")
        return sorted(map(self.entry, self.names), key=lambda entry: entry.scores.rmse or 0)

    def variants(self, name: str) -> list[str]:
        models = self.desk.settings.all_models
        children = [other for other in self.names if models[other].parent == name]
        return [descendant for child in children for descendant in (child, *self.variants(child))]

    def gains(self, name: str, over: str, measure: str = "rmse", left_out: bool = False) -> dict[int, float]:
        """By year, how much lower the first model's score is."""
        ours, theirs = (entry.left_out if left_out else entry.cards for entry in map(self.entry, (name, over)))
        return {year: getattr(theirs[year].scores, measure) - getattr(ours[year].scores, measure) for year in ours}

    def effect(self, gains: dict[int, float]) -> Effect:
        """Years in which two models are the same say nothing of their difference."""

        def compute() -> Effect:
            from forecast.scoring.inference import across_elections

            return across_elections({year: gain for year, gain in gains.items() if gain})

        return self.desk.remember(("effect", gains), Effect, compute)
