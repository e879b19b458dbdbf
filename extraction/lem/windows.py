"""Overlapping stretches of time, each clustered by a step of its own."""

from itertools import pairwise

# Windows hold a number of tweets, not of hours, so that a step's cost is known whatever the corpus's pace.
WINDOW_SHARDS = 2
# Tweets read past each end, so that an event that an edge cuts is still seen whole from both sides.
OVERLAP = 1_000


def windows(shards: int) -> list[range]:
    """The shards of each window, shared out evenly."""
    count = -(-shards // WINDOW_SHARDS)
    return [range(*ends) for ends in pairwise(shards * window // count for window in range(count + 1))]
