"""What SciPy's sparse arrays lack."""

import numpy as np
from scipy.sparse import csr_array

from extraction.pipeline.arrays import owners


def largest(matrix: csr_array, most: int, weights: np.ndarray | None = None) -> csr_array:
    """The matrix with only the largest entries of each row left, by their columns' weights. None may be negative."""
    rows = owners(matrix.indptr)
    merits = matrix.data if weights is None else matrix.data * weights[matrix.indices]
    # Positive floats sort as their bits do, so one key of row and merit takes the place of a slow sort by two.
    keys = (rows.astype(np.int64) << 32) - merits.astype(np.float32).view(np.int32)
    order = np.argsort(keys, kind="stable")
    places_in_row = np.arange(len(order)) - matrix.indptr[rows]
    kept = order[places_in_row < most]
    return csr_array((matrix.data[kept], (rows[kept], matrix.indices[kept])), shape=matrix.shape)


def scale_columns(matrix: csr_array, factors: np.ndarray) -> csr_array:
    return csr_array(
        (matrix.data * factors[matrix.indices], matrix.indices, matrix.indptr), shape=matrix.shape, copy=True
    )


def unit_rows(matrix: csr_array) -> csr_array:
    rows = owners(matrix.indptr)
    lengths = np.sqrt(np.bincount(rows, matrix.data**2))[rows].astype(np.float32)
    return csr_array((matrix.data / lengths, matrix.indices, matrix.indptr), shape=matrix.shape, copy=True)


def row_maxima(matrix: csr_array) -> np.ndarray:
    """Unlike `max`, this takes a matrix with no rows or no columns."""
    maxima = np.zeros(matrix.shape[0])
    (filled,) = np.nonzero(np.diff(matrix.indptr))
    maxima[filled] = np.maximum.reduceat(matrix.data, matrix.indptr[filled])
    return maxima


def columns_of(matrix: csr_array, number: int) -> np.ndarray:
    return matrix.indices[matrix.indptr[number] : matrix.indptr[number + 1]]


def row(matrix: csr_array, number: int) -> dict[int, float]:
    part = slice(matrix.indptr[number], matrix.indptr[number + 1])
    return dict(zip(matrix.indices[part].tolist(), matrix.data[part].tolist(), strict=True))
