"""Every number and list that a sentence can quote, by name. `docs/values.md` describes each."""

from collections.abc import Callable
from statistics import fmean
from typing import Any

from forecast.elections.places import NATION, race_id, race_name
from forecast.errors import HindsightError, UnavailableError, suggest
from forecast.records.forecast import INTERVAL_LEVEL, UNKNOWN, WIDE_LEVEL, Outcome
from forecast.records.results import RaceResult
from forecast.scoring import diagnosis
from site_src.figures.governors import expected_governed, millions
from site_src.figures.lookup import SCORE_VALUES, Values, score_values, show_needed
from site_src.figures.post_mortem_values import POST_MORTEM_VALUES, race_cause
from site_src.figures.shades import independent_margin
from site_src.figures.steps import ShownStep, steps_of
from site_src.forecasts.analysis import GROUPINGS
from site_src.forecasts.shown import ShownForecast
from site_src.project.need import need
from site_src.project.urls import model_url
from site_src.project.words import Race, Races, fixed, long_date, margin, odds, percent, signed


def _outcome(shown: ShownForecast) -> Outcome:
    return need(shown.forecast.outcome, "draws")


def _full(shown: ShownForecast) -> Outcome:
    return need(shown.analysis.full_outcome, "draws")


def _vote_outcome(shown: ShownForecast) -> Outcome:
    return need(shown.forecast.outcome if shown.office.one_ticket else None, "draws of the popular vote")


def _favourite(shown: ShownForecast) -> str:
    forecast = shown.forecast
    if forecast.outcome:
        return "dem" if forecast.outcome.dem_win >= forecast.outcome.rep_win else "rep"
    if not shown.office.has_control:
        lead = _favoured(shown, "dem") - _favoured(shown, "rep")
        return need("dem" if lead > 0 else "rep" if lead < 0 else None, "a side that is favoured in more races")
    winners = [party for party in ("dem", "rep") if forecast.seats_favoured(party) >= forecast.needed(party)]
    return need(winners, "a side with a majority of electoral votes")[0]


def _favoured(shown: ShownForecast, side: str) -> int:
    return sum(entry.favourite == side for entry in shown.forecast.races.values())


def _mean_wins(shown: ShownForecast, side: str) -> float:
    return sum(need(entry.odds, "odds").get(side, 0) for entry in shown.forecast.races.values())


def _model_name(shown: ShownForecast) -> str:
    return need(None if shown.kind == "imported" else shown.forecast.model, "one of our models")


def _split(shown: ShownForecast) -> diagnosis.Split:
    return need(diagnosis.split_miss(shown.scorecard), "vote shares")


def _ranked(shown: ShownForecast, values: dict[str, float | None], key: Callable[[float], float]) -> Races:
    known = {
        race: value for race, value in values.items() if value is not None and not shown.election.scored_apart(race)
    }
    return Races(sorted(known, key=lambda race: key(known[race])))


GROUP_VALUES: dict[str, Callable[[diagnosis.Group], Any]] = {
    "name": lambda group: group.name,
    "members": lambda group: Races(row.race for row in group.rows),
    **score_values(lambda group: group.scores),
}
FORECAST_VALUES: dict[str, Callable[[ShownForecast], Any]] = {
    "year": lambda s: str(s.election.year),
    "prize": lambda s: s.office.words.prize,
    "unit": lambda s: s.office.words.unit,
    "place": lambda s: s.office.words.place,
    "kind": lambda s: s.kind,
    "as_of": lambda s: show_needed(s.forecast.as_of, long_date),
    "url": lambda s: need(s.url, "a forecast with pages"),
    "dem": lambda s: s.naming.sides["dem"],
    "rep": lambda s: s.naming.sides["rep"],
    "favourite": lambda s: s.naming.sides[_favourite(s)],
    "favourite_odds": lambda s: odds(max(_outcome(s).dem_win, _outcome(s).rep_win)),
    "dem_odds": lambda s: odds(_outcome(s).dem_win),
    "rep_odds": lambda s: odds(_outcome(s).rep_win),
    "tie_odds": lambda s: odds(_outcome(s).tie),
    "split_odds": lambda s: odds(_vote_outcome(s).dem_wins_vote_only + _vote_outcome(s).rep_wins_vote_only),
    "dem_vote_only_odds": lambda s: odds(_vote_outcome(s).dem_wins_vote_only),
    "rep_vote_only_odds": lambda s: odds(_vote_outcome(s).rep_wins_vote_only),
    "dem_favoured_votes": lambda s: s.forecast.seats_favoured("dem"),
    "rep_favoured_votes": lambda s: s.forecast.seats_favoured("rep"),
    "dem_mean_votes": lambda s: fixed(_outcome(s).mean_seats, 0),
    "dem_low_votes": lambda s: _outcome(s).seat_range(INTERVAL_LEVEL)[0],
    "dem_high_votes": lambda s: _outcome(s).seat_range(INTERVAL_LEVEL)[1],
    "race_count": lambda s: len(s.forecast.races),
    "dem_favoured_races": lambda s: _favoured(s, "dem"),
    "rep_favoured_races": lambda s: _favoured(s, "rep"),
    "dem_mean_wins": lambda s: fixed(_mean_wins(s, "dem")),
    "rep_mean_wins": lambda s: fixed(_mean_wins(s, "rep")),
    "dem_governed": lambda s: millions(expected_governed(s)["dem"]),
    "rep_governed": lambda s: millions(expected_governed(s)["rep"]),
    "unknown_holders": lambda s: s.forecast.not_up.get(UNKNOWN, 0),
    "presumed": lambda s: Races(race for race, entry in s.forecast.races.items() if entry.presumed),
    "independents": lambda s: Races(race for race, entry in s.forecast.races.items() if entry.other_prob is not None),
    "interval_level": lambda s: show_needed(s.forecast.interval_level, percent),
    "battlegrounds": lambda s: Races(
        race for race in diagnosis.battlegrounds(s.forecast) if not s.election.scored_apart(race)
    ),
    "tipping_points": lambda s: Races(
        sorted(need(_full(s).tipping, "an office that a party can control"), key=lambda race: -_full(s).tipping[race])
    ),
    "not_forecast": lambda s: Races(race for race in s.forecast.seats if race not in s.forecast.races),
    "has_results": lambda s: s.card is not None,
    **score_values(lambda s: s.scorecard.scores),
    "settled": lambda s: Values(SCORE_VALUES, s.scorecard.settled_scores),
    "districts": lambda s: Values(SCORE_VALUES, s.scorecard.district_scores),
    "provisional": lambda s: s.scorecard.provisional,
    "unofficial": lambda s: Races(s.scorecard.unofficial),
    "all_called": lambda s: s.scorecard.all_called,
    "counted_on": lambda s: show_needed(s.scorecard.counted_on, long_date),
    "counting": lambda s: Races(s.scorecard.counting),
    "unreported": lambda s: Races(s.scorecard.unreported),
    "trailing": lambda s: Races(row.race for row in s.scorecard.main if row.trailing),
    "winner": lambda s: s.naming.sides[need(s.scorecard.winner, "a winner")],
    "dem_won_races": lambda s: sum(row.actual.winner == "dem" for row in s.scorecard.main),
    "rep_won_races": lambda s: sum(row.actual.winner == "rep" for row in s.scorecard.main),
    "dem_won_votes": lambda s: s.scorecard.seats_won("dem"),
    "dem_leading_votes": lambda s: s.scorecard.seats_leading("dem"),
    "rep_leading_votes": lambda s: s.scorecard.seats_leading("rep"),
    "rep_won_votes": lambda s: s.scorecard.seats_won("rep"),
    "closest": lambda s: _ranked(
        s, {r: x.share for r, x in s.scorecard.results.items()}, lambda share: abs(share - 50)
    ),
    "largest_errors": lambda s: _ranked(
        s, {row.race: row.error for row in s.scorecard.main}, lambda error: -abs(error)
    ),
    "overrated_dem": lambda s: Races(row.race for row in s.scorecard.main if (row.error or 0) > 0),
    "overrated_rep": lambda s: Races(row.race for row in s.scorecard.main if (row.error or 0) < 0),
    "overrated": lambda s: s.naming.sides["dem" if _split(s).shared > 0 else "rep"],
    "shared_fraction": lambda s: percent(_split(s).shared_fraction),
    "own_rmse": lambda s: fixed(_split(s).own_rmse, 2),
    "largest_own_errors": lambda s: Races(_split(s).own),
    **{
        f"by_{name}": lambda s, name=name: [Values(GROUP_VALUES, group) for group in s.analysis.groups(name)]
        for name in (*GROUPINGS, "lean")
    },
    "polls": lambda s: Values(SCORE_VALUES, need(s.analysis.blame, "polls").polls),
    "where_polled": lambda s: Values(SCORE_VALUES, need(s.analysis.blame, "polls").forecast),
    "beat_polls": lambda s: Races(need(s.analysis.blame, "polls").helped),
    "worse_draws": lambda s: odds(need(s.analysis.surprise, "draws").worse_draws),
    "shared_miss_draws": lambda s: odds(need(s.analysis.surprise, "draws").shared_miss_draws),
    "fewer_votes_draws": lambda s: show_needed(need(s.analysis.surprise, "draws").seat_percentile, odds),
    "votes_in_wide_range": lambda s: (
        abs(show_needed(need(s.analysis.surprise, "draws").seat_percentile, float) - 0.5) <= WIDE_LEVEL / 2
    ),
    "dem_mae": lambda s: fixed(
        fmean(map(abs, need(diagnosis.party_errors(s.scorecard, "dem"), "party shares").values())), 2
    ),
    "rep_mae": lambda s: fixed(
        fmean(map(abs, need(diagnosis.party_errors(s.scorecard, "rep"), "party shares").values())), 2
    ),
    "backtests": lambda s: Values(SCORE_VALUES, s.comparison.entry(_model_name(s)).scores),
    "left_out_rmse": lambda s: show_needed(s.comparison.entry(_model_name(s)).left_out_scores.rmse, fixed, 2),
    "model_url": lambda s: model_url(_model_name(s)),
    "detail": lambda s: (
        lambda table, row, column: show_needed(s.forecast.details.get(table, {}).get(row, {}).get(column), fixed, 2)
    ),
    **POST_MORTEM_VALUES,
    "nation": lambda s: race_values(s, NATION),
    "race": lambda s: lambda name: race_values(s, name),
    "model": lambda s: lambda name: forecast_values(s.analysis.model(name)),
    "scenario": lambda s: lambda name: forecast_values(s.catalogue.scenario(s.election, name)),
}


def _result(shown: ShownForecast, race: str) -> RaceResult:
    return need(shown.results.get(race), f"a result for {race}")


def _actual(shown: ShownForecast, race: str) -> float:
    return need(shown.actual_share(race), f"a result for {race}")


def _predicted(shown: ShownForecast, race: str) -> float:
    return need(shown.entry(race).share, "a vote share")


def _poll_average(shown: ShownForecast, race: str) -> float:
    return need(shown.analysis.averages.get(race, shown.entry(race).poll_average), f"polls of {race}")


STEP_VALUES: dict[str, Callable[[ShownStep], Any]] = {
    "share": lambda step: fixed(step.share),
    "change": lambda step: signed(step.change or 0),
}


def _step(shown: ShownForecast, race: str, label: str) -> Values:
    steps = steps_of(shown, race)
    if found := next((step for step in steps if label in (step.label, step.stored_label)), None):
        return Values(STEP_VALUES, found)
    raise UnavailableError(f"'{label}' is not a step of this forecast. {suggest(label, [s.label for s in steps])}")


RACE_VALUES: dict[str, Callable[[ShownForecast, str], Any]] = {
    "name": lambda s, r: race_name(r),
    "url": lambda s, r: need(s.race_url(r), "a forecast with pages"),
    "votes": lambda s, r: need(
        s.forecast.seats.get(r) if s.office.has_electors else None, "a race with electoral votes"
    ),
    "predicted": lambda s, r: fixed(_predicted(s, r)),
    "predicted_margin": lambda s, r: independent_margin(s.entry(r)) or margin(_predicted(s, r)),
    "low": lambda s, r: fixed(need(s.entry(r).interval, "an interval")[0]),
    "high": lambda s, r: fixed(need(s.entry(r).interval, "an interval")[1]),
    "favourite": lambda s, r: s.naming.candidate(r, need(s.entry(r).favourite, "a favourite")),
    "favourite_odds": lambda s, r: show_needed(s.entry(r).favourite_odds, odds),
    "dem_odds": lambda s, r: show_needed(s.entry(r).win_prob, odds),
    "rep_odds": lambda s, r: show_needed(s.entry(r).odds.get("rep"), odds),
    "independent_odds": lambda s, r: show_needed(s.entry(r).other_prob, odds),
    "independent_share": lambda s, r: show_needed(s.entry(r).other_share, fixed),
    "tipping_odds": lambda s, r: show_needed(_full(s).tipping.get(r), odds),
    "poll_average": lambda s, r: fixed(_poll_average(s, r)),
    "poll_count": lambda s, r: s.entry(r).poll_count,
    "moves_with": lambda s, r: _ranked(
        s,
        {
            o: c
            for o, c in zip(_full(s).correlation, need(_full(s).correlation.get(r), "a race"), strict=True)
            if o != r and (not s.office.one_ticket or o[:2] != r[:2])
        },
        lambda correlation: -correlation,
    ),
    "step": lambda s, r: lambda label: _step(s, r, label),
    "actual": lambda s, r: fixed(_actual(s, r)),
    "actual_margin": lambda s, r: margin(_actual(s, r)),
    "winner": lambda s, r: s.naming.candidate(
        r, need(None if _result(s, r).winner == "void" else _result(s, r).winner, "a call")
    ),
    "provisional": lambda s, r: s.scorecard.provisional if r == NATION else _result(s, r).provisional,
    "unofficial": lambda s, r: bool(s.scorecard.unofficial) if r == NATION else _result(s, r).unofficial,
    "reporting": lambda s, r: show_needed(_result(s, r).reporting, lambda counted: percent(int(counted) / 100)),
    "error": lambda s, r: signed(_predicted(s, r) - _actual(s, r)),
    "own_error": lambda s, r: show_needed(_split(s).own.get(r), signed),
    "cause": lambda s, r: lambda key: race_cause(s, r, key),
    "poll_error": lambda s, r: signed(_poll_average(s, r) - _actual(s, r)),
}


def forecast_values(shown: ShownForecast) -> Values:
    return Values(FORECAST_VALUES, shown)


def race_of(shown: ShownForecast, name: str) -> str:
    race = race_id("".join(name)) if isinstance(name, str) else None
    places = [*shown.races, NATION]
    if race is None or race not in places:
        raise HindsightError(
            f"'{name}' is not a race in {shown.election}. {suggest(str(name), [*map(race_name, places), *places])}"
        )
    return race


def race_values(shown: ShownForecast, name: str) -> Values:
    race = race_of(shown, name)
    return Values(RACE_VALUES, shown, race, text=Race(race))
