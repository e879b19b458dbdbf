"""The paper's three levels. Each gives a triple's log-probability, and what it would be if the level knew nothing."""

import itertools
import math
import zlib
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from msgspec import Struct
from scipy.sparse import csr_array
from scipy.special import log_softmax, logsumexp

LEVELS = ("sentence", "report", "topic")
# Additive smoothing, over a vocabulary of fixed size so that one count means the same in any corpus.
WORDS, WORD_SMOOTHING = 50_000, 0.01
TAG_PAIRS, TAG_SMOOTHING = 100, 0.1


class Elements(NamedTuple):
    """A triple as the levels see it: each phrase is its head word."""

    article: int
    subject: str
    trigger: str
    object: str  # Empty if it has none.
    tags: str  # What kinds of word the subject and the object are.

    @property
    def words(self) -> tuple[str, ...]:
        return (self.subject, self.trigger, self.object) if self.object else (self.subject, self.trigger)


class Level(NamedTuple):
    log_probability: np.ndarray
    baseline: np.ndarray


class Counts(Struct):
    keys: np.ndarray  # Sorted.
    counts: np.ndarray

    @classmethod
    def of(cls, keys: np.ndarray) -> "Counts":
        return cls(*np.unique(keys, return_counts=True))

    @classmethod
    def total(cls, parts: Sequence["Counts"]) -> "Counts":
        keys, group = np.unique(np.concatenate([part.keys for part in parts]), return_inverse=True)
        return cls(keys, np.bincount(group, np.concatenate([part.counts for part in parts])))

    def __getitem__(self, keys: np.ndarray) -> np.ndarray:
        return np.append(self.counts, 0)[find(self.keys, keys)]


def word_keys(words: Iterable[str]) -> np.ndarray:
    """A number for each word that is the same in every process."""
    return np.fromiter(map(zlib.crc32, map(str.encode, words)), np.uint64)


def find(known: np.ndarray, keys: np.ndarray) -> np.ndarray:
    """Where each key is among sorted keys; one past the last for a stranger."""
    at = np.searchsorted(known, keys)
    return np.where(np.append(known, np.uint64(0))[at] == keys, at, len(known))


def _has_object(triples: Sequence[Elements]) -> np.ndarray:
    return np.array([bool(triple.object) for triple in triples], bool)


def _headline_keys(triples: Sequence[Elements]) -> tuple[np.ndarray, ...]:
    """Keys for count(trigger), count(subject, trigger), count(object, trigger) and count(tags, trigger)."""
    trigger = word_keys(triple.trigger for triple in triples) << np.uint64(32)
    subject = word_keys(f"subject {triple.subject}" for triple in triples)
    object_ = word_keys(f"object {triple.object}" for triple in triples)
    tags = word_keys(f"tags {triple.tags}" for triple in triples)
    return trigger, trigger | subject, trigger | object_, trigger | tags


def count_headlines(triples: Sequence[Elements]) -> Counts:
    return Counts.of(np.concatenate(_headline_keys(triples)))


def sentence_level(triples: Sequence[Elements], headlines: Counts) -> Level:
    """P(subject | trigger) · P(object | trigger) · P(their tags | trigger), as counted on headlines."""
    trigger, subject, object_, tags = (headlines[keys] for keys in _headline_keys(triples))
    has_object = _has_object(triples)

    def given_trigger(count: np.ndarray, kinds: int, smoothing: float) -> np.ndarray:
        return np.log((count + smoothing) / (trigger + smoothing * kinds))

    return Level(
        given_trigger(subject, WORDS, WORD_SMOOTHING)
        + given_trigger(object_, WORDS, WORD_SMOOTHING) * has_object
        + given_trigger(tags, TAG_PAIRS, TAG_SMOOTHING),
        -np.log(WORDS) * (1 + has_object) - np.log(TAG_PAIRS),
    )


def report_level(triples: Sequence[Elements], texts: Sequence[str], lengths: Sequence[int]) -> Level:
    """The product of the three words' shares of their article, whose length is in words.

    The baseline is each being there once.
    """
    asked = {(triple.article, word) for triple in triples for word in triple.words}
    log_repeats = {(article, word): math.log(texts[article].count(word) or 1) for article, word in asked}
    repeats = np.array([sum(log_repeats[triple.article, word] for word in triple.words) for triple in triples])
    log_length = np.log([lengths[triple.article] or 1 for triple in triples])
    baseline = -log_length * (2 + _has_object(triples))
    return Level(repeats + baseline, baseline)


class Topics(Struct):
    keys: np.ndarray  # Of the words, sorted.
    log_words: np.ndarray  # log P(word | topic), a row per word and a last row for every other word.
    log_prior: np.ndarray
    top_words: list[list[str]]
    fit: float = 0.0  # Log-likelihood per word, on articles that were held out.

    def rows(self, words: Iterable[str]) -> np.ndarray:
        return find(self.keys, word_keys(words))

    def log_posterior(self, bags: Sequence[Sequence[str]]) -> np.ndarray:
        """log P(topic | article), a row for each article's words."""
        rows = self.rows(itertools.chain.from_iterable(bags))
        bounds = np.cumsum([0, *map(len, bags)])
        counts = csr_array((np.ones(len(rows)), rows, bounds), (len(bags), len(self.log_words)))
        return log_softmax(counts @ self.log_words + self.log_prior, axis=1)


def topic_level(triples: Sequence[Elements], bags: Sequence[Sequence[str]], topics: Topics) -> Level:
    """Σ P(topic | article) · P(subject | topic) · P(trigger | topic) · P(object | topic)."""
    subject = topics.rows(triple.subject for triple in triples)
    trigger = topics.rows(triple.trigger for triple in triples)
    object_ = topics.rows(triple.object for triple in triples)
    has_object = _has_object(triples)
    posterior = topics.log_posterior(bags)[[triple.article for triple in triples]]
    given_topic = topics.log_words[subject] + topics.log_words[trigger]
    given_topic = given_topic + topics.log_words[object_] * has_object[:, None]
    in_any_topic = logsumexp(topics.log_words + topics.log_prior, axis=1)
    return Level(
        logsumexp(posterior + given_topic, axis=1),
        in_any_topic[subject] + in_any_topic[trigger] + in_any_topic[object_] * has_object,
    )
