"""The part of grouping that is done a window at a time, on any number of workers."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from msgspec import Struct

from extraction.methods.lem.grouping.happenings import SEED_POSTS
from extraction.methods.lem.grouping.judges import Judges
from extraction.methods.lem.grouping.merging import merge
from extraction.methods.lem.grouping.pool import Pool
from extraction.methods.lem.tweets import NONE, keep_events, sizes

FEW_POSTS = 1_000  # Among more, a post that the sampler leaves alone is not worth comparing. It may be assigned later.


@dataclass
class Window:
    """A shard and the tweets on each side. It is a number of tweets, so its cost is known whatever their pace."""

    pool: Pool
    own: slice  # The shard's posts.
    fragments: np.ndarray
    trace: list[float]


class Grouped(Struct):
    fragments: np.ndarray  # For each tweet, the cluster that the sampler gave it,
    clusters: np.ndarray  # and the one that this was merged into.
    trace: list[float]  # The sampler's log-likelihood after each sweep.


def group_window(window: Window, least: int, judges: Judges) -> Grouped:
    """What stays too small to grow into an event is dropped."""
    smallest = 1 if len(window.pool) <= FEW_POSTS else 2
    fragments = keep_events(window.fragments, sizes(window.fragments) >= smallest)
    merged = merge(window.pool, fragments, judges.same_event)
    clusters = keep_events(merged.labels, merged.sizes >= min(least, SEED_POSTS))
    return Grouped(window.fragments[window.own], clusters[window.own], window.trace)


def _as_one_numbering(parts: Sequence[np.ndarray]) -> np.ndarray:
    renumbered, taken = [], 0
    for labels in parts:
        renumbered.append(np.where(labels == NONE, NONE, labels + taken))
        taken += int(labels.max(initial=NONE)) + 1
    return np.concatenate(renumbered)


def joined(windows: Sequence[Grouped]) -> Grouped:
    """Their traces are summed, each being held at its last value."""
    traces = [window.trace for window in windows if window.trace]
    sweeps = range(max(map(len, traces), default=0))
    return Grouped(
        fragments=_as_one_numbering([window.fragments for window in windows]),
        clusters=_as_one_numbering([window.clusters for window in windows]),
        trace=[round(sum(trace[min(sweep, len(trace) - 1)] for trace in traces), 1) for sweep in sweeps],
    )
