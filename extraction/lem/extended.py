"""The extended model's last part: the windows' clusters are joined, judged, described and scored."""

import math
from collections.abc import Callable

import numpy as np

from extraction.english.features import Trait
from extraction.lem import bursts
from extraction.lem.assigning import assign
from extraction.lem.dating import Calendar
from extraction.lem.events import Event, Outcome
from extraction.lem.merging import merge
from extraction.lem.slots import Slots
from extraction.lem.tweets import Tweets, keep_events, members, sizes

SEED_TWEETS = 3  # A cluster of this size may still grow into an event when tweets are assigned.
# The surprise that a burst needs: if no tweet says "I" or "you", and if all do.
REPORTS, REMARKS = 3.5, 8.0
PERSONAL = 0.7  # Where bursts cannot be told, a cluster with a greater share of such tweets is chatter.


def _happenings(tweets: Tweets, labels: np.ndarray, least: int) -> tuple[np.ndarray, np.ndarray]:
    """Which clusters are events, and each cluster's lift."""
    size, burst = sizes(labels), bursts.measure(tweets, labels)
    named = np.zeros(len(size))
    names = tweets.shares(labels, tweets.terms[:, : tweets.names]).tocoo()
    np.maximum.at(named, names.row, names.data)
    has_name = (named >= 0.1) | (named >= 0.04) & (named * size >= 8)
    personal = members(labels) @ (tweets.features.traits & Trait.PERSONAL.value != 0) / size
    sudden = burst.surprise >= REPORTS + (REMARKS - REPORTS) * personal
    return (size >= least) & has_name & (sudden | ~burst.testable & (personal < PERSONAL)), burst.lift


def conclude(tweets: Tweets, labels: np.ndarray, least: int, progress: Callable[[float], None]) -> Outcome:
    labels = merge(tweets, labels)
    progress(0.3)
    kept, _ = _happenings(tweets, labels, min(least, SEED_TWEETS))
    labels = merge(tweets, assign(tweets, keep_events(labels, kept)))
    progress(0.6)
    kept, lifts = _happenings(tweets, labels, least)
    labels = keep_events(labels, kept)
    slots, calendar, events = Slots(tweets, labels), Calendar(tweets, labels), []
    for event, (size, lift) in enumerate(zip(sizes(labels).tolist(), lifts[kept].tolist(), strict=True)):
        entity, location, keywords = slots.fill(event, size)
        date, reason = calendar.date(event, size)
        parts = {"size": math.sqrt(size), "suddenness": 1 + min(math.log10(lift), 3)}
        events.append(Event(entity, date, location, keywords, reason, math.prod(parts.values()), parts))
    return Outcome(events, labels)
