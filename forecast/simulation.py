"""Seeded draws of every race, and the odds that follow from them."""

from functools import lru_cache

import numpy as np

from forecast.places import is_district, state_of
from forecast.records import DrawRecipe, Outcome, TurnoutRecipe


def draw(recipe: DrawRecipe) -> np.ndarray:
    """Races by draws, as Democratic shares."""
    shares = np.repeat(np.array(recipe.mean)[:, None], recipe.count, axis=1)
    if recipe.shared:
        sizes = np.column_stack([*recipe.shared.values(), np.diag(recipe.own)])
        shocks = _shocks(recipe.seed, sizes.shape[1], recipe.count, recipe.degrees_of_freedom)
        shares += district_balance(recipe.races, recipe.votes) @ sizes @ shocks
    if recipe.turnout:
        rows = [recipe.turnout.states.index(state_of(race)) for race in recipe.races]
        shares += _turnout_errors(recipe.turnout, recipe.seed, recipe.count)[rows]
    return shares.clip(0, 100, out=shares)


def _turnout_errors(turnout: TurnoutRecipe, seed: int, count: int) -> np.ndarray:
    """Eligible voters are normal, each party's chance of a vote is beta, and its votes are binomial."""
    random = np.random.RandomState([seed, 1])
    mean, variance = (np.array(values).T[:, :, None] for values in (turnout.chance, turnout.chance_variance))
    concentration = np.maximum(mean * (1 - mean) / variance - 1, 1)  # the method of moments
    shape = (2, len(turnout.states), count)
    odds = 1 / (1 / random.beta(mean * concentration, (1 - mean) * concentration, shape).clip(1e-9, 1 - 1e-9) - 1)
    odds *= np.exp(random.normal(0, turnout.party_shock, (2, 1, count)))
    usual = np.array(turnout.eligible)[:, None]
    eligible = random.normal(usual, np.array(turnout.eligible_spread)[:, None], shape[1:]).clip(usual / 10)
    dem, rep = random.binomial(eligible.astype(np.int64), odds / (1 + odds))
    return 100 * (dem / np.maximum(dem + rep, 1) - mean[0] / mean.sum(axis=0))


@lru_cache(maxsize=2)
def _shocks(seed: int, kinds: int, count: int, degrees_of_freedom: float) -> np.ndarray:
    """Student's t with unit variance. NumPy keeps RandomState's stream fixed for good, so frozen draws recur."""
    shocks = np.random.RandomState(seed).standard_t(degrees_of_freedom, (kinds, (count + 1) // 2))
    shocks *= np.sqrt((degrees_of_freedom - 2) / degrees_of_freedom)
    # Each draw has its mirror image, so the odds favour whoever the estimate favours, however narrowly.
    return np.hstack([shocks, -shocks])[:, :count]


def district_balance(races: list[str], votes: list[float]) -> np.ndarray:
    """The matrix that shifts a state's districts together until they add up to the state."""
    balance = np.eye(len(races))
    for state in sorted({state_of(race) for race in races if is_district(race)} & set(races)):
        rows = [row for row, race in enumerate(races) if is_district(race) and state_of(race) == state]
        balance[np.ix_(rows, rows)] -= np.take(votes, rows) / np.take(votes, rows).sum()
        balance[rows, races.index(state)] += 1
    return balance


def national_vote(recipe: DrawRecipe, shares: np.ndarray) -> np.ndarray:
    votes = np.array(recipe.votes) * [not is_district(race) for race in recipe.races]
    return votes @ shares / votes.sum()


def summarise(recipe: DrawRecipe, shares: np.ndarray, seats_by_race: dict[str, int]) -> Outcome:
    seats = np.array([seats_by_race[race] for race in recipe.races])
    dem_seats = dem_seat_draws(recipe, shares, seats_by_race)
    dem_wins, rep_wins = 2 * dem_seats > seats.sum(), 2 * dem_seats < seats.sum()
    dem_vote = national_vote(recipe, shares) > 50

    # The tipping point takes the winner past half, counting from the winner's best race. A tie has none.
    winner_first = np.argsort(shares.T * np.where(dem_wins, -1, 1)[:, None], axis=1)
    place = (2 * seats[winner_first].cumsum(axis=1) > seats.sum()).argmax(axis=1)
    tipped = winner_first[np.arange(recipe.count), place][dem_wins | rep_wins]
    tipping = np.bincount(tipped, minlength=len(seats)) / max(len(tipped), 1)

    return Outcome(
        dem_win=float(dem_wins.mean()),
        rep_win=float(rep_wins.mean()),
        tie=float((dem_wins == rep_wins).mean()),
        dem_wins_vote_only=float((dem_vote & rep_wins).mean()),
        rep_wins_vote_only=float((~dem_vote & dem_wins).mean()),
        dem_seat_odds=(np.bincount(dem_seats, minlength=seats.sum() + 1) / recipe.count).tolist(),
        tipping=dict(zip(recipe.races, tipping.round(6).tolist(), strict=True)),
        correlation=dict(zip(recipe.races, _correlations(shares).round(2).tolist(), strict=True)),
    )


def dem_seat_draws(recipe: DrawRecipe, shares: np.ndarray, seats_by_race: dict[str, int]) -> np.ndarray:
    return (np.array([seats_by_race[race] for race in recipe.races], dtype=float) @ (shares > 50)).astype(int)


def _correlations(shares: np.ndarray) -> np.ndarray:
    covariance = np.cov(shares)
    spread = np.sqrt(np.diag(covariance)).clip(1e-9)  # a race pinned at 0 or 100 moves with nothing
    return covariance / np.outer(spread, spread)
