"""What moved since the last build: calls, scores and claims."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from forecast.elections import Election
from site_src.build.output import MARKER
from site_src.build.steps import StepRunner
from site_src.forecasts import engine
from site_src.forecasts.shown import ShownForecast
from site_src.posts.context import Project
from site_src.project.words import fixed, listed, odds, signed

MOST_RACES_NAMED = 12
SIDES = {"dem": "Democratic", "rep": "Republican", "other": "other", "void": "void"}


@dataclass
class Standing:
    favourites: dict[str, str]
    calls: dict[str, str]
    measures: dict[str, str]


@dataclass
class Summary:
    """Kept in the output folder. It holds nothing that the pages do not show."""

    forecasts: dict[str, Standing] = field(default_factory=dict)
    broken_claims: list[str] = field(default_factory=list)
    verdicts: dict[str, str] = field(default_factory=dict)

    def to_json(self) -> bytes:
        return json.dumps(self, default=vars, ensure_ascii=False, separators=(",", ":")).encode()


def summarise(project: Project, steps: StepRunner) -> Summary:
    library, standings = project.library, steps.run("scoring", _standings, project.catalogue.elections)
    written = library.index.written.items()
    return Summary(
        forecasts={name: standing for election in standings for name, standing in election.items()},
        verdicts={entry.settings.id: entry.verdict for entry in library.shown_hypotheses()},
        broken_claims=[f'{url} "{claim.sentence}"' for url, (_, post) in written for claim in post.broken],
    )


def _standings(project: Project, election: Election) -> dict[str, Standing]:
    return {
        f"{election}{f' ({shown.forecast.model})' if index else ''}": _standing(shown)
        for index, shown in enumerate(project.catalogue.forecasts(election))
    }


def _standing(shown: ShownForecast) -> Standing:
    forecast, card = shown.forecast, shown.card
    name = "Democratic odds" + " of winning more races" * (not shown.office.has_control)
    measures = {name: str(odds(forecast.outcome.dem_win))} if forecast.outcome else {}
    if card:
        scores = card.scores
        numbers = {"RMSE": (scores.rmse, fixed, 2), "bias": (scores.bias, signed, 2), "Brier": (scores.brier, fixed, 4)}
        measures |= {
            name: str(show(value, places)) for name, (value, show, places) in numbers.items() if value is not None
        }
        measures |= {"missed calls": listed(scores.missed), "count": "provisional" if card.provisional else "final"}
    return Standing(
        favourites={race: SIDES.get(entry.favourite or "", "toss-up") for race, entry in forecast.races.items()},
        calls={
            race: f"called {SIDES[result.winner]}" if result.winner else f"{SIDES.get(result.leader or '', 'no')} lead"
            for race, result in shown.results.items()
        },
        measures=measures,
    )


def last_summary(out: Path, now: Summary) -> Summary | None:
    try:
        kept = (out / MARKER).read_bytes()
        return now if kept == now.to_json() else engine.validation.checked(Summary, json.loads(kept), [])
    except OSError, ValueError:
        return None


def what_moved(before: Summary, after: Summary) -> Iterator[str]:
    for name, now in after.forecasts.items():
        if (then := before.forecasts.get(name)) is None:
            yield f"{name}: new"
            continue
        yield from (f"{name}: favourite {line}" for line in _grouped(then.favourites, now.favourites, "not forecast"))
        yield from (f"{name}: {line}" for line in _grouped(then.calls, now.calls, "no result"))
        for measure in then.measures | now.measures:
            if (old := then.measures.get(measure, "none")) != (new := now.measures.get(measure, "none")):
                yield f"{name}: {measure} {old} -> {new}"
    yield from (f"{name}: no longer shown" for name in before.forecasts if name not in after.forecasts)
    yield from (f"verdict {line}" for line in _grouped(before.verdicts, after.verdicts, "not tested", "tests"))
    yield from (f"claim broken: {claim}" for claim in after.broken_claims if claim not in before.broken_claims)
    yield from (
        f"claim no longer broken: {claim}" for claim in before.broken_claims if claim not in after.broken_claims
    )


def _grouped(then: dict[str, str], now: dict[str, str], absent: str, noun: str = "races") -> Iterator[str]:
    moves: dict[str, list[str]] = {}
    for race in sorted(then | now):
        if (old := then.get(race, absent)) != (new := now.get(race, absent)):
            moves.setdefault(f"{old} -> {new}", []).append(race)
    for move, races in moves.items():
        yield f"{move} in {', '.join(races) if len(races) <= MOST_RACES_NAMED else f'{len(races)} {noun}'}"
