"""The extended model's last part: the windows' clusters are joined, judged, described and scored."""

import math
from collections.abc import Callable
from itertools import compress

import numpy as np

from extraction.languages.posts import Trait
from extraction.methods.lem import bursts
from extraction.methods.lem.assigning import assign
from extraction.methods.lem.dating import Calendar
from extraction.methods.lem.echoes import originals
from extraction.methods.lem.events import Event, Outcome
from extraction.methods.lem.merging import merge
from extraction.methods.lem.slots import Slots
from extraction.methods.lem.sparse import row_maxima
from extraction.methods.lem.tweets import Tweets, fold, keep_events, members, sizes

SEED_TWEETS = 3  # A cluster of this size may still grow into an event when tweets are assigned.
# The surprise that a burst needs: if no tweet says "I" or "you", and if all do.
REPORTS, REMARKS = 3.5, 8.0
# Where bursts cannot be told, an event has less than this share of such tweets, and a word that this share use.
PERSONAL = 0.7
WORDED = 0.25


def _happenings(tweets: Tweets, labels: np.ndarray, least: int) -> tuple[np.ndarray, np.ndarray]:
    """The labels with only events left, and each event's lift."""
    size, shares = sizes(labels), tweets.shares(labels, tweets.terms)
    named, worded = row_maxima(shares[:, : tweets.names]), row_maxima(shares[:, tweets.names :])
    # In a large crowd that watches one thing, few bother to name it.
    kept = (size >= least) & ((named >= 0.1) | (named >= 0.04) & (named * size >= 8))
    labels = keep_events(labels, kept)
    burst = bursts.measure(tweets, labels, shares[kept])
    personal = members(labels) @ (tweets.features.traits & Trait.PERSONAL.value != 0) / size[kept]
    sudden = burst.surprise >= REPORTS + (REMARKS - REPORTS) * personal
    happened = sudden | ~burst.testable & (personal < PERSONAL) & (worded[kept] >= WORDED)
    return keep_events(labels, happened), burst.lift[happened]


def _describe(tweets: Tweets, labels: np.ndarray) -> list[Event]:
    slots, calendar, events = Slots(tweets, labels), Calendar(tweets, labels), []
    for event, size in enumerate(sizes(labels).tolist()):
        entity, location, keywords = slots.fill(event, size)
        date, reason = calendar.date(event, size)
        events.append(Event(entity, date, location, keywords, reason))
    return events


def conclude(tweets: Tweets, labels: np.ndarray, least: int, progress: Callable[[float], None]) -> Outcome:
    labels, _ = _happenings(tweets, merge(tweets, labels), min(least, SEED_TWEETS))
    progress(0.3)
    labels, lifts = _happenings(tweets, merge(tweets, assign(tweets, labels)), least)
    progress(0.6)
    events = _describe(tweets, labels)
    targets = originals(events, sizes(labels).tolist())
    kept = targets == np.arange(len(events))
    labels, events = fold(labels, targets), list(compress(events, kept))
    for event, size, lift in zip(events, sizes(labels), lifts[kept], strict=True):
        event.parts = {"size": math.sqrt(size), "suddenness": 1 + min(math.log10(lift), 3)}
    return Outcome(events, labels)
