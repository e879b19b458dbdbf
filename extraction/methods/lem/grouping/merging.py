"""Clusters that a judge takes to be one become one."""

import numpy as np

from extraction.methods.lem.grouping.clusters import Clusters
from extraction.methods.lem.grouping.judges import Judge
from extraction.methods.lem.grouping.pairs import likely_pairs
from extraction.methods.lem.grouping.pool import Pool
from extraction.methods.lem.tweets import fold, keep_events, sizes

MOST_ROUNDS = 8


def _targets(clusters: Clusters, judge: Judge) -> np.ndarray:
    """The cluster that each joins in this round, or itself. One that has just grown is looked at afresh first."""
    pairs = likely_pairs(clusters)
    chances = judge.chances(pairs)
    surest_first = np.argsort(-chances, kind="stable")[: np.count_nonzero(chances >= judge.cut)]
    _, firsts = np.unique(pairs.small[surest_first], return_index=True)
    chosen = surest_first[np.sort(firsts)]
    targets, grown = list(range(len(clusters))), set()
    for small, large in zip(pairs.small[chosen].tolist(), pairs.large[chosen].tolist(), strict=True):
        if small not in grown and targets[large] == large:
            targets[small] = large
            grown.add(large)
    return np.array(targets, int)


def merge(pool: Pool, labels: np.ndarray, judge: Judge) -> Clusters:
    """Round after round, until nothing is left to join."""
    clusters = Clusters(pool, keep_events(labels, sizes(labels) > 0))
    for _ in range(MOST_ROUNDS):
        targets = _targets(clusters, judge)
        if np.array_equal(targets, np.arange(len(targets))):
            break
        clusters = Clusters(pool, fold(clusters.labels, targets))
    return clusters
