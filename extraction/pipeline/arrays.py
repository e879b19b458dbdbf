"""Rows of unequal length, kept as one flat array and the offsets at which the rows start."""

import numpy as np


def offsets_of(sizes: np.ndarray) -> np.ndarray:
    return np.concatenate([[0], np.cumsum(sizes, dtype=np.int64)])


def owners(offsets: np.ndarray) -> np.ndarray:
    """The row that each item is in."""
    return np.repeat(np.arange(len(offsets) - 1, dtype=np.int32), np.diff(offsets))


def ranges(starts: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """The numbers of several ranges, one range after another."""
    offsets = offsets_of(sizes)
    return np.repeat(starts - offsets[:-1], sizes) + np.arange(offsets[-1])


def sums(values: np.ndarray, starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
    """The sum of the values in each span. Integers wrap around, which leaves the differences right."""
    totals = np.zeros(len(values) + 1, np.uint64 if values.dtype == np.uint64 else np.int64)
    np.cumsum(values, out=totals[1:])
    return totals[ends] - totals[starts]


def row_sums(values: np.ndarray, offsets: np.ndarray) -> np.ndarray:
    return sums(values, offsets[:-1], offsets[1:])


def shifted(values: np.ndarray, offsets: np.ndarray, by: int, outside: int) -> np.ndarray:
    """For each item, the one that stands `by` places later in its row, or `outside` if the row has none."""
    result = np.roll(values, -by)
    sizes = np.minimum(np.diff(offsets), abs(by))
    result[ranges(offsets[1:] - sizes if by > 0 else offsets[:-1], sizes)] = outside
    return result


def find(keys: np.ndarray, wanted: np.ndarray) -> np.ndarray:
    """Where each wanted value is among the sorted keys, or -1."""
    if not len(keys):
        return np.full(len(wanted), -1)
    rows = np.minimum(np.searchsorted(keys, wanted), len(keys) - 1)
    return np.where(keys[rows] == wanted, rows, -1)
