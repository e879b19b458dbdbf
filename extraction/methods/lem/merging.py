"""Clusters that tell of one happening become one: within a window, and then across windows."""

from collections.abc import Iterator

import numpy as np
from scipy.sparse import csr_array

from extraction.methods.lem.sparse import largest, unit_rows
from extraction.methods.lem.tweets import Tweets, fold, keep_events, sizes

PROFILE = 25  # The terms by which a cluster is compared.
BLOCK = 500  # Clusters compared at a time, which bounds the memory that their pairs take.
NEAR = 120  # Hours between two clusters' middles beyond which they are not compared.
# The cosine that two clusters need: when they are simultaneous, when they span 12 hours, and when they have no times.
LIVE, USUAL, UNDATED = 0.1, 0.32, 0.38
# What is added for each factor e in the hours that they span, in the hours between them and in their ratio of sizes.
PER_REACH, PER_PAUSE, PER_RATIO = 0.2, 0.07, -0.04


def _alike(profiles: csr_array, middles: np.ndarray) -> Iterator[tuple[np.ndarray, np.ndarray, np.ndarray]]:
    """Pairs of clusters that are near in time, and their cosines."""
    order = np.argsort(middles, kind="stable")
    for start in range(0, len(order), BLOCK):
        block, later = order[start : start + BLOCK], order[start:]
        later = later[~(middles[later] > middles[block[-1]] + NEAR)]
        cosines = (profiles[block] @ profiles[later].T).tocoo()
        some = (cosines.data > LIVE) & (cosines.row < cosines.col)
        yield block[cosines.row[some]], later[cosines.col[some]], cosines.data[some]


def _needed(periods: np.ndarray, span: float, size: np.ndarray, one: np.ndarray, other: np.ndarray) -> np.ndarray:
    """The topics of a live event share few words but all their minutes. Stories a day apart must share far more."""
    early, middle, late = periods
    reach = np.abs(middle[one] - middle[other]) + np.minimum((late - early)[one] + (late - early)[other], 24)
    pause = np.maximum(np.maximum(early[one], early[other]) - np.minimum(late[one], late[other]), 0)
    ratio = np.minimum(np.abs(np.log(size[one] / size[other])), 3)
    # In a corpus of one afternoon everything is simultaneous, so there it takes less to count as usual.
    usual_reach = np.clip(span, 0.5, 12)
    needed = np.maximum(USUAL + PER_REACH * np.log((reach + 0.5) / usual_reach) + PER_RATIO * ratio, LIVE)
    return np.nan_to_num(needed + PER_PAUSE * np.log1p(pause), nan=UNDATED)


def _best_pairs(tweets: Tweets, labels: np.ndarray) -> list[tuple[int, int]]:
    """For each cluster that should join a larger one: the most suitable of those, and itself. Clearest first."""
    size, periods = sizes(labels), tweets.quantiles(labels, (0.2, 0.5, 0.8))
    span, found = np.ptp(tweets.hours) if len(tweets.hours) else 0.0, []
    for one, other, cosines in _alike(unit_rows(largest(tweets.profiles(labels), PROFILE)), periods[1]):
        margins = cosines - _needed(periods, span, size, one, other)
        large, small = np.where(size[one] >= size[other], [one, other], [other, one])
        found.append([column[margins > 0] for column in (large, small, margins)])
    if not found:
        return []
    large, small, margins = map(np.concatenate, zip(*found, strict=True))
    order = np.argsort(-margins, kind="stable")
    best = order[np.sort(np.unique(small[order], return_index=True)[1])]
    return list(zip(large[best].tolist(), small[best].tolist(), strict=True))


def merge(tweets: Tweets, labels: np.ndarray) -> np.ndarray:
    """Round after round, until nothing is left to join. A cluster that has just grown is looked at afresh first."""
    labels = keep_events(labels, sizes(labels) > 0)
    while pairs := _best_pairs(tweets, labels):
        targets, grown = np.arange(labels.max() + 1), set()
        for large, small in pairs:
            if small not in grown and targets[large] == large:
                targets[small] = large
                grown.add(large)
        labels = fold(labels, targets)
    return labels
