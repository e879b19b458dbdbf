"""Clusters that tell of one happening become one: within a window, and then across windows."""

import numpy as np
from scipy.sparse import triu

from extraction.lem.sparse import largest, scale_columns, unit_rows
from extraction.lem.tweets import NONE, Tweets, keep_events, sizes

PROFILE = 25
LIVE = 0.15
BASE = 0.35
GAP = 0.25
FAR = 0.45


def pairs(tweets: Tweets, labels: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    profiles = unit_rows(largest(scale_columns(tweets.shares(labels, tweets.terms), tweets.salience), PROFILE))
    alike = triu(profiles @ profiles.T, 1)
    some = alike.data > LIVE
    return alike.row[some], alike.col[some], alike.data[some]


def _needed(tweets: Tweets, labels: np.ndarray, one: np.ndarray, other: np.ndarray) -> np.ndarray:
    """The likeness at which two clusters are one event. The closer they keep in time, the less it takes."""
    early, middle, late = tweets.quantiles(labels, (0.25, 0.5, 0.75))
    gap = np.abs(middle[one] - middle[other])
    reach = gap + np.maximum((late - early)[one], (late - early)[other])
    needed = np.interp(np.log(reach + 0.01), np.log([1.5, 8]), [LIVE, BASE])
    needed += np.interp(gap, [6, 24, 72, 120], [0, GAP, FAR, 1])
    return np.nan_to_num(needed, nan=BASE + 0.1)


def merge(tweets: Tweets, labels: np.ndarray) -> np.ndarray:
    """In each round a cluster joins the larger one that suits it best, unless that is about to move itself."""
    while True:
        size = sizes(labels)
        labels, size = keep_events(labels, size > 0), size[size > 0]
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
