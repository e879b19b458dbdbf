"""How each word and each likely name is used in a collection: the counts, and how those of shards are added up."""

from collections.abc import Sequence
from enum import IntEnum

import numpy as np
from msgspec import Struct


class Count(IntEnum):
    SEEN = 0
    ALONE = 1  # Less the uses of an everyday word inside a longer name. All that follows is counted among these.
    TAGGED = 2  # The tagger found just this as a name.
    CHANCE = 3  # The sum of the tagger's percentages.
    SETTING = 4
    SOURCE = 5
    TELLING = 6  # Where a capital would mean something.
    CAPITAL = 7
    HANDLE = 8  # Uses as a handle that is not merely credited. These are in none of the other counts.
    KINDS = 9  # From here on, one for each `Kind`: the sum of the percentages.
    TOGETHER = 13  # Tweets with both its first and its last word, wherever they stand.


class PhraseCounts(Struct):
    keys: np.ndarray
    phrases: list[str]
    counts: np.ndarray  # By phrase and `Count`.
    written: list[str]  # The commonest way in which it is written with a capital, if any.
    written_counts: np.ndarray


def add_up(shards: Sequence[PhraseCounts]) -> PhraseCounts:
    """A phrase is written as in the shard that has most votes for one way."""
    keys, rows = np.unique(np.concatenate([shard.keys for shard in shards]), return_inverse=True)
    columns = np.concatenate([shard.counts for shard in shards]).T
    totals = np.array([np.bincount(rows, column, len(keys)) for column in columns], np.int64).T

    votes = np.concatenate([shard.written_counts for shard in shards])
    by_phrase_and_votes = np.lexsort((-votes, rows))
    firsts = np.searchsorted(rows[by_phrase_and_votes], np.arange(len(keys)))
    best = by_phrase_and_votes[firsts].tolist()
    phrases = [phrase for shard in shards for phrase in shard.phrases]
    written = [form for shard in shards for form in shard.written]
    return PhraseCounts(keys, [phrases[i] for i in best], totals, [written[i] for i in best], votes[best])
