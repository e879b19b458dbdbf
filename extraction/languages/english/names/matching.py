"""Phrases found among tokens by their keys."""

from typing import NamedTuple

import numpy as np

from extraction.languages.english.tagging.tagged import Tagged
from extraction.languages.english.tagging.tagger import Kind, name_spans
from extraction.languages.english.words.spelling import extend_keys
from extraction.languages.english.words.tokens import Shape, Tokens
from extraction.languages.english.words.word_classes import TITLES
from extraction.pipeline.arrays import find, owners, ranges

SIEVE_BITS = 20
MOST_TRIMMED = 3  # Tokens, from each end of a name.


class Matches(NamedTuple):
    starts: np.ndarray  # Tokens.
    ends: np.ndarray
    rows: np.ndarray  # Which phrase.

    def where(self, chosen: np.ndarray) -> "Matches":
        return Matches(self.starts[chosen], self.ends[chosen], self.rows[chosen])

    @property
    def sizes(self) -> np.ndarray:
        return self.ends - self.starts

    def characters(self, tokens: Tokens) -> tuple[np.ndarray, np.ndarray]:
        """Where each starts and ends in its text."""
        lasts = self.ends - 1
        return tokens.start[self.starts], tokens.start[lasts] + tokens.length[lasts]


def tagged_names(tagged: Tagged) -> Matches:
    """The tagger's names, less the titles before them and the years and signs after them."""
    tokens = tagged.tokens
    starts, ends = name_spans(tagged.tags.span)
    title = tokens.are(*TITLES) & (np.roll(tagged.tags.kind, -1) == Kind.PERSON)
    leading = title | tokens.are("the") | (tokens.shape == Shape.MARK)
    year = (tokens.shape == Shape.NUMBER) & ((tokens.length == 4) | (tokens.hashtag > 0))
    trailing = year | (tokens.shape == Shape.MARK)
    for _ in range(MOST_TRIMMED):
        starts = starts + (leading[starts] & (ends - starts > 1))
        ends = ends - (trailing[ends - 1] & (ends - starts > 1))
    return Matches(starts, ends, np.arange(len(starts))).where((ends - starts > 1) | ~trailing[starts])


def enclosing_sizes(matches: Matches, spans: Matches, tokens: int) -> np.ndarray:
    """For each match, the size of the span that holds all of it, or 0. The spans do not overlap."""
    span_at = np.full(tokens, -1, np.int32)
    span_at[ranges(spans.starts, spans.sizes)] = np.repeat(np.arange(len(spans.starts)), spans.sizes)
    first, last = span_at[matches.starts], span_at[matches.ends - 1]
    return np.where(first == last, np.append(spans.sizes, 0)[first], 0)


def span_keys(tagged: Tagged, starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
    keys = np.zeros(len(starts), np.uint64)
    for step in range((ends - starts).max(initial=0)):
        longer = starts + step < ends
        keys[longer] = extend_keys(keys[longer], tagged.keys[tagged.tokens.word[starts[longer] + step]])
    return keys


def occurrences(tagged: Tagged, phrases: np.ndarray, sizes: range) -> Matches:
    """Every place where one of the phrases (sorted keys) stands, shortest first. They may overlap."""
    words, offsets = tagged.keys[tagged.tokens.word], tagged.tokens.offsets
    room = offsets[1:][owners(offsets)] - np.arange(len(words))
    # Most runs of words are no phrase, and a look at one bit says so far sooner than a search.
    shift = np.uint64(64 - SIEVE_BITS)
    sieve = np.zeros(2**SIEVE_BITS, bool)
    sieve[phrases >> shift] = True
    keys, found = np.zeros(len(words), np.uint64), [np.zeros((3, 0), np.int64)]
    for size in range(1, min(sizes.stop, len(words) + 1)):
        keys = extend_keys(keys[: len(words) - size + 1], words[size - 1 :])
        if size in sizes:
            passes = sieve[(keys >> shift).view(np.int64)]
            starts = np.flatnonzero(passes & (room[: len(keys)] >= size))
            rows = find(phrases, keys[starts])
            found.append(np.array([starts, starts + size, rows])[:, rows >= 0])
    return Matches(*np.concatenate(found, axis=1))


def without_overlaps(matches: Matches, tokens: int) -> Matches:
    """In text order. The longer phrase wins and, of two as long, the later: English names end in their head."""
    taken, kept = np.zeros(tokens, bool), np.zeros(len(matches.starts), bool)
    sizes = matches.sizes
    for size in np.unique(sizes)[::-1]:
        chosen = np.flatnonzero(sizes == size)
        covered = matches.starts[chosen, None] + np.arange(size)
        free = ~taken[covered].any(axis=1)
        chosen, covered = chosen[free], covered[free]
        clear = np.diff(covered[:, 0], append=tokens + size) >= size
        kept[chosen[clear]] = taken[covered[clear]] = True
    matches = matches.where(kept)
    return matches.where(np.argsort(matches.starts))
