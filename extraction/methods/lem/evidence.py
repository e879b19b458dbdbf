"""Where each tweet fills its event's slots, and how well it tells what happened."""

import numpy as np

from extraction.languages.posts import Field, Trait, Use
from extraction.methods.lem.events import Choice, Event
from extraction.methods.lem.naming.marks import marked_mentions
from extraction.methods.lem.tweets import NONE, Tweets, used
from extraction.pipeline.findings import Slot


def _matches(field: Field, labels: np.ndarray, choices: list[Choice]) -> np.ndarray:
    """Which of a field's items are what their tweet's event has in that slot. A slot has two values at most."""
    never = np.iinfo(np.int32).min
    table = np.array([[*choice.chosen, never, never][:2] for choice in [*choices, Choice()]], np.int32)
    first, second = table[labels[field.tweets()]].T
    return (first == field.values) | (second == field.values)


def slot_items(tweets: Tweets, events: list[Event], labels: np.ndarray) -> dict[Slot, tuple[Field, np.ndarray]]:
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


def spans(tweets: Tweets, items: dict[Slot, tuple[Field, np.ndarray]]) -> tuple[np.ndarray, np.ndarray]:
    """How many spans each tweet has, and rows of slot, start and end in the order of the tweets and of their text."""
    table = np.concatenate(
        [
            np.column_stack([field.tweets()[at], np.full(at.sum(), slot, np.int32), field.starts[at], field.ends[at]])
            for slot, (field, at) in items.items()
        ]
    )
    table = table[np.lexsort((table[:, 2], table[:, 0]))]
    return np.bincount(table[:, 0], minlength=len(tweets)), table[:, 1:]


def weights(tweets: Tweets, labels: np.ndarray, items: dict[Slot, tuple[Field, np.ndarray]]) -> np.ndarray:
    """Higher for a tweet that has the slots and the event's other words in prose, and is a report, not a remark."""
    typical, words = tweets.shares(labels, tweets.prose).sorted_indices(), tweets.prose.tocoo()
    rows, columns = (axis[labels[words.row] != NONE] for axis in words.coords)
    told = np.zeros(len(tweets))
    if len(rows):
        told += np.bincount(rows, np.sqrt(typical[labels[rows], columns]), len(tweets))
    for slot, (field, at) in items.items():
        plain = np.bincount(field.tweets()[at & ~used(field, Use.HASHTAG | Use.HANDLE)], minlength=len(tweets))
        told += np.minimum(plain, 2 if slot == Slot.KEYWORD else 1) * (0.2 if slot == Slot.DATE else 0.7)
    for trait, factor in ((Trait.RETWEET, 0.85), (Trait.REPLY, 0.7), (Trait.PERSONAL, 0.7)):
        told[tweets.features.traits & trait.value != 0] *= factor
    return np.round(told / (np.diff(tweets.features.keywords.offsets) + 5) ** 0.35, 3)
