"""Seeded draws of every race, and the odds that follow from them.

All the House's draws are too large to hold, so they are made in blocks: `by_race`, or `by_draw`.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np

from forecast.elections.places import is_district, state_of
from forecast.records.forecast import DrawRecipe, Forecast, Outcome
from forecast.simulation.given import given_shares, given_tie_breakers, given_winners
from forecast.simulation.shocks import each_shock, pair_count, shocks_of
from forecast.simulation.turnout import turnout_errors

SIDES = {0: None, 1: "dem", -1: "rep"}  # how a draw gives its winner
SIGNS = {side: sign for sign, side in SIDES.items()}
MOST_CORRELATED_RACES = 56  # the closest ones; all 435 would make a frozen file ten times larger
PAIRS_IN_BLOCK = 4000
SHARES_IN_BLOCK, FEWEST_RACES_IN_BLOCK = 1_500_000, 8
SORTED_AT_ONCE = 60_000  # as many shares as stay in the processor's cache
Rows = Iterable[np.ndarray]  # each race's draws in the recipe's order, as from `draw` or `by_race`


def draw(recipe: DrawRecipe) -> np.ndarray:
    """Races by draws, as Democratic shares."""
    pairs = range(pair_count(recipe))
    return _block(recipe, list(range(len(recipe.races))), pairs, shocks_of(recipe, list(recipe.shared)))


def by_race(recipe: DrawRecipe, races: Iterable[str] | None = None) -> Iterator[np.ndarray]:
    """The rows of `draw` for these races, by default all."""
    rows = list(range(len(recipe.races)) if races is None else map(recipe.races.index, races))
    if recipe.votes and not recipe.given:  # districts are balanced against other rows
        shares = draw(recipe)
        yield from (shares[row] for row in rows)
        return
    pairs, shared = range(pair_count(recipe)), shocks_of(recipe, list(recipe.shared))
    step = max(SHARES_IN_BLOCK // recipe.count, FEWEST_RACES_IN_BLOCK)
    for start in range(0, len(rows), step):
        yield from _block(recipe, rows[start : start + step], pairs, shared)


def by_draw(recipe: DrawRecipe) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """The columns of `draw`, some at a time, after their numbers."""
    rows, every = list(range(len(recipe.races))), range(pair_count(recipe))
    for start in every[::PAIRS_IN_BLOCK]:
        pairs = every[start : start + PAIRS_IN_BLOCK]
        yield _columns(recipe, pairs), _block(recipe, rows, pairs, shocks_of(recipe, list(recipe.shared), pairs))


def _columns(recipe: DrawRecipe, pairs: range) -> np.ndarray:
    """The first draw of each pair, then its mirror image, which the last of an odd number lacks."""
    first = np.arange(pairs.start, pairs.stop)
    return np.concatenate([first, first[: recipe.count // 2 - pairs.start] + pair_count(recipe)])


def _block(recipe: DrawRecipe, rows: list[int], pairs: range, shared: np.ndarray) -> np.ndarray:
    """`shared` holds the shared shocks of these pairs. A recipe with `votes` needs all its rows."""
    half = len(pairs)
    columns = slice(None) if half == pair_count(recipe) else _columns(recipe, pairs)
    if recipe.given:
        return given_shares(recipe, rows, columns)
    shares = np.empty((len(rows), 2 * half))
    errors = shares[:, :half]
    if recipe.shared:
        np.matmul(np.array([[sizes[row] for row in rows] for sizes in recipe.shared.values()]).T, shared, out=errors)
        own = {place: row for place, row in enumerate(rows) if recipe.own[row]}
        names = [f"{recipe.office}: {recipe.races[row]}" for row in own.values()]
        for (place, row), shocks in zip(own.items(), each_shock(recipe, names, pairs), strict=True):
            errors[place] += np.multiply(shocks, recipe.own[row], out=shocks)
        if recipe.votes:
            districts = list(map(is_district, recipe.races))
            errors[districts] = district_balance(recipe.races, recipe.votes)[districts] @ errors
    else:
        errors.fill(0)
    # Each draw has its mirror image, so the odds favour whoever the estimate favours, however narrowly.
    for draws, row in zip(shares, rows, strict=True):
        np.subtract(recipe.mean[row], draws[:half], out=draws[half:])
        draws[:half] += recipe.mean[row]
    shares = shares[:, : half + min(half, recipe.count // 2 - pairs.start)]
    if recipe.turnout:
        by_state = turnout_errors(recipe.turnout, recipe.seed, recipe.count)
        for draws, row in zip(shares, rows, strict=True):
            draws += by_state[recipe.turnout.states.index(state_of(recipe.races[row])), columns]
    return shares.clip(0, 100, out=shares)


def district_balance(races: list[str], votes: list[float]) -> np.ndarray:
    """The matrix that shifts a state's districts together until they add up to the state."""
    balance = np.eye(len(races))
    for state in sorted({state_of(race) for race in races if is_district(race)} & set(races)):
        rows = [row for row, race in enumerate(races) if is_district(race) and state_of(race) == state]
        balance[np.ix_(rows, rows)] -= np.take(votes, rows) / np.take(votes, rows).sum()
        balance[rows, races.index(state)] += 1
    return balance


def _casting_votes(forecast: Forecast, tie_breakers: np.ndarray | None) -> np.ndarray:
    """The side that would win a tie in each draw."""
    if forecast.recipe and forecast.recipe.given:  # no other election's draws line up with these
        tie_breakers = given_tie_breakers(forecast.recipe)
    given_winner = np.array([SIGNS.get(forecast.casting_vote(SIDES[sign]), 0) for sign in (0, 1, -1)])
    return np.asarray(given_winner[0 if tie_breakers is None else tie_breakers])


def winners(recipe: DrawRecipe, shares: Rows) -> np.ndarray:
    """Races by draws: +1 where the Democrat wins, -1 where the Republican does, and 0 for an independent."""
    return np.array([race_winners(recipe, race, row) for race, row in zip(recipe.races, shares, strict=True)], np.int8)


def race_winners(recipe: DrawRecipe, race: str, shares: np.ndarray) -> np.ndarray:
    """As `winners`, for one race."""
    return field_winners(recipe, race, shares) if race in recipe.fields else 2 * (shares > 50).view(np.int8) - 1


def field_winners(recipe: DrawRecipe, race: str, shares: np.ndarray) -> np.ndarray:
    """As `winners`, for one of the recipe's `fields`."""

    def drawn(name: str, mean: float, spread: float) -> np.ndarray:
        half = shocks_of(recipe, [f"{recipe.office}: {race}: {name}"])[0]
        return mean + spread * np.concatenate([half, -half])[: recipe.count]

    if (given := given_winners(recipe, race)) is not None:
        return given
    field = recipe.fields[race]
    last = shares + drawn("later round", *field.later_shift) if field.later_shift else shares
    won = np.where(last > 50, *(SIGNS.get(side, 0) for side in field.sides))
    if field.third:
        third = 1 / (1 + np.exp(-drawn("third side", *field.third)))
        leader, trailer = ((1 - third) * pick(shares, 100 - shares) / 100 for pick in (np.maximum, np.minimum))
        gain = (2 * field.transfer - 1) * trailer if field.transfer else 0
        won[(third > trailer) & (third + gain > leader)] = 0
    return won


class Tally:
    """What each draw adds up to, as its races are added."""

    def __init__(self, recipe: DrawRecipe, seats: dict[str, int]) -> None:
        self._recipe, self._seats = recipe, seats
        self._votes = {
            race: np.float64(votes)
            for race, votes in zip(recipe.races, recipe.votes, strict=False)
            if not is_district(race)
        }
        self._dem, self._rep = np.zeros((2, recipe.count), np.int16)
        self._dem_votes = np.zeros(recipe.count)

    def add(self, race: str, shares: np.ndarray, won: np.ndarray | None = None) -> None:
        """`won` overrules the winners that the shares imply."""
        won = race_winners(self._recipe, race, shares) if won is None else won
        seats = np.int16(self._seats[race])
        for total, wins in ((self._dem, won > 0), (self._rep, won < 0)):
            total += wins if seats == 1 else seats * wins
        if race in self._votes:
            self._dem_votes += self._votes[race] * shares

    @property
    def national_vote(self) -> np.ndarray | None:
        return self._dem_votes / sum(self._votes.values()) if self._votes else None

    def controls(self, forecast: Forecast, tie_breakers: np.ndarray | None = None) -> tuple[np.ndarray, np.ndarray]:
        """In each draw: the Democrats' seats, and who wins (+1 they do, -1 the Republicans, 0 neither).

        `tie_breakers` is who wins the election's `tie_breaker` in the same draws.
        """
        dem, rep = self._dem.astype(int), self._rep.astype(int)
        lead = np.sign(dem - rep)
        dem, rep = dem + forecast.not_up.get("dem", 0), rep + forecast.not_up.get("rep", 0)
        if not forecast.election.rules.has_control:
            return dem, lead
        casting_vote, total = _casting_votes(forecast, tie_breakers), forecast.total_seats
        return dem, (2 * dem + casting_vote > total).astype(int) - (2 * rep - casting_vote > total)


def tally_of(forecast: Forecast, shares: Rows | None = None) -> Tally:
    """Of the forecast's own draws, unless others are given."""
    recipe = forecast.recipe
    assert recipe
    tally = Tally(recipe, forecast.seats)
    for race, row in zip(recipe.races, by_race(recipe) if shares is None else shares, strict=True):
        tally.add(race, row)
    return tally


def controls(
    forecast: Forecast, shares: Rows | None = None, tie_breakers: np.ndarray | None = None
) -> tuple[np.ndarray, np.ndarray]:
    return tally_of(forecast, shares).controls(forecast, tie_breakers)


def summarise(
    forecast: Forecast, tally: Tally | None = None, tie_breakers: np.ndarray | None = None, brief: bool = False
) -> Outcome:
    """`brief` leaves out the tipping points and correlations, which are slow and which a backtest does not need."""
    tally = tally or tally_of(forecast)
    (dem_seats, winner), vote = tally.controls(forecast, tie_breakers), tally.national_vote
    dem_wins, rep_wins = winner > 0, winner < 0
    dem_vote = dem_wins if vote is None else vote > 50
    outcome = Outcome(
        dem_win=float(dem_wins.mean()),
        rep_win=float(rep_wins.mean()),
        tie=float((winner == 0).mean()),
        dem_wins_vote_only=float((dem_vote & rep_wins).mean()),
        rep_wins_vote_only=float((~dem_vote & dem_wins).mean()),
        dem_seat_odds=(np.bincount(dem_seats, minlength=forecast.total_seats + 1) / len(winner)).tolist(),
        tipping={},
        correlation={},
    )
    return outcome if brief else _across_races(forecast, outcome, winner, tie_breakers)


def _across_races(forecast: Forecast, outcome: Outcome, winner: np.ndarray, tie_breakers: np.ndarray | None) -> Outcome:
    """Add what needs all of a draw's races at once."""
    recipe, has_tipping = forecast.recipe, forecast.election.rules.has_control
    assert recipe
    seats = np.array([forecast.seats[race] for race in forecast.races], dtype=np.int16)
    dem, rep = (forecast.majority - forecast.not_up.get(party, 0) for party in ("dem", "rep"))
    needed = np.where(winner > 0, dem, rep) - (_casting_votes(forecast, tie_breakers) == winner)
    closest = np.sort(np.argsort(abs(np.array(recipe.mean) - 50), kind="stable")[:MOST_CORRELATED_RACES])
    tipped, sums, products = np.zeros(recipe.count, int), np.zeros(len(closest)), np.zeros((len(closest),) * 2)
    origin = None
    for columns, shares in by_draw(recipe):
        if has_tipping:
            tipped[columns] = _tipping_races(shares, seats, winner[columns], needed[columns].astype(np.int16))
        origin = shares[closest, :1] if origin is None else origin  # so that a race that never moves has exactly none
        moves = shares[closest] - origin
        sums, products = sums + moves.sum(axis=1), products + moves @ moves.T
    odds = np.bincount(tipped[winner != 0], minlength=len(seats)) / max(int(np.count_nonzero(winner)), 1)
    covariance = (products - np.outer(sums, sums) / recipe.count) / (recipe.count - 1)
    spread = np.sqrt(np.diag(covariance)).clip(1e-9)  # a race pinned at 0 or 100 moves with nothing
    table = (covariance / np.outer(spread, spread)).round(2).tolist()
    return replace(
        outcome,
        tipping=dict(zip(forecast.races, odds.round(6).tolist(), strict=True)) if has_tipping else {},
        correlation={recipe.races[row]: values for row, values in zip(closest, table, strict=True)},
    )


def _tipping_races(shares: np.ndarray, seats: np.ndarray, winner: np.ndarray, needed: np.ndarray) -> np.ndarray:
    """In each draw, the row that takes the winner to control, counting from the winner's best."""
    # Sorting is many times faster than argsort, so each share carries its race's number in its last few bits.
    numbers, last_bits = np.arange(len(seats)), (1 << len(seats).bit_length()) - 1
    tipped, step = np.empty(len(winner), int), SORTED_AT_ONCE // len(seats)
    for part in (slice(start, start + step) for start in range(0, len(winner), step)):
        ordered = np.multiply(shares[:, part].T, -winner[part, None].astype(float), order="C")
        bits = ordered.view(np.int64)
        bits &= ~last_bits
        bits |= numbers
        ordered.sort(axis=1)
        if (seats == 1).all():
            place = np.where(needed[part] > len(seats), 0, needed[part] - 1).clip(0)
        else:
            place = (seats.take(bits & last_bits).cumsum(axis=1, dtype=np.int16) >= needed[part, None]).argmax(axis=1)
        tipped[part] = bits[np.arange(len(place)), place] & last_bits
    return tipped
