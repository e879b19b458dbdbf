"""How suddenly a cluster's words appear, which is one thing that tells a happening from chatter."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.special import rel_entr

from extraction.methods.lem.grouping.pool import Pool
from extraction.pipeline.arrays import owners

DAYS = 7  # The days on each side that a period is compared with; for a period of several days, that many times as many.
LONGEST = 30  # Days. A longer period is compared as if it were this long.


class Timeline:
    """Counts of posts, and of any term's uses, between any two hours."""

    def __init__(self, pool: Pool):
        self.hours = pool.hours
        by_term = pool.terms[: len(self.hours)].tocsc()
        # One sorted key for each use, made of its term and its post, so that a count is two searches.
        self.stride = len(self.hours) + 1
        self.keys = owners(by_term.indptr).astype(np.int64) * self.stride + by_term.indices

    def uses(self, terms: np.ndarray, first_posts: np.ndarray, end_posts: np.ndarray) -> np.ndarray:
        base = terms.astype(np.int64) * self.stride
        return np.searchsorted(self.keys, base + end_posts) - np.searchsorted(self.keys, base + first_posts)


@dataclass
class Period:
    """Stretches of time, as arrays of their first and last hours."""

    timeline: Timeline
    start: np.ndarray
    end: np.ndarray

    @cached_property
    def bounds(self) -> np.ndarray:
        """Its first post, and the one after its last."""
        return np.searchsorted(self.timeline.hours, [self.start, self.end])

    @property
    def posts(self) -> np.ndarray:
        first, end = self.bounds
        return end - first

    @property
    def covered_hours(self) -> np.ndarray:
        """From its first post to its last. It must have one."""
        first, end = self.bounds
        return self.timeline.hours[end - 1] - self.timeline.hours[first]

    def uses(self, terms: np.ndarray, periods: np.ndarray) -> np.ndarray:
        """How often each term is used in the period beside it."""
        first, end = self.bounds[..., periods]
        return self.timeline.uses(terms, first, end)

    @cached_property
    def _whole_days(self) -> np.ndarray:
        """Its length in hours, rounded up to days."""
        return 24 * np.minimum(np.ceil((self.end - self.start) / 24), LONGEST)

    def with_the_days_around(self) -> "Period":
        return Period(self.timeline, self.start - DAYS * self._whole_days, self.end + DAYS * self._whole_days)

    def on_other_days(self) -> "Period":
        """The same hours of the days around: a row for each such day."""
        shifts = np.outer([*range(-DAYS, 0), *range(1, DAYS + 1)], self._whole_days)
        return Period(self.timeline, self.start + shifts, self.end + shifts)


def lift(uses: np.ndarray, exposure: np.ndarray, other_uses: np.ndarray, other_exposure: np.ndarray) -> np.ndarray:
    """The log of how many times its rate elsewhere a term reaches. With nothing to compare, it is 0."""
    rate = (uses + 1) / exposure
    other_rate = (other_uses + 1) / (other_exposure + 1 / rate)
    return np.log(rate / other_rate)


def surprise(uses: np.ndarray, all_uses: np.ndarray, expected_share: np.ndarray) -> np.ndarray:
    """How unlikely by chance it is that a period has so many of a term's uses, in nats. A fall counts as none."""
    expected = all_uses * expected_share
    divergence = rel_entr(uses, expected) + rel_entr(all_uses - uses, all_uses - expected + 1e-9)
    return np.where(uses > expected, np.maximum(divergence, 0), 0)
