"""Events as tf-idf vectors, in which words that occur together in the corpus count as alike. No Django.

A hundred judged events hold few of a topic's words. So the main directions V of the words of many unjudged events
(latent semantic analysis) are added to the inner product: k(x, y) = x·y + ω (Vx)·(Vy).
"""

import math
from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np
from msgspec import Struct

from extraction.learning.features import Bag, Features

# The length of each bag of `Features`. Standing has few features that most events share, and would drown the others.
BAG_LENGTHS = (1.0, 0.6, 0.4)
DIRECTIONS = 30
EVENTS_PER_DIRECTION = 10  # With fewer, a direction is one event's words and no topic.
DIRECTION_WEIGHT = 8.0  # ω


class Vocabulary(Struct):
    rarity: dict[int, float]  # Each feature's inverse document frequency.
    unseen: float

    def weighted(self, bag: Bag, length: float) -> dict[int, float]:
        """Those of the bag's features that are known. The others count toward its length."""
        values = {key: math.sqrt(count) * self.rarity.get(key, self.unseen) for key, count in bag.items()}
        scale = length / (math.hypot(*values.values()) or 1)
        return {key: value * scale for key, value in values.items() if key in self.rarity}


class Space:
    """Made without looking at any verdict, so that one serves every fold."""

    def __init__(self, judged: Sequence[Features], background: Sequence[Bag]) -> None:
        """`background` holds the topics of the corpus's events, judged or not."""
        self.vocabulary = _vocabulary(judged, background)
        self._judged = self._matrix(judged)
        self._directions = _main_directions(self._matrix([[topic] for topic in background]))
        latent = self._judged @ self._directions.T
        self.gram: np.ndarray = (self._judged @ self._judged.T).toarray() + DIRECTION_WEIGHT * latent @ latent.T

    def weights(self, dual: np.ndarray) -> dict[int, float]:
        """The w for which w·x is the sum of dual[i] k(judged[i], x)."""
        plain = self._judged.T @ dual
        spread = plain + DIRECTION_WEIGHT * self._directions.T @ (self._directions @ plain)
        return dict(zip(self.vocabulary.rarity, spread.tolist(), strict=True))

    def _matrix(self, events: Sequence[Sequence[Bag]]) -> Any:
        from scipy import sparse

        column_of = {feature: column for column, feature in enumerate(self.vocabulary.rarity)}
        rows, columns, values = list[int](), list[int](), list[float]()
        for row, bags in enumerate(events):
            for bag in map(self.vocabulary.weighted, bags, BAG_LENGTHS):
                rows += [row] * len(bag)
                columns += [column_of[feature] for feature in bag]
                values += bag.values()
        return sparse.csr_array((values, (rows, columns)), shape=(len(events), len(column_of)))


def _vocabulary(judged: Sequence[Features], background: Sequence[Bag]) -> Vocabulary:
    """Every feature of a judged event, and the words that two others share."""
    in_judged = Counter(feature for features in judged for bag in features for feature in bag)
    in_background = Counter(word for topic in background for word in topic)
    total = max(len(judged), len(background))
    counts = in_judged | Counter({word: count for word, count in in_background.items() if count > 1})
    unseen = math.log(total + 1) + 1
    rarity = {feature: unseen - math.log(counts[feature] + 1) for feature in sorted(counts)}
    return Vocabulary(rarity, unseen)


def _main_directions(topics: Any) -> np.ndarray:
    """The leading right singular vectors, as rows."""
    from scipy.sparse.linalg import svds

    count = min(DIRECTIONS, min(topics.shape) // EVENTS_PER_DIRECTION)
    if not count or not topics.nnz:
        return np.zeros((0, topics.shape[1]))
    _, strengths, directions = svds(topics, count, random_state=0)
    return directions[strengths > 1e-6]
