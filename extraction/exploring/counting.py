"""Counting the values in a table of codes, where the rows of one group count once between them."""

from itertools import combinations

import numpy as np

EMPTY = 0  # The code of no value.


def count_groups(table: np.ndarray, groups: np.ndarray, shared: np.ndarray) -> np.ndarray:
    """For each code, how many groups have a row that holds it. `shared` marks the rows that are not a group alone."""
    table = _without_repeats(table)
    counts = np.bincount(table.ravel(), minlength=1)
    counts[EMPTY] = 0

    # Most groups are one row, so only the others need sorting to find what was counted more than once.
    codes, owners = table[shared], groups[shared, None]
    stride = int(owners.max(initial=0)) + 1
    pairs = codes.astype(np.int64) * stride + owners
    pairs = np.sort(pairs[codes != EMPTY])
    repeated_pairs = pairs[1:][pairs[1:] == pairs[:-1]]
    return counts - np.bincount(repeated_pairs // stride, minlength=len(counts))


def commonest(counts: np.ndarray, offered: np.ndarray, most: int) -> list[int]:
    """The codes of the table `offered` with the highest counts. Of equals, one in an earlier row comes first."""
    cells = offered.ravel()
    cells = cells[cells != EMPTY]
    first_cell = np.full(len(counts), len(cells))
    np.minimum.at(first_cell, cells, np.arange(len(cells)))
    codes = np.flatnonzero(first_cell < len(cells))
    if len(codes) > most:
        least_count = np.partition(counts[codes], -most)[-most]
        codes = codes[counts[codes] >= least_count]
    order = np.lexsort((first_cell[codes], -counts[codes]))
    return codes[order[:most]].tolist()


def first_of_each(groups: np.ndarray) -> np.ndarray:
    """Which places are the first of their group."""
    places = np.arange(len(groups))
    first_place = np.full(groups.max(initial=0) + 1, len(groups))
    np.minimum.at(first_place, groups, places)
    return np.asarray(first_place[groups] == places)


def _without_repeats(table: np.ndarray) -> np.ndarray:
    """With a code that stands twice in a row left in its first cell only."""
    single = table.copy()
    for earlier, later in combinations(range(table.shape[1]), 2):
        single[table[:, later] == table[:, earlier], later] = EMPTY
    return single
