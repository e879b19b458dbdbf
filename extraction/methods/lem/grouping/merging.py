"""Clusters that a judge takes to be one become one."""

import numpy as np

from extraction.methods.lem.grouping.clusters import Clusters
from extraction.methods.lem.grouping.judges import Judge
from extraction.methods.lem.grouping.pairs import Pairs, likely_pairs
from extraction.methods.lem.grouping.pool import Pool
from extraction.methods.lem.tweets import fold, keep_events, sizes

MOST_ROUNDS = 8  # A large story takes in its parts one after another. It stops sooner when nothing joins.


def _targets(pairs: Pairs, judge: Judge) -> np.ndarray:
    """The cluster that each joins in this round, or itself. One that has just grown is looked at afresh first."""
    chances = judge.chances(pairs)
    surest_first = np.argsort(-chances, kind="stable")[: np.count_nonzero(chances >= judge.cut)]
    _, firsts = np.unique(pairs.small[surest_first], return_index=True)
    chosen = surest_first[np.sort(firsts)]
    targets, grown = list(range(len(pairs.clusters))), set()
    for small, large in zip(pairs.small[chosen].tolist(), pairs.large[chosen].tolist(), strict=True):
        if small not in grown and targets[large] == large:
            targets[small] = large
            grown.add(large)
    return np.array(targets, int)


def merge(pool: Pool, labels: np.ndarray, judge: Judge) -> Clusters:
    """Round after round. Two clusters that stayed apart are not asked about again until one of them has grown."""
    clusters = Clusters(pool, keep_events(labels, sizes(labels) > 0))
    is_new = np.ones(len(clusters), bool)
    for _ in range(MOST_ROUNDS):
        pairs = likely_pairs(clusters)
        unasked = is_new[pairs.small] | is_new[pairs.large]
        targets = _targets(Pairs(clusters, pairs.small[unasked], pairs.large[unasked]), judge)
        stays = targets == np.arange(len(targets))
        if stays.all():
            break
        clusters = Clusters(pool, fold(clusters.labels, targets))
        is_new = np.bincount(targets, minlength=len(targets))[stays] > 1
    return clusters
