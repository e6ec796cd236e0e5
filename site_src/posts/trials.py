"""Run one hypothesis test on the elections that it is about."""

from typing import TYPE_CHECKING, NamedTuple

from forecast.elections import Election
from forecast.elections.offices import OFFICES, Office
from forecast.errors import HindsightError, UnavailableError
from forecast.records.hypothesis import Effect, Finding, Sample
from forecast.scoring import Scorecard
from site_src.forecasts import engine
from site_src.forecasts.catalogue import Catalogue
from site_src.posts.post_file import Meta

if TYPE_CHECKING:
    from site_src.posts.claimed_test import ClaimedTest

DEFAULT_OFFICE = "president"
Variables = dict[str, dict[str, float]]


class Scope(NamedTuple):
    office: Office
    within: Election | None


def scope_of(test: ClaimedTest, post: Meta) -> Scope:
    if within := test.within:
        if not (election := within if isinstance(within, Election) else post.election):
            raise HindsightError("'within: true' needs the post to name an election. Or write 'within: house-2022'.")
        return Scope(election.rules, election)
    return Scope(OFFICES[test.office or (post.election.office if post.election else DEFAULT_OFFICE)], None)


def find(catalogue: Catalogue, test: ClaimedTest, post: Meta) -> Finding:
    office, within = scope_of(test, post)
    if within:
        try:
            return _within(catalogue, test, within, post.forecast if within == post.election else "")
        except UnavailableError as error:
            return Finding(Effect(None), 0, obstacle=f"It cannot be run, because {str(error).rstrip('.')}.")
    training, comparison = catalogue.forecaster.training, catalogue.comparisons[office.id]
    if test.test == "models":
        effect = comparison.effect(comparison.gains(test.model, test.beats, test.measure))
        return Finding(effect, sum(comparison.entry(test.model).cards[year].scores.races for year in effect.points))
    cards = comparison.entry(test.model).cards if test.needs_forecast else {}
    shares = {year: _predicted(card) for year, card in cards.items()}
    if office.one_ticket:
        return training.across_elections(
            ("test", test.spec, shares),
            Finding,
            lambda: engine.hypothesis_tests.run_test(training.settled_data(), test.spec, shares),
        )
    samples = [
        Sample(
            election.year, _variables(catalogue, election), shares.get(election.year, {}), _actual(catalogue, election)
        )
        for election in catalogue.counts.past(office.id)
    ]
    return catalogue.sources.numbers(
        ("test", test.spec, samples), Finding, lambda: engine.hypothesis_tests.run_across(test.spec, samples)
    )


def _within(catalogue: Catalogue, test: ClaimedTest, election: Election, imported: str) -> Finding:
    shown = catalogue.named(election, imported)
    averages = shown.analysis.averages  # a frozen forecast's own, which today's data may no longer give
    if test.names_model:
        shown = shown.analysis.model(test.model)
    if not shown.card:
        raise UnavailableError(f"{election} has no results")
    variables = _variables(catalogue, election) | {"adjusted_poll_share": averages}
    sample = Sample(election.year, variables, _predicted(shown.card), _actual(catalogue, election))
    return catalogue.sources.numbers(
        ("test within", test.spec, sample), Finding, lambda: engine.hypothesis_tests.run_within(test.spec, sample)
    )


def _variables(catalogue: Catalogue, election: Election) -> Variables:
    training = catalogue.forecaster.training

    def compute() -> Variables:
        return engine.survey.variables_of(engine.run.view_for(training.data, election, election.eve))

    return training.for_election(election, "variables", Variables, compute)


def _predicted(card: Scorecard) -> dict[str, float]:
    return {row.race: row.predicted.share for row in card.main if row.predicted.share is not None}


def _actual(catalogue: Catalogue, election: Election) -> dict[str, float]:
    return {
        race: result.share
        for race, result in catalogue.counts.results(election).items()
        if result.share is not None and result.winner != "void" and not election.scored_apart(race)
    }
