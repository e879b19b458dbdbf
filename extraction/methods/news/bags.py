"""Articles as bags of terms, each weighted by its rarity in the days that led up to its article.

Articles are numbered in order of time. No weight depends on a later day.
"""

import itertools
import zlib
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

TERMS = 1 << 32  # A term is a checksum of a word or of a pair of words.
MIXER = 1_000_003  # Odd, so that a pair of words differs from its reverse.
UNSEEN_ARTICLES = 50  # Added to a window's, so that in a handful of articles a shared word is still a rare one.


class Uses(NamedTuple):
    """Columns with a row for each use of a term, in the order of the texts."""

    article: np.ndarray
    term: np.ndarray


class Windows(NamedTuple):
    """For each article, the range of those in its window of days. That ends with the last of its own day."""

    start: np.ndarray
    end: np.ndarray


class Postings(NamedTuple):
    """Columns with a row for each term of each article, in order of term and then of article."""

    term: np.ndarray
    article: np.ndarray
    start: np.ndarray  # The range of the rows that have this term, and an article in this one's window.
    end: np.ndarray
    rarity: np.ndarray


def terms_of(words: Iterable[str]) -> np.ndarray:
    return np.fromiter(map(zlib.crc32, map(str.encode, words)), np.int64)


def word_uses(texts: Sequence[Sequence[str]]) -> Uses:
    return Uses(np.repeat(np.arange(len(texts)), list(map(len, texts))), terms_of(itertools.chain.from_iterable(texts)))


def phrase_uses(words: Uses) -> Uses:
    """The pairs of neighbouring words."""
    together = words.article[1:] == words.article[:-1]
    return Uses(words.article[1:][together], (words.term[:-1] * MIXER + words.term[1:])[together] % TERMS)


def joined(one: Uses, other: Uses) -> Uses:
    return Uses(np.append(one.article, other.article), np.append(one.term, other.term))


def first_uses(uses: Uses, count: int) -> Uses:
    """At most so many of each article."""
    is_early = places_in_runs(uses.article) < count
    return Uses(uses.article[is_early], uses.term[is_early])


def places_in_runs(values: np.ndarray) -> np.ndarray:
    """How many equal values stand before each of a sorted array."""
    counts = np.bincount(values)
    return np.arange(len(values)) - (np.cumsum(counts) - counts)[values]


def _distinct(values: np.ndarray) -> np.ndarray:
    ordered = np.sort(values)
    return ordered[np.diff(ordered, prepend=-1) > 0]


def postings(uses: Uses, windows: Windows) -> Postings:
    articles = len(windows.start)
    keys = _distinct(uses.term * articles + uses.article)
    term, article = np.divmod(keys, articles)
    start = np.searchsorted(keys, keys - article + windows.start[article])
    end = np.searchsorted(keys, keys - article + windows.end[article])
    log_articles = np.log(windows.end - windows.start + UNSEEN_ARTICLES)
    return Postings(term, article, start, end, log_articles[article] - np.log(end - start))


def rarities(listed: Postings, articles: int) -> csr_array:
    """A row for each article, and a column for each term."""
    return csr_array((listed.rarity.astype(np.float32), (listed.article, listed.term)), (articles, TERMS))


def presence(uses: Uses, articles: int) -> csr_array:
    """A row for each article, with ones in the columns of its terms."""
    article, term = np.divmod(_distinct(uses.article * TERMS + uses.term), TERMS)
    return csr_array((np.ones(len(term), np.float32), (article, term)), (articles, TERMS))
