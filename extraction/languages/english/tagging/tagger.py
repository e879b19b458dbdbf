"""The part-of-speech and name taggers. `training.english.taggers` fits them."""

from enum import IntEnum
from functools import cache, lru_cache

import numpy as np
from msgspec import Struct

from extraction.languages.english.tagging import clues
from extraction.languages.english.tagging.crf import Chains
from extraction.languages.english.words.tokens import Hashtag, Shape, Tokens
from extraction.languages.english.words.wordlist import DATA, lines
from extraction.pipeline.arrays import shifted

FILE = DATA / "taggers.npz"
LEAST_CHANCE = 0.4  # Under a half, since the dictionary weeds out false names but cannot find missed ones.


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
    chance: np.ndarray  # That it is in a name, as a percentage: the mean of the two taggers' beliefs.


class Taggers:
    def __init__(self) -> None:
        with np.load(FILE) as file:
            self.rows = {clue: row for row, clue in enumerate(lines(file["clues"]))}
            # By clue, neighbour and label. The last row is for unknown clues.
            self.weights = np.zeros((len(self.rows) + 1, len(clues.REACH), len(LABELS)), np.float32)
            self.weights.flat[file["places"]] = file["weights"]
            self.transitions = file["transitions"]
        self.word_rows = lru_cache(maxsize=200_000)(lambda word: self._rows(clues.word_clues(word)))
        self.look_rows = cache(lambda look: self._rows(clues.look_clues(look)))

    def tag(self, tokens: Tokens) -> Tags:
        scores, chains, split = self._scores(tokens), Chains(tokens.offsets), len(Part)
        parts = chains.marginals(scores[:, :split], self.transitions[:split, :split])
        names = chains.marginals(scores[:, split:], self.transitions[split:, split:])
        begins, insides = names[:, 1 : 1 + len(Kind)], names[:, 1 + len(Kind) :]
        wordlike = tokens.shape < Shape.LINK
        named = (1 - names[:, 0] > LEAST_CHANCE) & wordlike
        goes_on = shifted(named, tokens.offsets, -1, False) & ((insides - begins) @ np.ones(len(Kind)) > 0)
        goes_on &= (tokens.hashtag != Hashtag.FIRST_WORD) | (np.roll(tokens.hashtag, 1) == Hashtag.NO)
        return Tags(
            part=parts.argmax(axis=1),
            span=named * np.where(goes_on, Span.INSIDE, Span.BEGIN),
            kind=(begins + insides).argmax(axis=1),
            chance=np.rint(50 * (1 - names[:, 0] + parts[:, Part.PROPER])) * wordlike,
        )

    def _rows(self, found: list[str]) -> list[int]:
        return [self.rows.get(clue, -1) for clue in found]

    def _scores(self, tokens: Tokens) -> np.ndarray:
        """Weights are summed once for each distinct word and look, and only then spread over the tokens."""
        words, word = clues.seen_words(tokens)
        looks, look = np.unique(clues.looks(tokens), return_inverse=True)
        by_word = self._summed([self.word_rows(word) for word in words])
        by_look = self._summed([*(self.look_rows(look) for look in looks.tolist()), [-1, -1, -1]])
        scores = np.zeros((len(word), len(LABELS)), np.float32)
        for neighbour, by in enumerate(clues.REACH):
            scores += by_word[neighbour].take(shifted(word, tokens.offsets, by, -1), axis=0)
            if abs(by) < 2:
                scores += by_look[neighbour].take(shifted(look, tokens.offsets, by, -1), axis=0)
        return scores

    def _summed(self, rows: list[list[int]]) -> np.ndarray:
        total = np.zeros((len(rows), *self.weights.shape[1:]), np.float32)
        for column in np.array(rows).T:
            total += self.weights.take(column, axis=0)
        return np.ascontiguousarray(total.swapaxes(0, 1))


@cache
def taggers() -> Taggers:
    return Taggers()


def name_spans(span: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each name's first token, and the token after its last."""
    ends = (span != Span.OUTSIDE) & (np.append(span[1:], Span.OUTSIDE) != Span.INSIDE)
    return np.flatnonzero(span == Span.BEGIN), np.flatnonzero(ends) + 1
