"""Clusters that tell of one happening become one: within a window, and then across windows."""

import numpy as np
from scipy.sparse import triu

from extraction.lem.sparse import largest, scale_columns, unit_rows
from extraction.lem.tweets import NONE, Tweets, keep_events, sizes

PROFILE = 25
LIVE = 0.1
BASE = 0.32
REACH = 0.2
APART = 0.07
UNDATED = 0.45
MINSIZE = 2
RATIO = 0.04


def pairs(tweets: Tweets, labels: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    profiles = unit_rows(largest(scale_columns(tweets.shares(labels, tweets.terms), tweets.salience), PROFILE))
    alike = triu(profiles @ profiles.T, 1)
    some = alike.data > LIVE
    return alike.row[some], alike.col[some], alike.data[some]


def _needed(tweets: Tweets, labels: np.ndarray, one: np.ndarray, other: np.ndarray) -> np.ndarray:
    """The likeness at which two clusters are one event. The closer they keep in time, the less it takes."""
    early, middle, late = tweets.quantiles(labels, (0.2, 0.5, 0.8))
    spread = late - early
    reach = np.abs(middle[one] - middle[other]) + spread[one] + spread[other]
    apart = np.maximum(np.maximum(early[one], early[other]) - np.minimum(late[one], late[other]), 0)
    size = sizes(labels)
    ratio = np.abs(np.log(size[one] / size[other]))
    needed = np.maximum(
        BASE + REACH * np.log((reach + 0.5) / 12) - RATIO * np.minimum(ratio, 3), LIVE
    ) + APART * np.log1p(apart)
    return np.nan_to_num(needed, nan=UNDATED)


def merge(tweets: Tweets, labels: np.ndarray) -> np.ndarray:
    """In each round a cluster joins the larger one that suits it best, unless that is about to move itself."""
    while True:
        size = sizes(labels)
        labels, size = keep_events(labels, size >= MINSIZE), size[size >= MINSIZE]
        one, other, likeness = pairs(tweets, labels)
        margin = likeness - _needed(tweets, labels, one, other)
        order = np.argsort(-margin, kind="stable")[: np.count_nonzero(margin > 0)]
        if not len(order):
            return labels
        targets, settled = np.arange(len(size)), set()
        for a, b in zip(one[order].tolist(), other[order].tolist(), strict=True):
            large, small = (a, b) if size[a] >= size[b] else (b, a)
            if small not in settled and targets[large] == large:
                targets[small] = large
            settled.update((a, b))
        labels = np.append(targets, NONE)[labels]
