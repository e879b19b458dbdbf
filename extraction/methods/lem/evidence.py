"""Where each tweet fills its event's slots, and which reported it first."""

import numpy as np

from extraction.languages.posts import Field, Use
from extraction.methods.lem.events import Choice, Event
from extraction.methods.lem.naming.marks import marked_mentions
from extraction.methods.lem.tweets import NONE, Tweets, members, quantiles, used
from extraction.pipeline.arrays import owners
from extraction.pipeline.findings import Slot

SlotItems = dict[Slot, tuple[Field, np.ndarray]]
AHEAD = 3  # A stray comes before the first quartile by an hour and this many times the way from there to the median.
STRAYS = 200  # Even of the tweets that pass for reports, the earliest one in this many is taken for a stray.


def _matches(field: Field, labels: np.ndarray, choices: list[Choice]) -> np.ndarray:
    """Which of a field's items are what their tweet's event has in that slot. A slot has two values at most."""
    never = np.iinfo(np.int32).min
    table = np.array([[*choice.chosen, never, never][:2] for choice in [*choices, Choice()]], np.int32)
    first, second = table[labels[field.tweets()]].T
    return (first == field.values) | (second == field.values)


def slot_items(tweets: Tweets, events: list[Event], labels: np.ndarray) -> SlotItems:
    """For each slot, its field and which of that field's items are evidence."""
    features = tweets.features
    on_day = _matches(features.dates, labels, [event.date for event in events]) & ~used(features.dates, Use.POSTED)
    as_entity, as_place = marked_mentions(tweets, events, labels)
    return {
        Slot.ENTITY: (features.mentions, as_entity),
        Slot.DATE: (features.dates, on_day),
        Slot.LOCATION: (features.mentions, as_place),
        Slot.KEYWORD: (features.keywords, _matches(features.keywords, labels, [event.keywords for event in events])),
    }


def spans(tweets: Tweets, labels: np.ndarray, items: SlotItems) -> tuple[np.ndarray, np.ndarray]:
    """How many spans each tweet has, and rows of slot, start and end: a tweet's statement, then its slots in order."""
    (held,) = np.nonzero(labels != NONE)
    tables = [np.column_stack([held, np.full(len(held), Slot.SENTENCE), tweets.features.statements[held]])]
    for slot, (field, at) in items.items():
        tables.append(np.column_stack([field.tweets()[at], np.full(at.sum(), slot), field.starts[at], field.ends[at]]))
    table = np.concatenate(tables, dtype=np.int32)
    tweet, slot, start, _ = table.T
    place_in_tweet = np.where(slot == Slot.SENTENCE, 0, start + 1)
    order = np.argsort((tweet.astype(np.int64) << 32) + place_in_tweet, kind="stable")
    return np.bincount(tweet, minlength=len(tweets)), table[order, 1:]


def first_reports(tweets: Tweets, labels: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """For each event, its earliest tweet that is no stray: one that is as telling as most, and not far ahead of all."""
    held = members(labels)
    rows, events, starts = held.indices, owners(held.indptr), held.indptr[:-1]
    early, middle = quantiles(tweets.hours, labels, [0.25, 0.5])
    fence = early - AHEAD * (middle - early) - 1
    hours = np.append(tweets.hours, np.full(len(tweets) - len(tweets.hours), np.inf))
    is_ahead = hours[rows] < fence[events]
    own_weights = np.where(is_ahead, 0, weights[rows])
    mean_weights = np.add.reduceat(own_weights, starts) / np.add.reduceat(~is_ahead, starts)
    (sure,) = np.nonzero((own_weights >= 0.999 * mean_weights[events]) & ~is_ahead)
    firsts = np.searchsorted(sure, held.indptr)
    return rows[sure[firsts[:-1] + np.diff(firsts) // STRAYS]]
