"""Every post goes to the cluster that explains its words and its time best, or to none if the background does."""

import numpy as np
from scipy.sparse import csr_array

from eventsite.cores import map_on_cores
from extraction.methods.lem.grouping.pool import Pool
from extraction.methods.lem.tweets import NONE, members, quantiles, sizes
from extraction.pipeline.arrays import owners

CHUNK = 4000  # Posts weighed at a time, against the clusters that have posts among them or next to them.
# A cluster's words are mixed with background: this many words of it, and this share of the cluster's own number.
BACKGROUND_WORDS, BACKGROUND_SHARE = 30.0, 0.3
# A cluster counts as this many posts in the background, so that a huge one's words do not pass for everyday ones.
BACKGROUND_POSTS = 5
UNSEEN_WORDS = 1000  # The background has this many words more, or a small corpus's own would pass for everyday ones.
UNKNOWN_TIMING = -5.0  # The log-density per hour of a cluster that has no times.
LOOSE_HOURS = 6  # On each side of a post, the time over which the posts that are in no cluster are counted.


def _background(pool: Pool, labels: np.ndarray) -> np.ndarray:
    """Each term's probability in a post of its scope that is about nothing in particular."""
    cluster_weights = np.minimum(BACKGROUND_POSTS / sizes(labels), 1)
    post_weights = np.append(cluster_weights, 1)[labels] * pool.voices
    counts = post_weights.astype(np.float32) @ pool.terms + 0.1
    return counts / (np.bincount(pool.term_scopes, counts)[pool.term_scopes] + UNSEEN_WORDS)


def _word_gains(pool: Pool, labels: np.ndarray) -> tuple[csr_array, np.ndarray]:
    """In log-odds against the background: what each term earns in each cluster, and what any term costs there."""
    gains = members(labels, pool.voices) @ pool.terms
    totals = gains.sum(axis=1)
    mixed_in = BACKGROUND_WORDS + BACKGROUND_SHARE * totals
    expected = mixed_in[owners(gains.indptr)] * _background(pool, labels)[gains.indices]
    # One post is taken off each count, or a post's own rare words would hold it where it is.
    gains.data = np.log1p(np.maximum(gains.data - 1, 0) / expected).astype(np.float32)
    gains.eliminate_zeros()
    return gains, np.log1p(totals / mixed_in)


def _loose_rates(pool: Pool, labels: np.ndarray) -> np.ndarray:
    """At each post's time, the log of how many posts an hour are in no cluster. For undated ones, of how many are."""
    hours, loose = pool.hours, labels == NONE
    loose_hours = hours[loose[: len(hours)]]
    nearby = np.searchsorted(loose_hours, hours + LOOSE_HOURS) - np.searchsorted(loose_hours, hours - LOOSE_HOURS)
    in_scope = np.bincount(pool.scopes, loose)[pool.scopes[len(hours) :]]
    return np.log(np.append((nearby + 0.5) / (2 * LOOSE_HOURS), in_scope + 1))


def _timing(hours: np.ndarray, quartiles: np.ndarray) -> np.ndarray:
    """A log-density with heavy tails (Student's t, 2 degrees of freedom), since talk lingers."""
    early, middle, late = quartiles
    spread = (late - early) / 2 + 0.1
    deviations = (hours - middle) / spread
    density = -1.5 * np.log1p(deviations**2 / 2) - np.log(8**0.5 * spread)
    return np.where(np.isnan(middle), UNKNOWN_TIMING, density)


def assign(pool: Pool, labels: np.ndarray) -> np.ndarray:
    gains, costs = _word_gains(pool, labels)
    quartiles, loose_rates = quantiles(pool.hours, labels, (0.25, 0.5, 0.75)), _loose_rates(pool, labels)
    log_sizes, lengths = np.log(sizes(labels)), np.diff(pool.terms.indptr)

    def assign_chunk(start: int) -> np.ndarray:
        nearby = np.setdiff1d(labels[max(start - CHUNK, 0) : start + 2 * CHUNK], NONE)
        earned = (pool.terms[start : start + CHUNK] @ gains[nearby].T).tocoo()
        posts, clusters = start + earned.row, nearby[earned.col]
        by_words = earned.data - lengths[posts] * costs[clusters]
        # The right minute alone does not put a post in a cluster: its words must speak for it too.
        spoken_for = by_words > 0
        posts, clusters = posts[spoken_for], clusters[spoken_for]
        scores = by_words[spoken_for] + log_sizes[clusters]
        dated = posts < len(pool.hours)
        scores[dated] += _timing(pool.hours[posts[dated]], quartiles[:, clusters[dated]])
        (likely,) = np.nonzero(scores > loose_rates[posts])
        best_last = likely[np.argsort(scores[likely], kind="stable")]
        chosen = np.full(min(CHUNK, len(labels) - start), NONE)
        chosen[posts[best_last] - start] = clusters[best_last]
        return chosen

    return np.concatenate(map_on_cores(assign_chunk, range(0, len(labels), CHUNK)))
