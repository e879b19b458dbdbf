"""The tagger of parts of speech and names. `training.english.tagger` fits it."""

from enum import IntEnum
from functools import cache

import numpy as np
from msgspec import Struct

from extraction.languages.english.tagging.network import Network
from extraction.languages.english.words.tokens import Hashtag, Shape, Tokens
from extraction.languages.english.words.wordlist import DATA
from extraction.pipeline.arrays import shifted

FILE = DATA / "tagger.npz"
LEAST_CHANCE = 0.55  # From which a token is in a name. Best on the held-out parts of the sets that were fitted on.


class Part(IntEnum):
    NOUN = 0
    PROPER = 1
    VERB = 2
    ADJECTIVE = 3
    ADVERB = 4
    PRONOUN = 5
    DETERMINER = 6
    PREPOSITION = 7
    OTHER = 8


class Kind(IntEnum):
    PERSON = 0
    ORGANISATION = 1
    PLACE = 2
    OTHER = 3


class Span(IntEnum):
    OUTSIDE = 0
    BEGIN = 1
    INSIDE = 2


NAME_LABELS = ["O", *(f"{span}-{kind.name}" for span in "BI" for kind in Kind)]
LABELS = [*(part.name for part in Part), *NAME_LABELS]


class Tags(Struct):
    part: np.ndarray
    span: np.ndarray
    kind: np.ndarray  # The likeliest kind, if the token is in a name.
    chance: np.ndarray  # As a percentage: the mean of its chances as a name and as a proper noun.


@cache
def network() -> Network:
    return Network(FILE)


def tag(tokens: Tokens) -> Tags:
    scores = network().scores(tokens)
    parts, names = _softmax(scores[: len(Part)]), _softmax(scores[len(Part) :])
    in_name, begins, insides = 1 - names[0], names[1 : 1 + len(Kind)], names[1 + len(Kind) :]
    wordlike = tokens.shape < Shape.LINK
    chance = (in_name + parts[Part.PROPER]) / 2 * wordlike
    named = chance > LEAST_CHANCE

    follows_name = shifted(named, tokens.offsets, -1, False)
    # Hashtags are piled up in any order, so a name does not run from one into the next.
    next_hashtag = (tokens.hashtag == Hashtag.FIRST_WORD) & (np.roll(tokens.hashtag, 1) != Hashtag.NO)
    goes_on = follows_name & (sum(insides) > sum(begins)) & ~next_hashtag
    return Tags(
        part=parts.argmax(axis=0),
        span=named * np.where(goes_on, Span.INSIDE, Span.BEGIN),
        kind=(begins + insides).argmax(axis=0),
        chance=np.rint(100 * chance),
    )


def _softmax(scores: np.ndarray) -> np.ndarray:
    """Over the first axis, in place. Rows are added one by one, in an order that does not depend on their length."""
    scores -= scores.max(axis=0)
    powers = np.exp(scores, out=scores)
    powers /= sum(powers)
    return powers


def name_spans(span: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each name's first token, and the token after its last."""
    ends = (span != Span.OUTSIDE) & (np.append(span[1:], Span.OUTSIDE) != Span.INSIDE)
    return np.flatnonzero(span == Span.BEGIN), np.flatnonzero(ends) + 1
