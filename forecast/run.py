"""Run a model on an as-of view and simulate its estimate."""

from dataclasses import replace
from datetime import date
from importlib import import_module

import numpy as np

from forecast.data import Data
from forecast.elections import Election
from forecast.errors import HindsightError
from forecast.estimate import Estimate, national_weights
from forecast.models import DEFAULT_MODEL, Model, model_named
from forecast.options import Options
from forecast.places import NATION
from forecast.recipe import draw_recipe, final_shares
from forecast.records import INTERVAL_LEVEL, WIDE_LEVEL, Forecast, RaceForecast, Step
from forecast.simulation import draw, national_vote, summarise
from forecast.view import View

QUANTILES = [(1 + side * level) / 2 for level in (INTERVAL_LEVEL, WIDE_LEVEL) for side in (-1, 1)]


def view_for(data: Data, election: Election, as_of: date | None = None) -> View:
    """By default election eve or, for an election still to come, the day of the newest input."""
    first = election.previous.certified
    as_of = as_of or min(election.eve, data.newest_input(election))
    if not first <= as_of <= election.day:
        raise HindsightError(f"{election} can be forecast as of any day from {first} to {election.day}, not {as_of}.")
    return View.of(data, election, as_of)


def run(
    data: Data,
    election: Election,
    model: Model | str = DEFAULT_MODEL,
    as_of: date | None = None,
    options: Options | None = None,
) -> Forecast:
    view = view_for(data, election, as_of)
    model = model_named(model) if isinstance(model, str) else model
    return simulate(view, model.name, estimate(view, model), options or Options())


def estimate(view: View, model: Model) -> Estimate:
    return import_module(f"forecast.models.{model.module}").estimate(view, **dict(model.options))


def left_out(data: Data, election: Election, model: Model) -> Forecast:
    """The eve's shares from a model trained on every other election, later ones included. Not a forecast."""
    view = View.of(data, election, election.eve, sees_later=True)
    shares = final_shares(view, estimate(view, model)).tolist()
    return Forecast(election, model.name, None, dict(zip(election.races, map(RaceForecast, shares), strict=True)), {})


def simulate(view: View, model: str, estimated: Estimate, options: Options) -> Forecast:
    election = view.election
    seats = view.table("electors").query("year == @election.year").set_index("race").electors.to_dict()
    recipe = draw_recipe(view, estimated, options.seed, options.draws)
    shares = draw(recipe)

    # The nation is one more row, in the steps and in the draws.
    places = [*recipe.races, NATION]
    steps = np.array([*list(estimated.steps.values())[:-1], recipe.mean])
    steps = np.column_stack([steps, steps @ national_weights(view)]).clip(0, 100).round(4)
    ordered = np.sort(np.vstack([shares, national_vote(recipe, shares)]), axis=1)
    bounds = ordered[:, [round(quantile * (recipe.count - 1)) for quantile in QUANTILES]].round(4).tolist()
    entries = {
        place: RaceForecast(
            share=steps[-1, row].item(),
            win_prob=float((ordered[row] > 50).mean()),
            interval=(bounds[row][0], bounds[row][1]),
            wide_interval=(bounds[row][2], bounds[row][3]),
            steps=tuple(map(Step, estimated.steps, steps[:, row].tolist())),
        )
        for row, place in enumerate(places)
    }
    if estimated.averages is not None:
        for place, share, count in estimated.averages[["share", "count"]].itertuples():
            if place in entries:
                entries[place] = replace(entries[place], poll_average=round(share, 4), poll_count=int(count))
    for race, dem, rep in () if estimated.party_shares is None else estimated.party_shares.itertuples():
        entries[race] = replace(entries[race], party_shares=(round(dem, 4), round(rep, 4)))
    national = entries.pop(NATION)
    return Forecast(
        election=election,
        model=model,
        as_of=view.as_of,
        races=entries,
        seats=seats,
        national=national,
        outcome=summarise(recipe, shares, seats),
        recipe=recipe,
        details={
            name: {str(label): row.dropna().astype(float).round(4).to_dict() for label, row in table.iterrows()}
            for name, table in estimated.details.items()
        },
        newest_inputs=_newest_inputs(view),
    )


def _newest_inputs(view: View) -> dict[str, date]:
    tables = {name: view.table(name) for name in ("polls", "approval", "economy")}
    tables["polls"] = tables["polls"].query("year == @view.election.year")
    return {name: table.known.max().date() for name, table in tables.items() if len(table)}
