"""`hindsight`, seat by seat: fundamentals, every race's polls at once, a forest, then the raters."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from forecast.data.view import View, kept_per_view, per_view
from forecast.elections import Election
from forecast.elections.places import state_of
from forecast.models.district_forest import beyond_the_tide
from forecast.models.seat_errors import (
    RACE_DRIFT_VARIANCE_PER_DAY,
    SHARED_PRIORS,
    Misses,
    learn_misses,
    oddness,
    patterns,
    seat_estimate,
)
from forecast.predictors.estimate import Estimate
from forecast.predictors.learning import Learned
from forecast.predictors.poll_average import poll_averages
from forecast.predictors.seat_table import SAFE, rating_gap, seat_priors, seats

# The generic ballot's error is given a size but no direction: a few elections cannot say which way the next will go.
TIDE_DOUBTS = {"national mood": 0.0, "party": 0.0, "midterm": 0.0, "lean": 0.2}
CANDIDATE_DOUBTS = {"incumbency": 4.0, "past edge": 0.4, "freshman": 1.0, "scandal": 2.0, "crowded field": 5.0}
POLL_DOUBTS = {"stretch": 0.1}
EARLY_VARIANCE_PER_DAY = 0.06  # early polls ask about challengers whom few voters know
POLL_SPREADS = {"national": 1.5, "regional": 0.6, "demographic": 0.6, "own": 1.5}
BOUNDLESS_POINTS = 10.0  # a shared error this large leaves polls only their differences to tell
RATING_DOUBTS = {"gap to the rating": 0.3, "rating": 0.5}
# Each corrects the polled share, by as much as would have helped in earlier elections.
LAST_STEPS = {
    "Size of the lead": {"lead": 0.0},
    "The state’s other polls": {"miss in other polls": 0.0},
    "Expert ratings": RATING_DOUBTS,
}
FINAL_SPREADS = SHARED_PRIORS | {"own": 1.0}


class Polled(NamedTuple):
    steps: dict[str, pd.Series]
    share: pd.Series
    variance: pd.Series  # each race's own


def estimate(view: View) -> Estimate:
    polled = _stacked(view, view.history)
    final = _final(view.history, bool(seats(view).rating.notna().any()))

    def last_steps(share: pd.Series, without: str = "") -> dict[str, pd.Series]:
        parts, steps = _last_predictors(view, share) * pd.Series(final.effects), {}
        for label, doubts in LAST_STEPS.items():
            if label != without and (used := [name for name in doubts if name in final.effects and parts[name].any()]):
                steps[label] = share = share + parts[used].sum(axis=1)
        return steps

    def finished(share: pd.Series, without: str = "") -> pd.Series:
        return [share, *last_steps(share, without).values()][-1]

    steps = polled.steps | last_steps(polled.share)
    details = {"effects": pd.DataFrame({"effect": learned_effects(view) | final.effects})}
    if view.days_left <= 1:  # the parts are judged on election eve alone
        without = {part: finished(share) for part, share in _without_each_part(view).items()}
        for label in (label for label, doubts in LAST_STEPS.items() if _doubts(view, doubts)):
            without[f"The last steps: {label.lower()}"] = finished(polled.share, label)
        details["without"] = pd.DataFrame(without)[seats(view).polarity == 0].clip(2, 98).T
    own = final.spreads["own"] ** 2 * polled.variance
    return seat_estimate(view, steps, final.spreads, own, **details)


def learned_effects(view: View) -> dict[str, float]:
    """What a race's fundamentals are worth, as learned from earlier elections."""
    return _fundamentals(view.history).effects


def _without_each_part(view: View) -> dict[str, pd.Series]:
    whole, forest = _polled(view, view.history), _forest(view)
    parts: dict[str, tuple[str, ...]] = {
        "Incumbency and first terms": ("incumbency", "freshman"),
        "The incumbent’s past edge": ("past edge",),
        "Scandals and crowded fields": ("scandal", "crowded field"),
        "The office’s own response to the nation": ("national mood", "party", "midterm"),
    }
    parts = {part: names for part, names in parts.items() if _doubts(view).keys() & set(names)}
    shares = {part: _mean(_polled(view, view.history, names).share, forest) for part, names in parts.items()}
    shares["The regression’s race polls"] = _mean(whole.steps["Candidates"], forest)
    return shares | ({} if forest is None else {"The forest": whole.share, "The regression": forest})


@per_view
def _predictors(view: View) -> pd.DataFrame:
    table = seats(view)
    columns = (
        table.generic - 50,
        1.0,
        table.midterm,
        table.lean,
        table.incumbent,
        table.edge.fillna(0),
        table.freshman,
        table.scandal,
        table.crowding,
    )
    return pd.DataFrame(dict(zip(TIDE_DOUBTS | CANDIDATE_DOUBTS, columns, strict=True)), dtype=float)[
        list(_doubts(view))
    ]


def _doubts(view: View, usual: dict[str, float] = TIDE_DOUBTS | CANDIDATE_DOUBTS) -> dict[str, float]:
    """The office may have its own. An effect with no doubt stays at zero."""
    return {name: own for name, doubt in usual.items() if (own := seat_priors(view).doubts.get(name, doubt))}


def _ones(view: View) -> pd.Series:
    return pd.Series(1.0, seats(view).index)


@kept_per_view
def _fundamentals(history: View) -> Learned:
    def miss(eve: View, shares: pd.Series) -> Misses:
        table = seats(eve)
        return Misses(shares - table.generic - table.lean, _predictors(eve), _ones(eve), oddness(table))

    return learn_misses(history, miss, _doubts(history), SHARED_PRIORS | {"own": seat_priors(history).own_points})


@kept_per_view
def _poll_misses(history: View) -> Learned:
    def miss(eve: View, shares: pd.Series) -> Misses:
        return Misses(shares - poll_averages(eve).races.share, _stretch(eve), _ones(eve), _poll_variance(eve))

    return learn_misses(history, miss, _doubts(history, POLL_DOUBTS), POLL_SPREADS)


def _stretch(view: View) -> pd.DataFrame:
    """Polls understate a lead by more, the more lopsided its place is in that year's mood."""
    table = seats(view)
    return (table.generic + table.lean - 50).to_frame("stretch")[list(_doubts(view, POLL_DOUBTS))]


@per_view
def _poll_variance(view: View) -> pd.Series:
    """A race may have moved since it was polled, however many polls there were, and will move again before the vote."""
    polls, races = poll_averages(view)
    return (
        races.variance
        + EARLY_VARIANCE_PER_DAY * max(view.days_left - 1, 0)
        + (RACE_DRIFT_VARIANCE_PER_DAY * (polls.weight * polls.age).groupby(polls.race).sum() if len(polls) else 0)
    )


@per_view
def _polled(view: View, history: View, ignored: tuple[str, ...] = ()) -> Polled:
    """`view`'s races, by what `history` teaches."""
    table, learned, predictors = seats(view), _fundamentals(history), _predictors(view)
    parts = predictors * pd.Series(learned.effects | dict.fromkeys(ignored, 0.0))
    tide = table.generic + table.lean + parts.filter(TIDE_DOUBTS).sum(axis=1)
    prior = tide + parts.filter(CANDIDATE_DOUBTS).sum(axis=1)
    steps = {"Presidential lean": 50 + table.lean, "National mood": tide, "Candidates": prior}
    own = learned.spreads["own"] ** 2 + oddness(table)

    averages = poll_averages(view).races
    races = table.index[table.index.isin(averages.index) & (table.polarity == 0)]
    if races.empty:
        return Polled(steps, prior, own)
    misses, stretch, variance = _poll_misses(history), _stretch(view).loc[races].to_numpy(), _poll_variance(view)[races]
    covariance = learned.covariance(patterns(view, table.index), predictors.to_numpy()) + np.diag(oddness(table))
    noise = misses.covariance(patterns(view, races), stretch) + np.diag(variance)
    noise += 0 if seat_priors(view).polls_measure_nation else BOUNDLESS_POINTS**2
    rows = table.index.get_indexer(races)
    surprise = averages.share[races] + misses.predict(stretch) - prior[races]
    precision = np.linalg.inv(covariance[np.ix_(rows, rows)] + noise)
    gains, pulls = covariance[:, rows] @ precision, precision @ surprise.to_numpy()
    share = prior + covariance[:, rows] @ pulls
    # What each race would lose if its own polls alone were left out.
    own_polls = pd.Series(np.diag(gains[rows]) * pulls / np.diag(precision), races)
    steps |= {"Polls elsewhere": share - own_polls.reindex(table.index, fill_value=0), "Own polls": share}
    own_noise = (misses.spreads["own"] ** 2 + variance).reindex(table.index, fill_value=np.inf)
    return Polled(steps, share, 1 / (1 / own + 1 / own_noise))


def _forest(view: View) -> pd.Series | None:
    return beyond_the_tide(view) if seat_priors(view).with_forest else None


def _mean(regression: pd.Series, forest: pd.Series | None) -> pd.Series:
    """The two err in different races. Equal weights, since so few elections cannot teach better ones."""
    return regression if forest is None else (regression + forest) / 2


def _stacked(view: View, history: View) -> Polled:
    polled, forest = _polled(view, history), _forest(view)
    share = _mean(polled.share, forest)
    return Polled(polled.steps | ({} if forest is None else {"A second model": share}), share, polled.variance)


def _last_predictors(view: View, share: pd.Series) -> pd.DataFrame:
    rating = seats(view).rating
    raters = {"gap to the rating": rating_gap(rating, share), "rating": rating.where(rating.abs() < SAFE, 0)}
    others = {"lead": share - 50, "miss in other polls": _miss_in_other_polls(view)}
    return (pd.DataFrame(raters) * rating.notna().any()).assign(**others)


@per_view
def _miss_in_other_polls(view: View) -> pd.Series:
    """How far another office's forecast on the same day is from its polls, in the state of each polled race."""
    table, office = seats(view), seat_priors(view).polled_beside
    polled = table.index.isin(poll_averages(view).races.index)
    if not (office and polled.any() and (election := Election(office, view.election.year)).races):
        return pd.Series(0.0, table.index)
    other = view.beside(election)
    gaps = (_polled(other, other.history).share - poll_averages(other).races.share).dropna()
    return table.state.map(gaps.groupby(state_of).mean()).fillna(0) * polled


@kept_per_view
def _final(history: View, rated: bool) -> Learned:
    def miss(eve: View, shares: pd.Series) -> Misses:
        polled = _stacked(eve, history)
        return Misses(shares - polled.share, _last_predictors(eve, polled.share), polled.variance, 0 * polled.variance)

    doubts = {
        name: doubt for step in LAST_STEPS.values() if rated or step != RATING_DOUBTS for name, doubt in step.items()
    }
    return learn_misses(history, miss, _doubts(history, doubts), FINAL_SPREADS)
