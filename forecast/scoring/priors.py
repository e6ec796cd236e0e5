"""The default model's priors and what it learned from them, so that the method page cannot go stale."""

from forecast.data.view import View
from forecast.models.hindsight_seats import learned_effects
from forecast.predictors import fundamentals, swings
from forecast.predictors import poll_average as average
from forecast.predictors import poll_errors as misses
from forecast.simulation import error_model as recipe


def priors() -> dict[str, float]:
    return {
        "poll_half_life": average.HALF_LIFE_DAYS,
        "poll_half_life_growth": average.HALF_LIFE_PER_DAY_LEFT,
        "design_effect": average.DESIGN_EFFECT,
        "non_sampling": average.NON_SAMPLING_POINTS,
        "sponsor_points": average.SPONSOR_POINTS,
        "sponsored_weight": average.SPONSORED_WEIGHT,
        "registered_weight": average.POPULATION_WEIGHTS["rv"],
        "adult_weight": average.POPULATION_WEIGHTS["a"],
        "state_half_life": swings.HALF_LIFE_YEARS,
        "miss_half_life": misses.HALF_LIFE_YEARS,
        "national_half_life": fundamentals.HALF_LIFE_YEARS,
        "economy_cap": fundamentals.ECONOMY_CAP,
        "degrees_of_freedom": recipe.DEGREES_OF_FREEDOM,
    }


def learned(view: View) -> dict[str, float]:
    if not view.election.rules.one_ticket:
        return learned_effects(view)
    polls, leans, nation = misses.poll_misses(view.history), swings.lean_swings(view.history), fundamentals.fit(view)
    return {
        "Poll stretch for each 10 points of lean": 10 * polls.effects["stretch"],
        "Typical poll miss: national": polls.spreads["national"],
        "Typical poll miss: regional": polls.spreads["regional"],
        "Typical poll miss: demographic": polls.spreads["demographic"],
        "Typical poll miss: one state": polls.spreads["state"],
        "Typical national drift in 100 days": (100 * misses.daily_drift(view.history)) ** 0.5,
        "Nominee’s home state": leans.effects["home state"],
        "Running mate’s home state": leans.effects["running mate"],
        "10 points of net approval": 10 * nation.effects["approval"],
        "An economy one deviation better": nation.effects["economy"],
        "Typical miss of the fundamentals": nation.spreads["national"],
    }
