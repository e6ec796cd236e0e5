"""A hypothesis as its post's front matter states it."""

from typing import Annotated, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from forecast.errors import HindsightError
from forecast.models import DEFAULT_MODEL
from forecast.predictors.variables import GROUPINGS, OUTCOMES, PREDICTORS, VARIABLES
from forecast.records.hypothesis import Test
from site_src.project.validation import Predictor, variable_check

Predictors = Annotated[list[Predictor], BeforeValidator(lambda value: [value] if isinstance(value, str) else value)]
# For each kind of test, the keys that it requires and the others that it takes.
KEYS = {
    "regress": ({"expect"}, {"outcome", "on", "where", "between_elections", "model"}),
    "groups": ({"on"}, {"outcome", "expect", "where", "model"}),
    "predictor": (set(), {"add", "drop", "base", "where"}),
    "models": ({"model", "beats"}, {"measure"}),
}


class ClaimedTest(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    id: Annotated[str, Field(min_length=1, max_length=30)]
    claim: str
    test: Literal["regress", "groups", "predictor", "models"]
    needs: str = ""  # in words, the data that would make it testable
    outcome: Annotated[str, variable_check(OUTCOMES | PREDICTORS)] = "error"
    on: Annotated[str, variable_check(VARIABLES)] = ""
    where: Predictor = ""
    between_elections: bool = False
    expect: Literal["positive", "negative"] = "positive"
    base: Predictors = ["poll_share", "last_share"]
    add: Predictors = []
    drop: Predictors = []
    model: str = DEFAULT_MODEL
    beats: str = ""
    measure: Literal["rmse", "brier"] = "rmse"

    @model_validator(mode="after")
    def _keys_fit_the_test(self) -> "ClaimedTest":
        required, optional = KEYS[self.test]
        given = self.model_fields_set - {"id", "claim", "test", "needs"}
        if absent := required - given:
            raise HindsightError(f"a '{self.test}' test needs '{min(absent)}'. Add it.")
        if extra := given - required - optional:
            raise HindsightError(f"a '{self.test}' test does not use '{min(extra)}'. Remove it.")
        if self.test == "predictor" and (bool(self.add) == bool(self.drop) or not self.spec.base):
            raise HindsightError("a 'predictor' test needs either 'add' or 'drop', and something left in 'base'.")
        if self.on == self.outcome or (self.test == "regress" and self.on in GROUPINGS):
            raise HindsightError(f"'{self.on}' cannot be regressed on here. For regions, use a 'groups' test.")
        return self

    @property
    def spec(self) -> Test:
        varied = tuple(self.add or self.drop)
        base = tuple(name for name in self.base if name not in varied)
        return Test(self.test, self.outcome, self.on, self.where, self.between_elections, base, varied, self.measure)

    @property
    def expected_sign(self) -> int:
        """A predictor's effect is its gain, so the claim that dropping it helps expects a negative one."""
        return -1 if self.expect == "negative" or self.drop else 1
