"""How many documents two events share."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from extraction.pipeline.findings import Finding


class Overlap(NamedTuple):
    left: int
    right: int
    shared: int


def documents_of(finding: Finding) -> np.ndarray:
    return np.fromiter((item.document for item in finding.evidence), np.int64, len(finding.evidence))


def overlaps(left: Sequence[np.ndarray], right: Sequence[np.ndarray]) -> list[Overlap]:
    """Each pair of a group on the left and one on the right that share documents, by their positions."""
    from scipy.sparse import csr_array

    if not left or not right:
        return []
    known, columns = np.unique(np.concatenate([*left, *right]), return_inverse=True)
    row_starts = np.cumsum([0, *map(len, left), *map(len, right)])
    members = csr_array((np.ones(len(columns), np.int64), columns, row_starts), (len(left) + len(right), len(known)))
    shared = (members[: len(left)] @ members[len(left) :].T).tocoo()
    return list(map(Overlap, shared.row.tolist(), shared.col.tolist(), shared.data.tolist()))
