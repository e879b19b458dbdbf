"""Every tweet goes to the event that explains its words and its time best, or to none if the background does."""

import numpy as np
from scipy.sparse import csr_array

from extraction.lem.tweets import NONE, Tweets, members

CHUNK = 4000
SMOOTH = 30.0
MIX = 0.3
TAIL = 2.0
BIAS = 0.0
FLOOR = 0.05


def _background(tweets: Tweets, labels: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each term's probability in tweets of no event, and the log of how many of those come in an hour at each tweet."""
    loose = labels == NONE
    # Each event counts as a few tweets, so that a huge one's words do not pass for everyday ones.
    weights = np.where(loose, 1, np.minimum(1, 5 / np.append(np.bincount(labels[~loose]), 1)[labels])) * tweets.voices
    frequencies = weights.astype(np.float32) @ tweets.terms + 0.1
    hours, quiet = tweets.hours, tweets.hours[loose[: len(tweets.hours)]]
    rates = (np.searchsorted(quiet, hours + 6) - np.searchsorted(quiet, hours - 6)) / 12 + FLOOR
    undated = np.full(len(tweets) - len(hours), loose.sum() + 1)
    return frequencies / frequencies.sum(), np.log(np.append(rates, undated))


def assign(tweets: Tweets, labels: np.ndarray) -> np.ndarray:
    if labels.max(initial=NONE) == NONE:
        return labels
    background, loose_rates = _background(tweets, labels)
    weights = members(labels, tweets.voices)
    counts = weights @ tweets.terms
    totals = counts.sum(axis=1)
    prior = SMOOTH + MIX * totals
    per_event = np.repeat(prior, np.diff(counts.indptr))
    # One tweet's worth is taken off each count, or a tweet's own rare words would hold it where it is.
    gains = np.log1p(np.maximum(counts.data - 1, 0) / (per_event * background[counts.indices])).astype(np.float32)
    counts = csr_array((gains, counts.indices, counts.indptr), shape=counts.shape)
    counts.eliminate_zeros()
    cost = np.log(prior / (prior + totals)).astype(np.float32)
    early, middle, late = tweets.quantiles(labels, (0.25, 0.5, 0.75))
    spread = (late - early) / 2 + 0.1
    mass = np.log(np.diff(weights.indptr))
    result = np.full(len(labels), NONE)
    for start in range(0, len(labels), CHUNK):
        part = slice(start, start + CHUNK)
        events = np.setdiff1d(labels[max(start - CHUNK, 0) : start + 2 * CHUNK], NONE)
        if not len(events):
            continue
        terms = tweets.terms[part]
        words = (terms @ counts[events].T).toarray()
        scores = words + np.outer(np.diff(terms.indptr), cost[events]) + mass[events]
        hours = tweets.hours[part]
        away = (hours[:, None] - middle[events]) / spread[events]
        timing = -(TAIL + 1) / 2 * np.log1p(away**2 / TAIL) - np.log(2.8 * spread[events])
        scores[: len(hours)] += np.nan_to_num(timing, nan=-5)
        scores[words == 0] = -np.inf
        result[part] = np.where(scores.max(axis=1) > loose_rates[part] + BIAS, events[scores.argmax(axis=1)], NONE)
    return result
