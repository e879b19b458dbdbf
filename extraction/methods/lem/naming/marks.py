"""The mentions that show an event's entity and place in its tweets."""

from collections import defaultdict

import numpy as np

from extraction.languages.posts import Known, Sign, Vocabulary
from extraction.methods.lem.events import Event
from extraction.methods.lem.naming.candidates import name_numbers
from extraction.methods.lem.tweets import NONE, Tweets


def marked_mentions(tweets: Tweets, events: list[Event], labels: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Which mentions are evidence of the entity, and which of the location. No two of them overlap."""
    mentions, spellings = tweets.features.mentions, tweets.vocabulary.spellings
    tweet = mentions.tweets()
    event = labels[tweet]
    entities = np.array([*(each.entity.first for each in events), NONE])
    places = np.array([*(each.location.first for each in events), NONE])
    names = np.append(name_numbers(spellings), NONE)
    stands_alone = mentions.uses & Sign.IN_LISTED.value == 0

    same_entity = (names[mentions.values] == names[entities[event]]) | _is_part(tweets, entities, event)
    is_entity = (mentions.values == entities[event]) | (same_entity & stands_alone)
    is_listed = mentions.uses & Sign.LISTED.value > 0
    is_place = (mentions.values == places[event]) | (
        _is_related(tweets.vocabulary, mentions.values, places[event]) & is_listed
    )

    # Of marks that overlap, the first and longest stays.
    marked = np.flatnonzero(is_entity | is_place)
    starts, ends = ((tweet[marked].astype(np.int64) << 32) + edge[marked] for edge in (mentions.starts, mentions.ends))
    order = np.lexsort((-ends, starts))
    reached = np.maximum.accumulate(np.append(0, ends[order]))[:-1]
    kept = np.zeros(len(tweet), bool)
    kept[marked[order]] = starts[order] >= reached
    return is_entity & kept, is_place & ~is_entity & kept


def _is_part(tweets: Tweets, entities: np.ndarray, event: np.ndarray) -> np.ndarray:
    """Which mentions are the last word of their event's entity, as a surname is."""
    phrases = tweets.vocabulary.spellings.phrases
    rows = defaultdict(lambda: NONE, {phrase: row for row, phrase in enumerate(phrases)})
    heads = [NONE if entity == NONE else rows[phrases[entity].rpartition(" ")[2]] for entity in entities.tolist()]
    return tweets.features.mentions.values == np.array(heads)[event]


def _is_related(vocabulary: Vocabulary, some: np.ndarray, others: np.ndarray) -> np.ndarray:
    """For pairs of spellings: whether they are one place, or either lies in the other."""
    spellings = vocabulary.spellings
    place_of = np.append(np.where(spellings.known & Known.PLACE.value, spellings.names, NONE), NONE)
    parents = np.append(vocabulary.places.parents, NONE)
    first, second = place_of[some], place_of[others]

    def lies_in(inner: np.ndarray, outer: np.ndarray) -> np.ndarray:
        return (inner == outer) | (parents[inner] == outer) | (parents[parents[inner]] == outer)

    return (first != NONE) & (second != NONE) & (lies_in(first, second) | lies_in(second, first))
