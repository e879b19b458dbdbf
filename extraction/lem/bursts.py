"""How suddenly an event's words appear, which is what tells a happening from chatter."""

from dataclasses import dataclass

import numpy as np
from scipy.special import rel_entr

from extraction.english.arrays import owners
from extraction.lem.sparse import largest, scale_columns
from extraction.lem.tweets import Tweets, sizes

TERMS = 6
DAYS = 7
SHARE = 0.25


@dataclass
class Bursts:
    surprise: np.ndarray  # For each event, how unlikely its most sudden term's timing is by chance, in nats.
    lift: np.ndarray  # How many times its usual rate that term reaches.
    testable: np.ndarray  # Whether the corpus holds enough other hours to compare with.


class Timeline:
    """Counts of any term between any two hours."""

    def __init__(self, tweets: Tweets):
        self.hours = tweets.hours
        by_term = tweets.terms[: len(self.hours)].tocsc()
        self.keys = owners(by_term.indptr).astype(np.int64) * (len(self.hours) + 1) + by_term.indices
        # The chance to be seen follows the corpus's volume, through nights and gaps in collecting, but not up its peaks.
        _, hour, volumes = np.unique(self.hours // 1, return_inverse=True, return_counts=True)
        filled = np.unique(self.hours // 1)
        level = np.minimum(volumes, np.median(volumes))
        self.edges = np.column_stack([filled, filled + 1]).ravel()
        self.exposed = np.column_stack([np.cumsum(level) - level, np.cumsum(level)]).ravel()

    def uses(self, terms: np.ndarray, start: np.ndarray, end: np.ndarray) -> np.ndarray:
        base = terms.astype(np.int64) * (len(self.hours) + 1)
        first, last = (np.searchsorted(self.keys, base + np.searchsorted(self.hours, at)) for at in (start, end))
        return last - first

    def exposure(self, start: np.ndarray, end: np.ndarray) -> np.ndarray:
        return np.interp(end, self.edges, self.exposed) - np.interp(start, self.edges, self.exposed)


def _test(inside: np.ndarray, outside: np.ndarray, near: np.ndarray, far: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Surprise and lift of uses inside a period against those outside, given the exposure of each."""
    expected, total = near / (near + far), inside + outside
    surprise = rel_entr(inside, total * expected) + rel_entr(outside, total * (1 - expected) + 1e-9)
    return np.where(inside > total * expected, surprise, 0), inside / near * (far + near / 2) / (outside + 0.5)


def measure(tweets: Tweets, labels: np.ndarray) -> Bursts:
    start, end = tweets.quantiles(labels, (0.15, 0.02, 0.75, 0.95)).reshape(2, 2, -1)
    count = start.shape[1]
    result = Bursts(np.zeros(count), np.ones(count), np.zeros(count, bool))
    if not len(tweets.hours):
        return result
    shares = tweets.shares(labels, tweets.terms)
    shares.data[shares.data < SHARE] = 0
    shares.eliminate_zeros()
    top = largest(scale_columns(shares, tweets.salience), TERMS).tocoo()
    dated = ~np.isnan(start[0, top.row])
    events, terms = top.row[dated], top.col[dated]
    own = np.tile((top.data / tweets.salience[top.col] * sizes(labels)[top.row])[dated], 2)
    start, end = start[:, events].ravel() - 0.25, end[:, events].ravel() + 0.25
    events, terms = np.tile(events, 2), np.tile(terms, 2)
    timeline = Timeline(tweets)
    inside, near = timeline.uses(terms, start, end), timeline.exposure(start, end)
    days = np.ceil((end - start) / 24) * 24
    around = start - DAYS * days, end + DAYS * days
    far = timeline.exposure(*around) - near
    outside, inside = timeline.uses(terms, *around) - inside, np.minimum(inside, own)
    surprise, lift = _test(inside, outside, near, far)
    shifts = np.outer(np.r_[-DAYS:0, 1 : DAYS + 1], days)
    same_hours = start + shifts, end + shifts
    daily_far = timeline.exposure(*same_hours).sum(axis=0)
    _, daily = _test(inside, timeline.uses(terms, *same_hours).sum(axis=0), near, daily_far)
    lift = np.where(daily_far > near / 2, np.minimum(lift, daily), lift)
    surprise = np.where(lift > 4, surprise / np.maximum((end - start) / 48, 1), 0)
    order = np.argsort(surprise, kind="stable")
    result.surprise[events[order]], result.lift[events[order]] = surprise[order], lift[order]
    result.testable[events[(daily_far > near / 2) & (far > 2 * near) | (end - start > 72)]] = True
    return result
