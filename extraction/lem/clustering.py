"""The extended model's first cut: many small, pure clusters, which merging then puts together."""

from collections.abc import Callable

import numpy as np
from scipy.sparse import csr_array

from extraction.lem.sampler import Sampler
from extraction.lem.tweets import NONE, Tweets, count_pairs

CAP = 600
ALPHA = 1.0
NAME_MASS = 2.0
WORD_MASS = 30.0
TIME_MASS = 1.0
CLOCKS = (3, 24)
POWER = 1.0


def _field(matrix: csr_array, mass: float) -> tuple[csr_array, np.ndarray]:
    """A prior in proportion to frequency is a background distribution: common words then draw no tweets together."""
    frequencies = matrix.sum(axis=0)
    (seen,) = np.nonzero(frequencies > 1)
    weights = frequencies[seen] ** POWER
    return matrix[:, seen], mass * weights / weights.sum()


def _periods(hours: np.ndarray, tweets: int, length: int) -> csr_array:
    periods, period = np.unique(hours // length, return_inverse=True)
    return count_pairs(np.arange(len(hours)), period, (tweets, len(periods)))


def cluster(
    tweets: Tweets, sweeps: int, random: np.random.Generator, progress: Callable[[float], None]
) -> tuple[np.ndarray, list[float]]:
    """Each tweet's cluster, and the sampler's trace. Copies of a text are sampled as one tweet."""
    firsts, texts = tweets.copies
    terms = tweets.terms[firsts]
    parts = [(terms[:, : tweets.names], NAME_MASS), (terms[:, tweets.names :], WORD_MASS)]
    parts += [(_periods(tweets.hours, len(tweets), length)[firsts], TIME_MASS) for length in CLOCKS]
    fields, priors = zip(*(_field(*part) for part in parts), strict=True)
    sampler = Sampler(CAP, ALPHA, sweeps, random).fit(fields, priors, progress)
    return np.where(np.diff(terms.indptr) > 0, sampler.labels, NONE)[texts], sampler.trace
