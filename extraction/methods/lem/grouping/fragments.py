"""The extended model's first cut: many small, pure clusters, which merging then puts together."""

from collections.abc import Callable

import numpy as np
from scipy.sparse import csr_array

from extraction.methods.lem.grouping.pool import Pool
from extraction.methods.lem.sampler.model import Sampler
from extraction.methods.lem.tweets import NONE, count_pairs, members
from extraction.pipeline.arrays import owners

# Single moves never part two events that share a cluster, so the sampler gets plenty of clusters, a large α and
# small priors. A mass is the sum of a field's priors.
CLUSTERS = 2000
ALPHA = 10.0
NAME_MASS, WORD_MASS, TIME_MASS = 0.2, 10.0, 0.1
PERIODS = (2, 12)  # Hours. The posting time is a field at each of these scales.
RECURRING = 3  # Tweets that make a name worth sampling,
FLARING = 8  # or a word, if they come in one day and are half of all its uses.
SILENCE = 10  # Hours without a tweet at which a cluster is cut.


def _field(matrix: csr_array, mass: float) -> tuple[csr_array, np.ndarray]:
    """Priors that grow with frequency act as a background, so that sharing a common word counts for little."""
    frequencies = matrix.sum(axis=0)
    (seen,) = np.nonzero(frequencies)
    weights = np.sqrt(frequencies[seen])
    return matrix[:, seen], mass * weights / weights.sum()


def _periods(pool: Pool, hours: int) -> csr_array:
    periods, period = np.unique(pool.hours // hours, return_inverse=True)
    return count_pairs(np.arange(len(period)), period, (len(pool), len(periods)))


def _promising(pool: Pool) -> np.ndarray:
    """Which tweets could start an event. The others, mostly chatter, may still join one later."""
    terms, days = pool.terms, _periods(pool, 24)
    totals = terms.sum(axis=0)
    promising = terms[:, : pool.name_count] @ (totals[: pool.name_count] >= RECURRING) > 0
    rows = owners(terms.indptr[: len(pool.hours) + 1])
    if len(rows):
        columns = terms.indices[: len(rows)]
        that_day = (days.T @ terms).tocsr().sorted_indices()[days.indices[rows], columns]
        promising[rows[that_day >= np.maximum(FLARING, totals[columns] / 2)]] = True
    return promising


def _cut_at_silences(labels: np.ndarray, hours: np.ndarray) -> np.ndarray:
    """Two games of one team have the same words. Merging undoes the cuts that were not needed."""
    order = members(labels).indices
    times = np.append(hours, np.full(len(labels) - len(hours), np.nan))[order]
    starts = (np.diff(labels[order], prepend=NONE) != 0) | (np.diff(times, prepend=0) > SILENCE)
    result = np.full(len(labels), NONE)
    result[order] = np.cumsum(starts) - 1
    return result


def sample_fragments(
    pool: Pool, sweeps: int, random: np.random.Generator, progress: Callable[[float], None]
) -> tuple[np.ndarray, list[float]]:
    """Each tweet's fragment, and the sampler's trace. Copies of a text are sampled as one tweet."""
    firsts, texts = pool.tweets.copies
    promising = _promising(pool)[firsts]
    labels, sampled = np.full(len(firsts), NONE), firsts[promising]
    if not len(sampled):
        return labels[texts], []
    terms = pool.terms[sampled]
    parts = [(terms[:, : pool.name_count], NAME_MASS), (terms[:, pool.name_count :], WORD_MASS)]
    parts += [(_periods(pool, hours)[sampled], TIME_MASS) for hours in PERIODS]
    fields, priors = zip(*(_field(*part) for part in parts), strict=True)
    sampler = Sampler(CLUSTERS, ALPHA, sweeps, random).fit(fields, priors, progress)
    labels[promising] = sampler.labels
    return _cut_at_silences(labels[texts], pool.hours), sampler.trace
