"""The live values of a post-mortem and of the rivals. `docs/values.md` describes each."""

from collections.abc import Callable, Iterable
from typing import Any

from forecast.elections.places import plain
from forecast.errors import HindsightError, UnavailableError, suggest
from forecast.predictors.variables import TRAITS
from forecast.scoring.causes import CAUSES, Cause, Corrected
from forecast.scoring.flips import Flip
from forecast.scoring.national_vote import NationalVote
from forecast.scoring.patterns import Pattern
from forecast.scoring.pollsters import Grade
from site_src.figures import findings
from site_src.figures.lookup import SCORE_VALUES, Values, score_values, show_needed
from site_src.forecasts.post_mortem import PostMortem
from site_src.forecasts.rivals import Rival
from site_src.forecasts.shown import ShownForecast
from site_src.project.need import need
from site_src.project.words import Number, Races, fixed, margin, odds, percent, signed

NATION_VALUES: dict[str, Callable[[ShownForecast, NationalVote], Any]] = {
    "predicted": lambda s, nation: fixed(nation.predicted),
    "predicted_margin": lambda s, nation: margin(nation.predicted),
    "actual": lambda s, nation: fixed(nation.actual),
    "actual_margin": lambda s, nation: margin(nation.actual),
    "error": lambda s, nation: signed(nation.error),
    "overrated": lambda s, nation: s.naming.sides["dem" if nation.error > 0 else "rep"],
    "is_estimate": lambda s, nation: nation.actual_by != "counted",
    "doubt": lambda s, nation: show_needed(nation.doubt, fixed),
    "how_predicted": lambda s, nation: findings.how_predicted(nation),
    "how_counted": findings.how_counted,
}
CAUSE_VALUES: dict[str, Callable[[ShownForecast, Cause], Any]] = {
    "id": lambda s, cause: cause.key,
    "name": lambda s, cause: CAUSES[cause.key],
    "fraction": lambda s, cause: findings.whole_percents(_of(s).causes)[cause.key],
    "bias": lambda s, cause: signed(cause.mean),
}
CORRECTED_VALUES: dict[str, Callable[[Corrected], Any]] = {
    **score_values(lambda corrected: corrected.scores),
    "dem_favoured_votes": lambda corrected: corrected.dem_seats,
    "rep_favoured_votes": lambda corrected: corrected.rep_seats,
}
PATTERN_VALUES: dict[str, Callable[[Pattern], Any]] = {
    "id": lambda found: found.trait,
    "name": lambda found: TRAITS[found.trait],
    "stands_out": lambda found: found.stands_out,
    "effect": lambda found: findings.effect_of(found, found.slope),
    "low": lambda found: findings.effect_of(found, found.interval[0]),
    "high": lambda found: findings.effect_of(found, found.interval[1]),
    "per": lambda found: findings.effect_is_for(found.trait),
    "slope": lambda found: signed(found.slope, 2),
    "plain_slope": lambda found: signed(found.plain_slope, 2),
    "explained": lambda found: percent(found.explained),
    "adjusted_p": lambda found: fixed(found.p_value, 3),
    "races": lambda found: found.races,
}
POLLSTER_VALUES: dict[str, Callable[[Grade], Any]] = {
    "name": lambda grade: grade.name,
    "members": lambda grade: Races(grade.races),
    "races": lambda grade: len(grade.races),
    "mae": lambda grade: fixed(grade.mae),
    "bias": lambda grade: signed(grade.bias),
    "others_mae": lambda grade: fixed(grade.others_mae),
    "forecast_mae": lambda grade: fixed(grade.forecast_mae),
    "edge": lambda grade: signed(grade.edge),
}
RIVAL_VALUES: dict[str, Callable[[Rival], Any]] = {
    "name": lambda rival: rival.name,
    "url": lambda rival: rival.link,
    **score_values(lambda rival: need(rival.theirs, "results, and the rival’s forecast of each race")),
    "ours": lambda rival: Values(SCORE_VALUES, need(rival.ours, "results, and the rival’s forecast of each race")),
    "dem_odds": lambda rival: odds(need(rival.topline, "the rival’s odds of control").dem_odds),
    "dem_mean_votes": lambda rival: show_needed(rival.topline and rival.topline.dem_seats, fixed, 0),
}


def _of(shown: ShownForecast) -> PostMortem:
    return shown.analysis.post_mortem


def _one_of(name: str, names: Iterable[str], kind: str) -> str:
    if name not in names:
        raise HindsightError(f"'{name}' is not a {kind}. {suggest(str(name), names)}")
    return name


def _cause(shown: ShownForecast, key: str) -> Cause:
    return need(_of(shown).causes.parts.get(_one_of(key, list(CAUSES), "cause")), f"races that differ in {key}")


def race_cause(shown: ShownForecast, race: str, key: str) -> Number:
    return show_needed(_cause(shown, key).points.get(race), signed)


def _named[Named: (Grade, Rival)](name: str, entries: list[Named], kind: str) -> Named:
    """Which ones there are depends on the sources and on the count, so an unknown name is absent and not an error."""
    by_name = {plain(entry.name).removeprefix("the "): entry for entry in entries}
    if (key := plain(str(name)).removeprefix("the ")) not in by_name:
        names = [entry.name for entry in entries]
        raise UnavailableError(f"'{name}' is not {kind}. {suggest(str(name), names) if names else 'It has none.'}")
    return by_name[key]


def _races(flips: Iterable[Flip]) -> Races:
    return Races(flip.row.race for flip in flips)


def _strongest(shown: ShownForecast) -> Values:
    found = _of(shown).patterns[0]
    return Values(PATTERN_VALUES, need(found if found.stands_out else None, "a pattern that stands out"))


POST_MORTEM_VALUES: dict[str, Callable[[ShownForecast], Any]] = {
    "national_vote": lambda s: Values(NATION_VALUES, s, _of(s).nation),
    "with_true_nation": lambda s: Values(CORRECTED_VALUES, _of(s).corrected),
    "causes": lambda s: [Values(CAUSE_VALUES, s, cause) for cause in _of(s).causes.ranked],
    "cause": lambda s: lambda key: Values(CAUSE_VALUES, s, _cause(s, key)),
    "poll_weight": lambda s: show_needed(_of(s).causes.poll_weight, percent),
    "patterns": lambda s: [Values(PATTERN_VALUES, found) for found in _of(s).patterns],
    "pattern": lambda s: lambda trait: Values(PATTERN_VALUES, _of(s).pattern(_one_of(trait, list(TRAITS), "trait"))),
    "strongest_pattern": _strongest,
    "flipped": lambda s: _races(_of(s).flips.happened),
    "expected_flips": lambda s: _races(_of(s).flips.expected),
    "unexpected_flips": lambda s: _races(_of(s).flips.unexpected),
    "failed_flips": lambda s: _races(_of(s).flips.held),
    "dem_flips": lambda s: _races(flip for flip in _of(s).flips.happened if flip.challenger == "dem"),
    "rep_flips": lambda s: _races(flip for flip in _of(s).flips.happened if flip.challenger == "rep"),
    "dem_net_flips": lambda s: signed(_of(s).flips.net_gain("dem"), 0),
    "pollsters": lambda s: [Values(POLLSTER_VALUES, grade) for grade in _of(s).pollsters],
    "pollster": lambda s: (
        lambda name: Values(POLLSTER_VALUES, _named(name, _of(s).pollsters, f"a graded pollster of {s.election}"))
    ),
    "newest_poll_age": lambda s: _of(s).newest_poll_age,
    "rivals": lambda s: [Values(RIVAL_VALUES, rival) for rival in s.analysis.rivals],
    "rival": lambda s: (
        lambda name: Values(RIVAL_VALUES, _named(name, s.analysis.rivals, f"a published forecast of {s.election}"))
    ),
}
