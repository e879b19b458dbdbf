"""Which events a corpus's people approve: kernel ridge regression with a logistic link. No Django.

The regression's dual is (K + λI)⁻¹(y - ȳ). The link (Platt's scaling) is fitted on what the regression says of verdicts
that were held out from it.
"""

import math
from typing import NamedTuple

import numpy as np
from msgspec import Struct

from extraction.learning.features import Bag
from extraction.learning.ordering import Scale
from extraction.learning.space import Vocabulary

FOLDS = 10
RIDGE = 0.5  # λ
LINK_RIDGE = 0.1  # Keeps the link finite where the held-out verdicts are told apart without error.
NEWTON_STEPS = 25


class Taste(Struct):
    """All that a run needs. An event's doubt is `bias` less the leanings of its bags, or 0 if that is negative."""

    vocabulary: Vocabulary
    weights: dict[int, float]
    bias: float
    scale: Scale

    def leaning(self, bag: Bag, length: float) -> float:
        """What one bag adds to the log odds of approval."""
        return sum(self.weights[key] * value for key, value in self.vocabulary.weighted(bag, length).items())


class Fit(NamedTuple):
    dual: np.ndarray  # Scaled so that the kernel's sum is in log odds.
    bias: float

    def doubts(self, gram: np.ndarray) -> np.ndarray:
        """How far each row's log odds of approval are below those of the judged events as a whole."""
        return np.maximum(self.bias - gram @ self.dual, 0)


def fit(gram: np.ndarray, approved: np.ndarray, groups: np.ndarray) -> Fit:
    """Events of one group, such as a story, are held out together."""
    targets = approved - approved.mean()
    held_out_scores = np.zeros(len(approved))
    for held in folds(groups):
        dual = _dual(gram[np.ix_(~held, ~held)], targets[~held])
        held_out_scores[held] = gram[np.ix_(held, ~held)] @ dual
    slope, intercept = _link(held_out_scores, approved)
    if slope <= 0:
        return Fit(np.zeros(len(approved)), 0.0)
    usual_odds = (approved.sum() + 1) / ((~approved).sum() + 1)
    return Fit(slope * _dual(gram, targets), math.log(usual_odds) - intercept)


def folds(groups: np.ndarray, count: int = FOLDS) -> list[np.ndarray]:
    """For each fold, which examples it holds out."""
    _, numbers = np.unique(groups, return_inverse=True)
    return [numbers % count == fold for fold in range(min(count, numbers.max() + 1))]


def _dual(gram: np.ndarray, targets: np.ndarray) -> np.ndarray:
    return np.linalg.solve(gram + RIDGE * np.eye(len(gram)), targets)


def _link(scores: np.ndarray, approved: np.ndarray) -> tuple[float, float]:
    """The slope and intercept that turn scores into log odds, by Newton's method."""
    spread = scores.std() or 1.0
    design = np.column_stack([scores / spread, np.ones(len(scores))])
    coefficients = np.zeros(2)
    for _ in range(NEWTON_STEPS):
        chances = 0.5 + 0.5 * np.tanh(design @ coefficients / 2)
        gradient = design.T @ (approved - chances) - LINK_RIDGE * coefficients
        curvature = (design.T * (chances * (1 - chances))) @ design + LINK_RIDGE * np.eye(2)
        coefficients += np.linalg.solve(curvature, gradient)
    return float(coefficients[0] / spread), float(coefficients[1])
