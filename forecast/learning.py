"""The one way in which numbers are learned: a stated prior, updated by earlier elections.

Each election is a regression whose errors are a sum of patterns (national, regional, ...) of unknown sizes.
"""

from dataclasses import dataclass

import numpy as np

SPREAD_DOUBT = 0.5  # the prior's standard deviation of each log spread
MAX_ROUNDS = 50


@dataclass(frozen=True)
class Lesson:
    """One earlier election."""

    outcome: np.ndarray
    predictors: np.ndarray  # a column for each effect
    patterns: dict[str, np.ndarray]  # the covariance that one unit of each spread adds
    noise: np.ndarray  # variance that is already known, such as sampling error
    weight: float


@dataclass(frozen=True)
class Learned:
    effects: dict[str, float]
    effect_covariance: np.ndarray
    spreads: dict[str, float]  # standard deviations

    def predict(self, predictors: np.ndarray) -> np.ndarray:
        return predictors @ np.array(list(self.effects.values()))

    def covariance(self, patterns: dict[str, np.ndarray], predictors: np.ndarray) -> np.ndarray:
        """Of new errors, including doubt about the effects."""
        return _mix(self.spreads, patterns) + predictors @ self.effect_covariance @ predictors.T


def recency(years_ago: float, half_life: float) -> float:
    return 0.5 ** (years_ago / half_life)


def learn(lessons: list[Lesson], effect_doubts: dict[str, float], spread_priors: dict[str, float]) -> Learned:
    """The most probable effects and spreads. Effects start at zero, give or take their doubt."""
    prior = np.log(list(spread_priors.values()))
    log_spreads = prior.copy()
    for _ in range(MAX_ROUNDS):
        spreads = dict(zip(spread_priors, np.exp(log_spreads).tolist(), strict=True))
        precisions = [np.linalg.inv(_mix(spreads, lesson.patterns) + np.diag(lesson.noise)) for lesson in lessons]
        effects, effect_covariance = _least_squares(lessons, precisions, np.array(list(effect_doubts.values())))

        # One step of Fisher scoring on the log spreads.
        slope = (prior - log_spreads) / SPREAD_DOUBT**2
        curvature = np.eye(len(prior)) / SPREAD_DOUBT**2
        for lesson, precision in zip(lessons, precisions, strict=True):
            miss = lesson.outcome - lesson.predictors @ effects
            parts = np.array([size**2 * precision @ lesson.patterns[name] for name, size in spreads.items()])
            slope += lesson.weight * (parts @ (precision @ miss) @ miss - np.trace(parts, axis1=1, axis2=2))
            curvature += 2 * lesson.weight * np.tensordot(parts, parts, ([1, 2], [2, 1]))
        step = np.clip(np.linalg.solve(curvature, slope), -0.5, 0.5)
        if np.abs(step).max() < 1e-3:
            break
        log_spreads += 0.8 * step  # a full step can overshoot and swing back and forth
    return Learned(dict(zip(effect_doubts, effects.tolist(), strict=True)), effect_covariance, spreads)


def _least_squares(
    lessons: list[Lesson], precisions: list[np.ndarray], doubts: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    information, evidence = np.diag(doubts**-2.0), np.zeros(len(doubts))
    for lesson, precision in zip(lessons, precisions, strict=True):
        weighted = lesson.weight * lesson.predictors.T @ precision
        information = information + weighted @ lesson.predictors
        evidence = evidence + weighted @ lesson.outcome
    covariance = np.linalg.inv(information)
    return covariance @ evidence, covariance


def _mix(spreads: dict[str, float], patterns: dict[str, np.ndarray]) -> np.ndarray:
    return np.sum([size**2 * patterns[name] for name, size in spreads.items()], axis=0)
