"""Test every hypothesis on the site together, since the allowance for many tests depends on all of them."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from math import floor, log10
from typing import TYPE_CHECKING, Any

from forecast.errors import HindsightError, InputError
from forecast.predictors.variables import GROUPINGS, TRAITS, VARIABLES, is_own
from forecast.records.hypothesis import FALSE_DISCOVERY_RATE, FEWEST_ELECTIONS, FEWEST_STATES, Finding, verdict
from site_src.forecasts import engine
from site_src.forecasts.catalogue import Catalogue
from site_src.posts.post_file import PostFile
from site_src.posts.trials import Scope, find, scope_of
from site_src.project.model_names import model_title
from site_src.project.need import need
from site_src.project.setting_lines import line_of
from site_src.project.urls import slug
from site_src.project.words import Number, counted, fixed, in_words, listed, numbered, signed, some_of

if TYPE_CHECKING:
    from site_src.posts.claimed_test import ClaimedTest

WORTHWHILE_GAIN = 0.25  # points of RMSE, which is half a point of margin


@dataclass(frozen=True)
class Hypothesis:
    file: PostFile  # without its text, which may change while the finding stands
    settings: ClaimedTest
    finding: Finding
    adjusted_p: float | None

    @property
    def verdict(self) -> str:
        return verdict(self.finding, self.settings.expected_sign, self.adjusted_p)

    @property
    def largest_gain(self) -> Number | None:
        """Where the claim is of a smaller error, and even the top of its interval is too little to matter."""
        test, interval = self.settings, self.finding.effect.interval
        if not interval or test.test not in ("models", "predictor") or test.measure != "rmse":
            return None
        top = max(end * test.expected_sign for end in interval)
        return Number(top, str(self.number(top)).removeprefix("+")) if top < WORTHWHILE_GAIN else None

    @property
    def lesson(self) -> str:
        """known, ruled out, hinted, open or untestable."""
        if self.verdict != "inconclusive":
            return {"supported": "known", "contradicted": "ruled out"}.get(self.verdict, self.verdict)
        if self.largest_gain is not None:
            return "ruled out"
        effect = self.finding.effect
        passes_alone = effect.p_value is not None and effect.p_value < FALSE_DISCOVERY_RATE
        return "hinted" if passes_alone and (effect.size or 0) * self.settings.expected_sign > 0 else "open"

    @property
    def held_in(self) -> str:
        """In how many elections the figure went the claim's way. Empty if each election gives no figure of its own."""
        effect, sign = self.finding.effect, self.settings.expected_sign
        if self.scope.within or effect.between or not effect.points:
            return ""
        return some_of(sum(value * sign > 0 for _, value in effect.points.values()), len(effect.points), "elections")

    @property
    def anchor(self) -> str:
        return f"test-{slug(self.settings.id)}"

    @property
    def rank(self) -> str:
        """So that H2 sorts before H10."""
        return re.sub(r"\d+", lambda digits: digits[0].zfill(9), self.settings.id)

    @property
    def scope(self) -> Scope:
        return scope_of(self.settings, self.file.meta)

    @property
    def subject(self) -> str:
        """The office, or the one election, that was tested."""
        office, within = self.scope
        return f"{office.name}, within {within.year}" if within else office.name

    @property
    def sample(self) -> str:
        found, within = self.finding, self.scope.within
        if within:
            return f"{counted(found.races, 'race')} in {counted(found.states, 'state')}, all in {within.year}"
        return f"{counted(len(found.effect.points), 'election')} and {numbered(found.races, 'races')}"

    def number(self, value: float | None) -> Number:
        """With enough places to tell the interval's ends apart."""
        effect = self.finding.effect
        scale = (effect.interval[1] - effect.interval[0]) / 3 if effect.interval else abs(effect.size or 0)
        return signed(need(value, "a test that could be run"), min(max(1 - floor(log10(scale or 1)), 0), 4))

    @property
    def measured(self) -> str:
        """What the effect is, in words."""
        test = self.settings
        if test.test == "models":
            measure = "RMSE" if test.measure == "rmse" else "Brier score"
            return f"The {measure} of “{model_title(test.beats)}” minus that of “{model_title(test.model)}”"
        where = f", given {variable_words(test.where)}" if test.where else ""
        if test.test == "predictor":
            base, varied = (listed(map(variable_words, names)) for names in (test.spec.base, test.spec.add))
            return f"The RMSE saved by adding {varied} to a regression on {base}{where}"
        names_model = test.needs_forecast and (not test.within or test.names_model)
        outcome = variable_words(test.outcome) + f" ({model_title(test.model)})" * names_model
        if test.on in GROUPINGS:
            return f"The percent of the variance in {outcome} that is due to {variable_words(test.on)}{where}"
        if test.test == "groups":
            return f"The difference in {outcome} that comes with {variable_words(test.on)}{where}"
        return (
            f"The change in {outcome} as {variable_words(test.on)} rises by one{where}"
            if test.on
            else f"The mean of {outcome}{where}"
        )

    @property
    def missing(self) -> str:
        files = [
            f"{name.partition('.')[2]} in data/{name.partition('.')[0]}.csv" if is_own(name) else variable_words(name)
            for name in self.finding.missing
        ]
        have = counted(len(self.finding.effect.points), "election")
        if self.finding.obstacle:
            lack = self.finding.obstacle
        elif files:
            lack = (
                f"There is no {listed(files)}."
                if all(map(is_own, self.finding.missing))
                else f"These races have no data on {listed(files)}."
            )
        elif self.scope.within and (states := self.finding.states) < FEWEST_STATES:
            lack = f"There is data for {counted(states, 'state')}, and a test takes {in_words(FEWEST_STATES)} or more."
        elif self.scope.within:
            lack = f"Too few states differ in {variable_words(self.settings.on)}, or in the outcome."
        else:
            lack = f"There is data for {have}, and a test takes {in_words(FEWEST_ELECTIONS)} or more."
        return f"It needs {self.settings.needs}. {lack}" if self.settings.needs else lack


TEST_VALUES: dict[str, Callable[[Hypothesis], Any]] = {
    "verdict": lambda h: h.verdict,
    "effect": lambda h: h.number(h.finding.effect.size),
    "low": lambda h: h.number(need(h.finding.effect.interval, "a test that could be run")[0]),
    "high": lambda h: h.number(need(h.finding.effect.interval, "a test that could be run")[1]),
    "adjusted_p": lambda h: fixed(need(h.adjusted_p, "a test that could be run"), 3),
    "elections": lambda h: len(h.finding.effect.points),
    "races": lambda h: h.finding.races,
}


def variable_words(variable: str) -> str:
    return (VARIABLES | TRAITS).get(variable, variable)


def judge_all(catalogue: Catalogue, files: list[PostFile]) -> list[Hypothesis]:
    claimed = [(file, index, test) for file in files for index, test in enumerate(file.meta.tests)]
    if not claimed or not catalogue.sources.version():
        return []
    findings: dict[str, Finding] = {}
    for file, index, test in claimed:
        try:
            if slug(test.id) in findings:
                raise HindsightError(f"another test has the id '{test.id}'. Give each its own.")
            findings[slug(test.id)] = find(catalogue, test, file.meta)
        except InputError:
            raise
        except HindsightError as error:
            raise InputError(file.path, line_of(file.text, ("tests", index)), str(error)) from None
    p_values = {
        name: finding.effect.p_value for name, finding in findings.items() if finding.effect.p_value is not None
    }
    allowed = catalogue.sources.numbers(
        ("adjusted", p_values), list[float], lambda: engine.inference.allow_for_many(list(p_values.values()))
    )
    adjusted = dict(zip(p_values, allowed, strict=True))
    tested = [
        Hypothesis(replace(file, text=""), test, findings[slug(test.id)], adjusted.get(slug(test.id)))
        for file, _, test in claimed
    ]
    return sorted(tested, key=lambda entry: entry.rank)
