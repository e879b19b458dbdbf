"""What can be told from the words around a tweet's tokens: how a name is used, and what kind of post it is."""

from functools import cached_property

import numpy as np

from extraction.languages.english.tagging.tagged import Tagged
from extraction.languages.english.words.tokens import Shape, Tokens
from extraction.languages.english.words.word_classes import COMPASS, CREDITING, PERSONAL, REPORTING, SETTINGS
from extraction.languages.posts import Trait, Use
from extraction.pipeline.arrays import offsets_of, row_sums, shifted


class Usage:
    """For each token, what it would mean for a name to start or to end there."""

    def __init__(self, tokens: Tokens) -> None:
        self.tokens = tokens

    def of(self, starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
        """The `Use` of names with these spans of tokens."""
        tokens, lasts = self.tokens, ends - 1
        credit = self._credited[starts] | self._reports[lasts]
        byline = (self._opens[starts] & self._before_sign[lasts]) | (self._after_sign[starts] & self._closes[lasts])
        uses = Use.SOURCE.value * (credit | byline) + Use.SETTING.value * self._set_in[starts]
        uses += Use.HASHTAG.value * (tokens.hashtag[starts] > 0)
        return (uses + Use.HANDLE.value * (tokens.shape[starts] == Shape.HANDLE)).astype(np.uint8)

    def _after(self, marked: np.ndarray, at_edge: bool = False) -> np.ndarray:
        return shifted(marked, self.tokens.offsets, -1, at_edge)

    def _before(self, marked: np.ndarray, at_edge: bool = False) -> np.ndarray:
        return shifted(marked, self.tokens.offsets, 1, at_edge)

    @cached_property
    def _set_in(self) -> np.ndarray:
        direct = self._after(self.tokens.are(*SETTINGS))
        return direct | self._after(direct & self.tokens.are("the", *COMPASS))

    @cached_property
    def _credited(self) -> np.ndarray:
        return self._after(self.tokens.are(*CREDITING))

    @cached_property
    def _reports(self) -> np.ndarray:
        return self._before(self.tokens.are(*REPORTING))

    @cached_property
    def _opens(self) -> np.ndarray:
        return self._after(self.tokens.are("(", "["), at_edge=True)

    @cached_property
    def _before_sign(self) -> np.ndarray:
        return self._before(self.tokens.are(":", "-", "|", ")", "]"))

    @cached_property
    def _after_sign(self) -> np.ndarray:
        return self._after(self.tokens.are("-", "|", "(", "["))

    @cached_property
    def _closes(self) -> np.ndarray:
        return self._before(self.tokens.are(":", ")", "]") | (self.tokens.shape == Shape.LINK), at_edge=True)


def traits(tokens: Tokens) -> np.ndarray:
    handle = tokens.shape == Shape.HANDLE
    first = shifted(np.zeros(len(handle), bool), tokens.offsets, -1, True)
    signs = {
        Trait.RETWEET: tokens.are("rt") & (first | shifted(handle, tokens.offsets, 1, False)),
        Trait.REPLY: handle & first,
        Trait.PERSONAL: tokens.are(*PERSONAL),
        Trait.CUT_SHORT: tokens.are("..."),
    }
    return np.array(list(signs), np.uint8) @ np.array([row_sums(sign, tokens.offsets) > 0 for sign in signs.values()])


def groups(tagged: Tagged) -> np.ndarray:
    """A number for each text that follows from its words and their order alone."""
    tokens = tagged.tokens
    worded = (tokens.shape < Shape.MARK) & ~tokens.are("rt", "via")
    keys, offsets = tagged.keys[tokens.word[worded]], offsets_of(row_sums(worded, tokens.offsets))
    # Each word is multiplied by an odd number made from the next, so the sum changes with their order.
    next_keys = shifted(keys, offsets, 1, 0)
    factors = next_keys >> np.uint64(1) | np.uint64(1)
    return row_sums(keys * factors, offsets)
