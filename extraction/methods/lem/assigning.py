"""Every tweet goes to the event that explains its words and its time best, or to none if the background does."""

import numpy as np
from scipy.sparse import csr_array

from extraction.methods.lem.tweets import NONE, Tweets, members, sizes
from extraction.pipeline.arrays import owners

CHUNK = 4000  # Tweets weighed at a time, against the events that have tweets among them or next to them.
# An event's words are mixed with background: this many words of it, and this share of the event's own number.
BACKGROUND_WORDS, BACKGROUND_SHARE = 30.0, 0.3
UNKNOWN_TIMING = -5.0  # The log-density per hour of an event that has no times.


def _word_gains(tweets: Tweets, labels: np.ndarray) -> tuple[csr_array, np.ndarray]:
    """In log-odds against the background: what each term earns in each event, and what any term costs there."""
    # Each event counts as five tweets in the background, so that a huge one's words do not pass for everyday ones.
    weights = np.append(np.minimum(5 / sizes(labels), 1), 1)[labels] * tweets.voices
    background = weights.astype(np.float32) @ tweets.terms + 0.1
    gains = members(labels, tweets.voices) @ tweets.terms
    totals = gains.sum(axis=1)
    mixed = BACKGROUND_WORDS + BACKGROUND_SHARE * totals
    expected = mixed[owners(gains.indptr)] * background[gains.indices] / background.sum()
    # One tweet is taken off each count, or a tweet's own rare words would hold it where it is.
    gains.data = np.log1p(np.maximum(gains.data - 1, 0) / expected)
    gains.eliminate_zeros()
    return gains, np.log1p(totals / mixed)


def _loose_rates(tweets: Tweets, labels: np.ndarray) -> np.ndarray:
    """At each tweet's time, the log of how many tweets an hour are in no event. For undated ones, of how many are."""
    hours, loose = tweets.hours, labels == NONE
    quiet = hours[loose[: len(hours)]]
    rates = (np.searchsorted(quiet, hours + 6) - np.searchsorted(quiet, hours - 6) + 0.5) / 12
    return np.log(np.append(rates, np.full(len(tweets) - len(hours), loose.sum() + 1)))


def _timing(hours: np.ndarray, quartiles: np.ndarray) -> np.ndarray:
    """Tweets by events: a log-density with heavy tails (Student's t, 2 degrees of freedom), since talk lingers."""
    early, middle, late = quartiles
    spread = (late - early) / 2 + 0.1
    density = -1.5 * np.log1p(((hours[:, None] - middle) / spread) ** 2 / 2) - np.log(8**0.5 * spread)
    return np.where(np.isnan(middle), UNKNOWN_TIMING, density)


def assign(tweets: Tweets, labels: np.ndarray) -> np.ndarray:
    gains, costs = _word_gains(tweets, labels)
    quartiles, loose_rates = tweets.quantiles(labels, (0.25, 0.5, 0.75)), _loose_rates(tweets, labels)
    log_sizes, result = np.log(sizes(labels)), np.full(len(labels), NONE)
    for start in range(0, len(labels), CHUNK):
        chunk = slice(start, start + CHUNK)
        events = np.setdiff1d(labels[max(start - CHUNK, 0) : start + 2 * CHUNK], NONE)
        if not len(events):
            continue
        terms, hours = tweets.terms[chunk], tweets.hours[chunk]
        words = (terms @ gains[events].T).toarray() - np.outer(np.diff(terms.indptr), costs[events])
        # The right minute alone does not put a tweet in an event: its words must speak for it too.
        scores = np.where(words > 0, words + log_sizes[events], -np.inf)
        scores[: len(hours)] += _timing(hours, quartiles[:, events])
        result[chunk] = np.where(scores.max(axis=1) > loose_rates[chunk], events[scores.argmax(axis=1)], NONE)
    return result
