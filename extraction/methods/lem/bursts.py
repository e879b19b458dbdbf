"""How suddenly an event's words appear, which is what tells a happening from chatter."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array
from scipy.special import rel_entr

from extraction.methods.lem.sparse import largest, scale_columns
from extraction.methods.lem.tweets import Tweets, sizes
from extraction.pipeline.arrays import owners

TERMS = 6  # An event's terms that are tested,
SHARE = 0.25  # each of which this share of its tweets must have.
STARTS, ENDS = (0.15, 0.02), (0.75, 0.95)  # Two periods are tried, as quantiles of its times: its core, and nearly all.
DAYS = 7  # The days on each side that a period is compared with; for a period of several days, that many times as many.
LIFT = 3  # A term that rises less than this has no burst, however sure the rise.
TOPIC = 0.2  # A term in this share of all tweets is what they were collected on. It need rise less, if surely.
TOPIC_LIFT, TOPIC_SURPRISE = 1.5, 15
SLOW = 72  # Hours. What is spread over more is no sudden happening, unless its burst says so.


@dataclass
class Bursts:
    surprise: np.ndarray  # For each event, how unlikely its most sudden term's timing is by chance, in nats.
    lift: np.ndarray  # How many times its usual rate that term reaches.
    testable: np.ndarray  # Whether the corpus has enough other hours for the lack of a burst to mean anything.


class Timeline:
    """Counts of any term between any two hours."""

    def __init__(self, tweets: Tweets):
        self.hours = tweets.hours
        by_term = tweets.terms[: len(self.hours)].tocsc()
        self.keys = owners(by_term.indptr).astype(np.int64) * (len(self.hours) + 1) + by_term.indices
        filled, volumes = np.unique(self.hours // 1, return_counts=True)
        levels = np.minimum(volumes, np.median(volumes))
        self.edges = np.column_stack([filled, filled + 1]).ravel()
        self.exposed = np.column_stack([np.cumsum(levels) - levels, np.cumsum(levels)]).ravel()

    def uses(self, terms: np.ndarray, start: np.ndarray, end: np.ndarray) -> np.ndarray:
        base = terms.astype(np.int64) * (len(self.hours) + 1)
        first, last = (np.searchsorted(self.keys, base + np.searchsorted(self.hours, at)) for at in (start, end))
        return last - first

    def exposure(self, start: np.ndarray, end: np.ndarray, by_clock: np.ndarray) -> np.ndarray:
        """The chance to be seen. It falls with the corpus's volume at night and in gaps, but ignores its peaks."""
        by_volume = np.interp(end, self.edges, self.exposed) - np.interp(start, self.edges, self.exposed)
        return np.where(by_clock, np.diff(np.clip([start, end], self.edges[0], self.edges[-1]), axis=0)[0], by_volume)

    def test(self, terms: np.ndarray, start: np.ndarray, end: np.ndarray, own: np.ndarray) -> Bursts:
        """Each term's period against the days around it, and against the same hours of those days."""
        days = np.ceil((end - start) / 24) * 24
        around, shifts = (start - DAYS * days, end + DAYS * days), np.outer(np.r_[-DAYS:0, 1 : DAYS + 1], days)
        inside, total = self.uses(terms, start, end), self.uses(terms, *around)
        # In tweets collected on one story, the volume is the story, and no yardstick for it.
        topic = total > TOPIC * np.diff(np.searchsorted(self.hours, around), axis=0)[0]
        near, same_hours = self.exposure(start, end, topic), (start + shifts, end + shifts)
        outside, far = total - inside, np.maximum(self.exposure(*around, topic) - near, 0)
        daily, daily_far = self.uses(terms, *same_hours), self.exposure(*same_hours, topic)

        def lift_over(uses: np.ndarray, exposure: np.ndarray) -> np.ndarray:
            return inside / near * (exposure + near / 2) / (uses + 0.5)

        lift, other_days = lift_over(outside, far), daily_far.sum(axis=0) > near / 2
        lift = np.where(other_days, np.minimum(lift, lift_over(daily.sum(axis=0), daily_far.sum(axis=0))), lift)
        expected = total * near / (near + far)
        surprise = rel_entr(inside, expected) + rel_entr(outside, total - expected + 1e-9)
        # A word that flares up for another event's sake says little of this one, and so does a slow swell.
        surprise *= np.minimum(own / np.maximum(inside, 1), 1) / np.maximum((end - start) / 48, 1)
        risen = (lift > LIFT) | topic & (lift > TOPIC_LIFT) & (surprise > TOPIC_SURPRISE)
        return Bursts(np.where(risen, surprise, 0), lift, other_days & (far > 2 * near) | (end - start > SLOW))


def measure(tweets: Tweets, labels: np.ndarray, shares: csr_array) -> Bursts:
    """`shares` are the events' shares of each term."""
    size = sizes(labels)
    result = Bursts(np.zeros(len(size)), np.ones(len(size)), np.zeros(len(size), bool))
    if not len(tweets.hours) or not len(size):
        return result
    starts, ends = tweets.quantiles(labels, STARTS) - 0.25, tweets.quantiles(labels, ENDS) + 0.25
    top = largest(scale_columns(shares.multiply(shares >= SHARE), tweets.salience), TERMS).tocoo()
    by_term = np.argsort(top.col, kind="stable")  # Searches in order stay in the processor's cache.
    dated = by_term[~np.isnan(starts[0, top.row[by_term]])].repeat(len(STARTS))
    events, terms, period = top.row[dated], top.col[dated], np.arange(len(dated)) % len(STARTS)
    own = top.data[dated] / tweets.salience[terms] * size[events]
    tests = Timeline(tweets).test(terms, starts[period, events], ends[period, events], own)
    np.maximum.at(result.surprise, events, tests.surprise)
    np.maximum.at(result.lift, events, np.where(tests.surprise == result.surprise[events], tests.lift, 1))
    result.testable[events[tests.testable]] = True
    return result
