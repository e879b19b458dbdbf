"""The extended model's last part: the windows' clusters are joined, judged, described and scored."""

import math

import numpy as np

from extraction.english.features import Trait
from extraction.lem import bursts
from extraction.lem.assigning import assign
from extraction.lem.dating import Calendar
from extraction.lem.events import Event, Outcome
from extraction.lem.merging import merge
from extraction.lem.slots import Slots
from extraction.lem.tweets import Tweets, keep_events, members, sizes

SURPRISE = 6.5
NAMED = 0.1
PERSONAL = 0.7
ROUNDS = 2


def _happenings(tweets: Tweets, labels: np.ndarray, least: int) -> tuple[np.ndarray, bursts.Bursts]:
    size, burst = sizes(labels), bursts.measure(tweets, labels)
    named = tweets.shares(labels, tweets.terms[:, : tweets.names])
    has_name = named.max(axis=1).toarray() >= NAMED if named.nnz else np.zeros(len(size), bool)
    personal = members(labels) @ (tweets.features.traits & Trait.PERSONAL.value != 0) / np.maximum(size, 1)
    sudden = burst.surprise >= SURPRISE
    return (size >= least) & has_name & (sudden | ~burst.testable & (personal < PERSONAL)), burst


def conclude(tweets: Tweets, labels: np.ndarray, least: int) -> Outcome:
    for _ in range(ROUNDS):
        labels = merge(tweets, labels)
        labels = assign(tweets, keep_events(labels, _happenings(tweets, labels, min(least, 3))[0]))
    labels = merge(tweets, labels)
    kept, burst = _happenings(tweets, labels, least)
    labels = keep_events(labels, kept)
    slots, calendar, events = Slots(tweets, labels), Calendar(tweets, labels), []
    for event, (size, lift) in enumerate(zip(sizes(labels).tolist(), burst.lift[kept].tolist(), strict=True)):
        entity, location = slots.entity(event), slots.location(event)
        if not location.chosen and not entity.chosen:
            entity.chosen = [name for name, _ in entity.candidates[:1]]
        date, reason = calendar.date(event, size)
        parts = {"size": math.log2(1 + size), "suddenness": math.log10(10 + lift)}
        keywords = slots.what(event, entity, location)
        events.append(Event(entity, date, location, keywords, reason, math.prod(parts.values()), parts))
    return Outcome(events, labels)
