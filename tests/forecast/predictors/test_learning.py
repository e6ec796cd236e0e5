import numpy as np
import pytest

from forecast.predictors.learning import Lesson, learn


@pytest.mark.parametrize("seed", range(3))
def test_learning_recovers_planted_numbers(seed):
    random = np.random.default_rng(seed)
    patterns = {"shared": np.ones((20, 1)), "own": np.ones(20)}
    lessons = [
        Lesson(2 * x[:, 0] + random.normal(0, 3) + random.normal(0, 1, 20), x, patterns, np.zeros(20), 1)
        for x in random.normal(size=(150, 20, 1))
    ]
    learned = learn(lessons, {"slope": 5}, {"shared": 1, "own": 2})
    assert learned.effects["slope"] == pytest.approx(2, abs=0.1)
    assert learned.spreads == pytest.approx({"shared": 3, "own": 1}, rel=0.2)


@pytest.mark.parametrize("seed", range(3))
def test_learning_is_the_same_however_a_pattern_is_given(seed):
    """As a vector it takes the quick way, and as a diagonal matrix the plain one."""
    random = np.random.default_rng(seed)
    shared, own, x = random.normal(size=(30, 3)), random.uniform(1, 2, 30), random.normal(size=(30, 1))
    outcome = x[:, 0] + shared @ random.normal(size=3) + own * random.normal(size=30)
    quick, plain = (
        learn([Lesson(outcome, x, {"shared": shared, "own": form}, np.ones(30), 1)], {"x": 1}, {"shared": 1, "own": 1})
        for form in (own, np.diag(own))
    )
    assert quick.effects | quick.spreads == pytest.approx(plain.effects | plain.spreads, rel=1e-9)
