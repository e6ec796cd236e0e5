"""The one way in which numbers are learned: a stated prior, updated by earlier elections.

Each election is a regression whose errors are a sum of patterns (national, regional, ...) of unknown sizes.
"""

from dataclasses import dataclass

import numpy as np

SPREAD_DOUBT = 0.5  # the prior's standard deviation of each log spread
MAX_ROUNDS = 50

# What one unit of each spread adds to the errors: races by independent shocks or, as a vector, each race's own.
Patterns = dict[str, np.ndarray]


@dataclass(frozen=True)
class Lesson:
    """One earlier election."""

    outcome: np.ndarray
    predictors: np.ndarray  # a column for each effect
    patterns: Patterns
    noise: np.ndarray  # variance that is already known, such as sampling error
    weight: float


@dataclass(frozen=True)
class Learned:
    effects: dict[str, float]
    effect_covariance: np.ndarray
    spreads: dict[str, float]  # standard deviations

    def predict(self, predictors: np.ndarray) -> np.ndarray:
        return predictors @ np.array(list(self.effects.values()))

    def covariance(self, patterns: Patterns, predictors: np.ndarray) -> np.ndarray:
        """Of new errors, including doubt about the effects."""
        shared, own = _mix(self.spreads, patterns)
        return shared @ shared.T + np.diag(own) + predictors @ self.effect_covariance @ predictors.T


def recency(years_ago: float, half_life: float) -> float:
    return 0.5 ** (years_ago / half_life)


def learn(lessons: list[Lesson], effect_doubts: dict[str, float], spread_priors: dict[str, float]) -> Learned:
    """The most probable effects and spreads. Effects start at zero, give or take their doubt."""
    prior = np.log(list(spread_priors.values()))
    log_spreads = prior.copy()
    for _ in range(MAX_ROUNDS):
        spreads = dict(zip(spread_priors, np.exp(log_spreads).tolist(), strict=True))
        precisions = [_precision(lesson, spreads) for lesson in lessons]
        effects, effect_covariance = _least_squares(lessons, precisions, np.array(list(effect_doubts.values())))

        # One step of Fisher scoring on the log spreads.
        slope = (prior - log_spreads) / SPREAD_DOUBT**2
        curvature = np.eye(len(prior)) / SPREAD_DOUBT**2
        for lesson, precision in zip(lessons, precisions, strict=True):
            pull, information = _score(lesson, spreads, precision, lesson.outcome - lesson.predictors @ effects)
            slope += lesson.weight * pull
            curvature += lesson.weight * information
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


def _score(
    lesson: Lesson, spreads: dict[str, float], precision: np.ndarray, miss: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The slope of its log likelihood in each log spread, and their Fisher information."""
    shared, _ = _mix(spreads, lesson.patterns)
    parts = [size * lesson.patterns[name] for name, size in spreads.items()]
    # By spread: which of the shared shocks are its, and what it adds to each race's own variance.
    shocks = np.repeat(np.eye(len(parts)), [part.shape[1] if part.ndim == 2 else 0 for part in parts], axis=1)
    own = np.array([part**2 if part.ndim == 1 else np.zeros(len(miss)) for part in parts])
    weighted = shared.T @ precision
    overlap = weighted @ shared
    slope = shocks @ ((weighted @ miss) ** 2 - overlap.diagonal()) + own @ (
        (precision @ miss) ** 2 - precision.diagonal()
    )
    across = shocks @ weighted**2 @ own.T
    return slope, 2 * (shocks @ overlap**2 @ shocks.T + across + across.T + own @ precision**2 @ own.T)


def _mix(spreads: dict[str, float], patterns: Patterns) -> tuple[np.ndarray, np.ndarray]:
    """Races by all their shared shocks, and each race's own variance."""
    parts = [size * patterns[name] for name, size in spreads.items()]
    shared = np.hstack([part for part in parts if part.ndim == 2])
    return shared, sum((part**2 for part in parts if part.ndim == 1), np.zeros(len(shared)))


def _precision(lesson: Lesson, spreads: dict[str, float]) -> np.ndarray:
    shared, own = _mix(spreads, lesson.patterns)
    own += lesson.noise
    if shared.shape[1] >= len(own) or not own.all():
        return np.linalg.inv(shared @ shared.T + np.diag(own))
    # Woodbury's identity: the House has 435 races but only some 65 shocks.
    scaled = shared / own[:, None]
    precision = scaled @ -np.linalg.inv(np.eye(shared.shape[1]) + shared.T @ scaled) @ scaled.T
    precision[np.diag_indices(len(own))] += 1 / own
    return precision
