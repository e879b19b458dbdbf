"""What the model is told of an event. Words are kept as hashes, so a fitted model quotes no document. No Django."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple
from zlib import crc32

from extraction.shapes.shape import Shape

DOCUMENTS = 30  # The most telling ones that are read of an event.
OPENING = 500  # Characters that are read of each. An article's topic shows by then.
SCORE_STEPS = 5
LINK = re.compile(r"https?://\S+")
# Two Chinese characters at a time stand in for words, so that no language needs a reader here.
WORD = re.compile(r"(?=([\u4e00-\u9fff]{2}))|([^\W\d_\u4e00-\u9fff]{2,})")
STEM_LENGTH = 6

Bag = Counter[int]  # How often each hashed feature occurs.


class Source(NamedTuple):
    category: str
    opening: str


class Features(NamedTuple):
    """Stored rankings rest on how they are made."""

    topic: Bag  # The words of its documents.
    wording: Bag  # The words in its slots.
    standing: Bag  # Its kind, and what the method made of it.


def topic_of(sources: Iterable[Source]) -> Bag:
    """In how many of the documents each word stands."""
    return Counter(word for source in sources for word in _hashed("topic", set(words_in(source.opening))))


def features_of(event: Any, shape: Shape, sources: Sequence[Source], topic: Bag) -> Features:
    """A finding or a stored event will do. `topic` is `topic_of(sources)`, which one article's events share."""
    wording = []
    for slot, field in shape.slots.items():
        value = getattr(event, field)
        for text in value if isinstance(value, list) else [value] * isinstance(value, str):
            wording += [f"{slot} {word}" for word in {text.lower(), *words_in(text)}]
    # Being above each step, and below it, lets a sum of weights follow the score either way.
    steps = [f"above {step} {event.score * SCORE_STEPS > step}" for step in range(1, SCORE_STEPS)]
    standing = [
        *steps,
        f"category {sources[0].category if sources else ''}",
        f"type {event.type}",
        f"development {event.parent is not None}",
        f"placed {bool(event.location)}",
        f"negated {event.negated} planned {event.planned}",
    ]
    return Features(topic, Counter(_hashed("wording", wording)), Counter(_hashed("standing", standing)))


def words_in(text: str) -> list[str]:
    return [pair or word[:STEM_LENGTH] for pair, word in WORD.findall(LINK.sub(" ", text).lower())]


def _hashed(bag: str, features: Iterable[str]) -> list[int]:
    start = crc32(bag.encode())
    return [crc32(feature.encode(), start) for feature in features]
