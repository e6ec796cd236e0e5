"""A row for each race of an election whose races each have their own candidates, as known on the view's day."""

from collections import Counter

import numpy as np
import pandas as pd

from forecast.data.published.ballots import NAME_SEPARATOR
from forecast.data.view import View, per_view
from forecast.elections import Election
from forecast.elections.congress import STALE_DAYS, redrawn
from forecast.elections.offices import OFFICES, SeatPriors
from forecast.elections.places import NATION, is_district, state_of, surname
from forecast.predictors.history import PARTY_SIGN, party_in_power, past_shares
from forecast.predictors.poll_average import poll_averages
from forecast.tables.known import UNNAMED

MIDTERM_SWING = 3  # points against the President's party, where there is no generic ballot at all
EDGE_CAP = 30
POINTS_PER_RATING, SAFE = 2.5, 2.5  # a rating of "lean" stands for a share of 52.5; from SAFE on it is only a floor


def seat_priors(view: View) -> SeatPriors:
    priors = view.election.rules.seat_priors
    assert priors, f"offices.toml has no seat_priors for {view.election.office}"
    return priors


@per_view
def seats(view: View) -> pd.DataFrame:
    """`polarity` is 0 in a contest, and +1 or -1 where only one side is standing."""
    rules, year = view.election.rules, view.election.year
    table = view.of_election("ballots").set_index("race")
    names = {party: table[f"{party}s"].map(_split) for party in PARTY_SIGN}
    field = {party: people.map(len) for party, people in names.items()}
    opposed = (field["dem"] > 0) | (table.independent != "")
    power = party_in_power(view, year + -year % 4)  # as it stands before the next presidential election
    midterm = power * (year % 4 == 2)
    generic = poll_averages(view).races.share.get(NATION, 50 - MIDTERM_SWING * midterm)
    table = table.assign(
        state=table.index.map(state_of),
        polarity=opposed.astype(int) - (field["rep"] > 0),
        crowding=(field["dem"] - field["rep"]).clip(-1, 1) * (field["dem"] > 0),
        lean=_leans(view, table.index),
        rough_lean=table.index.isin(view.of_election("leans").query("rough").race),
        generic=generic,
        midterm=midterm,
        party_in_power=power,
        redrawn=[rules.by_district and redrawn(year, state_of(race)) for race in table.index],
        rating=_fresh(view, "ratings").set_index("race").rating,
    )
    return table.join(_past_results(view, table, names))


def _split(names: str) -> list[str]:
    return names.split(NAME_SEPARATOR) if names else []


def _fresh(view: View, name: str) -> pd.DataFrame:
    rows = view.of_election(name)
    return rows[rows.known >= pd.Timestamp(view.as_of) - pd.Timedelta(days=STALE_DAYS)]


def _leans(view: View, races: pd.Index) -> np.ndarray:
    """The place's last presidential share, minus the nation's."""
    shares = past_shares(view)
    if not view.election.rules.by_district:
        last = shares.iloc[-1]
        return (last[races.map(state_of)] - last[NATION]).to_numpy()
    rows = view.table("leans").query("year == @view.election.year").set_index("race").reindex(races)
    return (rows.share - rows.pres_year.map(shares[NATION])).to_numpy()


@per_view
def outcomes(history: View) -> pd.DataFrame:
    """This office's results, with each race's `edge`: its share beyond its lean and that year's tide."""
    office, rules = history.election.office, history.election.rules
    results = history.table(rules.results_table).query("office == @office")
    # A state's lean is known for any year, so the incumbents of the first year can have an edge too.
    first_edge = seat_priors(history).first_year - (0 if rules.by_district else rules.term)
    years = []
    for year, rows in results.groupby("year"):
        if year >= first_edge:
            beyond = rows.share - _leans(history.eve_of(Election(office, year)), pd.Index(rows.race))
            rows = rows.assign(edge=(beyond - beyond.median()).clip(-EDGE_CAP, EDGE_CAP))
        years.append(rows)
    return pd.concat(years).reindex(columns=[*results.columns, "edge"]).assign(state=lambda rows: rows.race.str[:2])


def _past_results(view: View, table: pd.DataFrame, names: dict[str, pd.Series]) -> pd.DataFrame:
    """The incumbent's past, found by surname so that it follows them across new lines; and the seat's own."""
    year, term = view.election.year, view.election.rules.term
    past = outcomes(view.history)
    wins: dict[tuple[str, str, str], list[tuple[int, float]]] = {}
    for row in past[past.year >= year - 3 * term].itertuples():
        wins.setdefault((row.state, row.winner, row.winner_key), []).append((row.year, row.edge))
    last, before = (past[past.year == year - n * term].set_index("race") for n in (1, 2))
    last_winners = dict(zip(last.index, zip(last.winner, last.winner_key, strict=True), strict=True))

    keys, incumbents = [], []
    for race, state, incumbent in zip(table.index, table.state, table.incumbent, strict=True):
        party = "dem" if incumbent > 0 else "rep"
        people = [surname(name) for name in names[party][race]] if incumbent else []
        if incumbent and names[party][race] == [UNNAMED] and last_winners.get(race, ("",))[0] == party:
            people = [last_winners[race][1]]
        key = next((key for key in people if (state, party, key) in wins), "")
        won = wins.get((state, party, key), [])
        edges = [edge for _, edge in won if np.isfinite(edge)]
        keys.append(key)
        incumbents.append((edges[-1] if edges else np.nan, incumbent * (len(won) <= 1)))
    columns = pd.DataFrame(incumbents, table.index, ["edge", "freshman"], dtype=float)
    same_lines = ~table.redrawn
    return columns.assign(
        incumbent_key=keys,
        last_share=last.share.reindex(table.index).where(same_lines),
        last_swing=(last.share - before.share).reindex(table.index).where(same_lines),
        scandal=_scandals(view, keys) * table.incumbent.to_numpy(),
    )


def _scandals(view: View, incumbents: list[str]) -> np.ndarray:
    """Since the last election. The source gives only a surname, so one that two members share is passed over."""
    cases = view.table("scandals")
    accused = set(cases.key[cases.known > pd.Timestamp(view.election.previous.day)])
    results = view.table(view.election.rules.results_table)
    terms = {name: office.term for name, office in OFFICES.items()}
    sitting = results[results.year >= view.election.year - results.office.map(terms)]
    members = Counter(sitting.winner_key)
    return np.array([key in accused and members[key] == 1 for key in incumbents])


@per_view
def candidate_traits(view: View) -> pd.DataFrame:
    """Money and ideology, which are undated and which only `district-forest` uses."""
    table, funds = seats(view), _fresh(view, "funds")
    by_name = funds.groupby(["state", "key"])[["raised", "from_people"]].max()
    by_name = dict(zip(by_name.index, by_name.to_numpy(), strict=True))
    by_seat = funds.groupby([funds.state + "-" + funds.district.astype(str), "side"])[["raised", "from_people"]].max()
    by_seat = dict(zip(by_seat.index, by_seat.to_numpy(), strict=True))

    def raised(race: str, party: str, names: str) -> np.ndarray:
        if names == UNNAMED and is_district(race):
            return by_seat.get((race, party), np.zeros(2))
        return sum((by_name.get((state_of(race), surname(name)), np.zeros(2)) for name in _split(names)), np.zeros(2))

    dem, rep = (
        np.array([raised(race, party, names) for race, names in table[f"{party}s"].items()]).clip(0)
        for party in PARTY_SIGN
    )
    money = pd.DataFrame(100 * dem / np.where(dem + rep > 0, dem + rep, np.nan), table.index, ["money", "small_money"])
    scores = view.of_election("ideology").set_index(["state", "key"]).score
    return money.assign(ideology=scores.reindex(list(zip(table.state, table.incumbent_key, strict=True))).to_numpy())


def rating_gap(rating: pd.Series, share: pd.Series) -> pd.Series:
    """How far the raters are from `share`. A race that they do not list is one that they think safe."""
    rating = rating.fillna(3 * np.sign(share - 50))
    gap = 50 + POINTS_PER_RATING * rating - share
    return gap.where((rating.abs() < SAFE) | (gap * rating > 0), 0)


@per_view
def earlier_eves(history: View) -> dict[View, tuple[pd.Series, int]]:
    """Each earlier election's eve, with its contested shares and its distance in years beyond the last election."""
    office, past = history.election.office, outcomes(history)
    return {
        history.eve_of(Election(office, year)): (
            rows.set_index("race").share.dropna(),
            history.election.previous.year - year,
        )
        for year, rows in past[past.year >= seat_priors(history).first_year].groupby("year")
        if year < history.election.year
    }
