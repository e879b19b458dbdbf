"""One way of dividing a pool into clusters, and what each cluster says and when."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from extraction.methods.lem.grouping.pool import Pool
from extraction.methods.lem.sparse import largest, row_maxima, scale_columns
from extraction.methods.lem.tweets import first_members, members, quantiles, sizes

PROFILE = 25  # The terms that stand for a cluster.


@dataclass
class Clusters:
    """Arrays have an item, and matrices a row, for each cluster. None is empty."""

    pool: Pool
    labels: np.ndarray

    def __len__(self) -> int:
        return len(self.sizes)

    @cached_property
    def sizes(self) -> np.ndarray:
        return sizes(self.labels)

    @cached_property
    def _members(self) -> csr_array:
        return members(self.labels, self.pool.voices)

    @cached_property
    def voices(self) -> np.ndarray:
        return self._members.sum(axis=1)

    def mean(self, by_post: np.ndarray) -> np.ndarray:
        return self._members @ by_post.astype(np.float32) / self.voices

    @cached_property
    def reporting(self) -> np.ndarray:
        return self.mean(self.pool.reporting)

    @cached_property
    def scopes(self) -> np.ndarray:
        return self.pool.scopes[first_members(self.labels)]

    @cached_property
    def shares(self) -> csr_array:
        """The share of its voices that use each of its main terms."""
        uses = self._members @ self.pool.terms
        main = largest(uses, PROFILE, self.pool.salience)
        main.data /= np.repeat(self.voices, np.diff(main.indptr))
        main.sort_indices()
        return main

    def norms(self, weights: np.ndarray) -> np.ndarray:
        """The length of its shares as a vector, each term being weighed."""
        return np.sqrt(self._squares @ weights**2) + 1e-6

    @cached_property
    def _squares(self) -> csr_array:
        return self.shares.power(2)

    @cached_property
    def named(self) -> np.ndarray:
        """The share of its commonest name."""
        return row_maxima(scale_columns(self.shares, self.pool.is_name))

    @cached_property
    def periods(self) -> np.ndarray:
        """The hours by which a fifth, half and four fifths of its posts were made."""
        return quantiles(self.pool.hours, self.labels, (0.2, 0.5, 0.8))
