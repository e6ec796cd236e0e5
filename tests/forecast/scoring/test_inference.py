"""On simulated elections whose races err together, each test finds what was planted and little else."""

import numpy as np
import pandas as pd
import pytest

from forecast.records.hypothesis import Effect, Finding, verdict
from forecast.scoring import inference

YEARS, RACES = 10, 40


def elections(random, effect):
    """Each election has its own shared miss and its own chance slope, which a test on single races would mistake."""

    def per_election(size):
        return random.normal(0, size, YEARS).repeat(RACES)

    x, noise = random.normal(size=(2, YEARS * RACES))
    group, level = np.tile(np.arange(RACES) % 4, YEARS), per_election(1)
    shared = per_election(1) + noise
    return pd.DataFrame(
        {
            "year": np.arange(YEARS).repeat(RACES),
            "x": x,
            "level": level,
            "group": group,
            "flag": (group == 0).astype(float),
            "base": noise,
            "by_mean": shared + 2 * effect,
            "by_slope": shared + (effect + per_election(0.5)) * x,
            "by_level": shared + 2.5 * effect * level,
            "by_flag": shared + (1.5 * effect + per_election(0.5)) * (group == 0),
            "by_group": shared + effect * random.normal(size=(YEARS, 4))[np.arange(YEARS).repeat(RACES), group],
            "share": shared + random.normal(size=YEARS * RACES) + 2 * effect * x,
            "rival": shared * (1 + effect) + random.normal(size=YEARS * RACES) + per_election(0.3),
            "ours": shared + random.normal(size=YEARS * RACES) + per_election(0.3),
        }
    )


def model_gap(rows):
    rmse = np.sqrt((rows[["rival", "ours"]] ** 2).groupby(rows.year).mean())
    return inference.across_elections((rmse.rival - rmse.ours).to_dict())


TESTS = {
    "mean": lambda rows: inference.mean(rows, "by_mean"),
    "slope within elections": lambda rows: inference.slope(rows, "by_slope", "x"),
    "slope between elections": lambda rows: inference.slope(rows, "by_level", "level"),
    "two groups": lambda rows: inference.slope(rows, "by_flag", "flag"),
    "many groups": lambda rows: inference.clustering(rows, "by_group", "group"),
    "predictor": lambda rows: inference.gain_from_predictors(rows, ["base"], ["x"]),
    "models": model_gap,
}


@pytest.mark.parametrize("name", TESTS)
def test_a_planted_effect_is_found(name):
    random = np.random.default_rng(1)
    effects = [TESTS[name](elections(random, 1)) for _ in range(20)]
    assert sum(effect.p_value < 0.05 and effect.size > 0 for effect in effects) >= 18


@pytest.mark.parametrize("name", TESTS)
def test_an_absent_effect_is_found_about_as_rarely_as_the_level_says(name):
    random = np.random.default_rng(2)
    effects = [TESTS[name](elections(random, 0)) for _ in range(200)]
    # A useless predictor really does make a forecast slightly worse, so only a gain would be a false finding.
    false = sum(effect.p_value < 0.05 and (name != "predictor" or effect.size > 0) for effect in effects)
    assert (0 if name == "predictor" else 3) <= false <= 19  # 10 are expected


def test_testing_many_true_nulls_rarely_finds_any():
    random = np.random.default_rng(3)
    assert sum(min(inference.allow_for_many(random.random(30).tolist())) < 0.05 for _ in range(400)) <= 30


@pytest.mark.parametrize(
    ("size", "sign", "p_value", "expected"),
    [
        (1, 1, 0.01, "supported"),
        (1, -1, 0.01, "contradicted"),
        (1, 1, 0.2, "inconclusive"),
        (None, 1, None, "untestable"),
    ],
)
def test_verdicts(size, sign, p_value, expected):
    assert verdict(Finding(Effect(size), 0), sign, p_value) == expected
