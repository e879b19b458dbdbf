"""The search for neighbours, compiled, since the product of all profiles would be far too large."""

import numpy as np
from numba import njit
from scipy.sparse import csr_array

Sparse = tuple[np.ndarray, np.ndarray, np.ndarray]  # A compressed matrix's offsets, positions and values.
LONGEST_LIST = 300  # A term leads to at most this many rows, the first that have it, which bounds a row's cost.


@njit(cache=True, nogil=True)
def _search(
    rows: Sparse, columns: Sparse, times: np.ndarray, near: float, best: np.ndarray, found: np.ndarray, room: Sparse
) -> None:
    offsets, terms, values = rows
    column_offsets, holders, held_values = columns
    products, touched, marks = room
    for row in range(len(times)):
        count = 0
        for at in range(offsets[row], offsets[row + 1]):
            taken = 0
            for held in range(column_offsets[terms[at]], column_offsets[terms[at] + 1]):
                other = holders[held]
                if other >= row or taken == LONGEST_LIST:
                    break
                if abs(times[other] - times[row]) > near:
                    continue
                if marks[other] != row:
                    marks[other], products[other], touched[count] = row, 0, other
                    count += 1
                products[other] += values[at] * held_values[held]
                taken += 1
        for number in range(count):
            other, place = touched[number], found.shape[1] - 1
            if products[other] <= best[row, place]:
                continue
            while place and products[other] > best[row, place - 1]:
                best[row, place], found[row, place] = best[row, place - 1], found[row, place - 1]
                place -= 1
            best[row, place], found[row, place] = products[other], other


def _arrays(matrix: csr_array) -> Sparse:
    return matrix.indptr.astype(np.int32), matrix.indices.astype(np.int32), matrix.data.astype(np.float32)


def nearest_before(profiles: csr_array, times: np.ndarray, near: float, least: float, most: int) -> np.ndarray:
    """For each row, the `most` earlier rows whose product with it is highest and over `least`; or else -1.

    Rows whose times are more than `near` apart are not compared. A time of NaN is near to any.
    """
    count = profiles.shape[0]
    best, found = np.full((count, most), least, np.float32), np.full((count, most), -1)
    room = np.zeros(count, np.float32), np.zeros(count, np.int32), np.full(count, -1, np.int32)
    _search(_arrays(profiles), _arrays(profiles.tocsc()), times, near, best, found, room)
    return found
