"""The extended model's last part: the windows' clusters are joined, judged, described and scored."""

import math
from collections import defaultdict
from collections.abc import Callable

import numpy as np

from extraction.english.features import Trait
from extraction.lem import bursts
from extraction.lem.assigning import assign
from extraction.lem.dating import Calendar
from extraction.lem.events import Event, Outcome
from extraction.lem.merging import merge
from extraction.lem.slots import Slots
from extraction.lem.sparse import row_maxima
from extraction.lem.tweets import NONE, Tweets, keep_events, members, sizes

SEED_TWEETS = 3  # A cluster of this size may still grow into an event when tweets are assigned.
# The surprise that a burst needs: if no tweet says "I" or "you", and if all do.
REPORTS, REMARKS = 3.5, 8.0
# Where bursts cannot be told, an event has less than this share of such tweets, and a word that this share use.
PERSONAL = 0.7
WORDED = 0.25


def _happenings(tweets: Tweets, labels: np.ndarray, least: int) -> tuple[np.ndarray, np.ndarray]:
    """Which clusters are events, and each cluster's lift."""
    size, burst = sizes(labels), bursts.measure(tweets, labels)
    shares = tweets.shares(labels, tweets.terms)
    named, worded = row_maxima(shares[:, : tweets.names]), row_maxima(shares[:, tweets.names :])
    has_name = (named >= 0.1) | (named >= 0.04) & (named * size >= 8)
    personal = members(labels) @ (tweets.features.traits & Trait.PERSONAL.value != 0) / size
    sudden = burst.surprise >= REPORTS + (REMARKS - REPORTS) * personal
    newslike = (personal < PERSONAL) & (worded >= WORDED)
    return (size >= least) & has_name & (sudden | ~burst.testable & newslike), burst.lift


def _describe(tweets: Tweets, labels: np.ndarray, lifts: np.ndarray) -> list[Event]:
    slots, calendar, events = Slots(tweets, labels), Calendar(tweets, labels), []
    for event, (size, lift) in enumerate(zip(sizes(labels).tolist(), lifts.tolist(), strict=True)):
        entity, location, keywords = slots.fill(event, size)
        date, reason = calendar.date(event, size)
        parts = {"size": math.sqrt(size), "suddenness": 1 + min(math.log10(lift), 3)}
        events.append(Event(entity, date, location, keywords, reason, math.prod(parts.values()), parts))
    return events


def _originals(events: list[Event]) -> np.ndarray:
    """For each event, the best one that says the same: the same day and keywords, a name in common and no clash."""

    def agree(one: Event, other: Event) -> bool:
        pairs = (one.entity.first, other.entity.first), (one.location.first, other.location.first)
        both = [mine == theirs for mine, theirs in pairs if NONE not in (mine, theirs)]
        return any(both) and all(both)

    originals, told = np.arange(len(events)), defaultdict[tuple[int, ...], list[int]](list)
    for number, event in sorted(enumerate(events), key=lambda pair: -pair[1].score):
        alike = told[event.date.first, *sorted(event.keywords.chosen)]
        originals[number] = next((other for other in alike if agree(event, events[other])), number)
        if originals[number] == number:
            alike.append(number)
    return originals


def conclude(tweets: Tweets, labels: np.ndarray, least: int, progress: Callable[[float], None]) -> Outcome:
    labels = merge(tweets, labels)
    progress(0.3)
    kept, _ = _happenings(tweets, labels, min(least, SEED_TWEETS))
    labels = merge(tweets, assign(tweets, keep_events(labels, kept)))
    progress(0.6)
    kept, lifts = _happenings(tweets, labels, least)
    labels, lifts = keep_events(labels, kept), lifts[kept]
    events = _describe(tweets, labels, lifts)
    originals = _originals(events)
    kept = originals == np.arange(len(events))
    if not kept.all():
        labels = keep_events(np.append(originals, NONE)[labels], kept)
        events = _describe(tweets, labels, lifts[kept])
    return Outcome(events, labels)
