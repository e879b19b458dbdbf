"""The extended model's first cut: many small, pure clusters, which merging then puts together."""

from collections.abc import Callable

import numpy as np
from scipy.sparse import csr_array

from extraction.english.arrays import owners
from extraction.lem.sampler import Sampler
from extraction.lem.tweets import NONE, Tweets, count_pairs, members

CAP = 2000
ALPHA = 10.0
NAME_MASS = 0.2
WORD_MASS = 10.0
TIME_MASS = 0.1
CLOCKS = (2, 12)
POWER = 0.5
RECUR = 3
FLARE = 8
SILENCE = 10


def _field(matrix: csr_array, mass: float) -> tuple[csr_array, np.ndarray]:
    """A prior in proportion to frequency is a background distribution: common words then draw no tweets together."""
    frequencies = matrix.sum(axis=0)
    (seen,) = np.nonzero(frequencies > 0)
    weights = frequencies[seen] ** POWER
    return matrix[:, seen], mass * weights / weights.sum()


def _periods(hours: np.ndarray, tweets: int, length: int) -> csr_array:
    periods, period = np.unique(hours // length, return_inverse=True)
    return count_pairs(np.arange(len(hours)), period, (tweets, len(periods)))


def _promising(tweets: Tweets) -> np.ndarray:
    """Which tweets have a name that recurs or a word that flares up. The rest could start no event, and join one later."""
    terms = tweets.terms
    recurring = (terms.sum(axis=0) >= RECUR) & (np.arange(terms.shape[1]) < tweets.names)
    days = _periods(tweets.hours, len(tweets), 24)
    daily = (days.T @ terms).tocsr()
    totals = daily.sum(axis=0)[daily.indices]
    daily.data = (daily.data >= FLARE) & (daily.data >= totals * max(0.5, 2 / max(days.shape[1], 1)))
    rows = owners(terms.indptr[: len(tweets.hours) + 1])
    flaring = rows[daily[days.indices[rows], terms.indices[: len(rows)]]] if len(rows) else rows
    return (terms @ recurring > 0) | (np.bincount(flaring, minlength=len(tweets)) > 0)


def _split_at_silences(labels: np.ndarray, hours: np.ndarray) -> np.ndarray:
    """Like words can hold two happenings in one cluster, which single moves never part. Merging may undo the cut."""
    order = members(labels).indices
    times = np.append(hours, np.full(len(labels) - len(hours), np.nan))[order]
    starts = (np.diff(labels[order], prepend=NONE) != 0) | (np.diff(times, prepend=0) > SILENCE)
    result = np.full(len(labels), NONE)
    result[order] = np.cumsum(starts) - 1
    return result


def cluster(
    tweets: Tweets, sweeps: int, random: np.random.Generator, progress: Callable[[float], None]
) -> tuple[np.ndarray, list[float]]:
    """Each tweet's cluster, and the sampler's trace. Copies of a text are sampled as one tweet."""
    firsts, texts = tweets.copies
    named = _promising(tweets)[firsts]
    firsts = firsts[named]
    terms = tweets.terms[firsts]
    parts = [(terms[:, : tweets.names], NAME_MASS), (terms[:, tweets.names :], WORD_MASS)]
    parts += [(_periods(tweets.hours, len(tweets), length)[firsts], TIME_MASS) for length in CLOCKS]
    fields, priors = zip(*(_field(*part) for part in parts), strict=True)
    sampler = Sampler(CAP, ALPHA, sweeps, random).fit(fields, priors, progress)
    labels = np.full(len(named), NONE)
    labels[named] = sampler.labels
    return _split_at_silences(labels[texts], tweets.hours), sampler.trace
