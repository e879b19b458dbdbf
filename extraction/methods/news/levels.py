"""The paper's three levels. Each gives a triple's log-probability, and what it would be if the level knew nothing."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from msgspec import Struct
from scipy.sparse import csr_array
from scipy.special import log_softmax, logsumexp

from extraction.languages.chinese.tokens import TAGS, Tokens
from extraction.languages.chinese.triples import Triples, element_tags

# Additive smoothing, over a vocabulary of fixed size so that one count means the same in any corpus.
WORDS, WORD_SMOOTHING = 50_000, 0.01
TAG_PAIRS, TAG_SMOOTHING = 100, 0.1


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


def find(known: np.ndarray, keys: np.ndarray) -> np.ndarray:
    """Where each key is among sorted keys; one past the last for a stranger."""
    at = np.searchsorted(known, keys)
    return np.where(np.append(known, np.uint64(0))[at] == keys, at, len(known))


def _headline_keys(tokens: Tokens, triples: Triples) -> tuple[np.ndarray, ...]:
    """Keys for count(trigger), count(subject, trigger), count(object, trigger) and count(tags, trigger)."""
    trigger, tags = tokens.key[triples.trigger] << np.uint64(32), element_tags(tokens).astype(np.uint64)
    tag_pair = 1 + tags[triples.subject] * len(TAGS) + tags[triples.object]
    # An object's bits are turned over, to tell it from the same word as a subject.
    subject, object_ = tokens.key[triples.subject], tokens.key[triples.object] ^ np.uint64(2**32 - 1)
    return trigger, trigger | subject, trigger | object_, trigger | tag_pair


def count_headlines(tokens: Tokens, triples: Triples) -> Counts:
    return Counts.of(np.concatenate(_headline_keys(tokens, triples)))


def sentence_level(tokens: Tokens, triples: Triples, headlines: Counts) -> Level:
    """P(subject | trigger) · P(object | trigger) · P(their tags | trigger), as counted on headlines."""
    trigger, subject, object_, tags = (headlines[keys] for keys in _headline_keys(tokens, triples))

    def given_trigger(count: np.ndarray, kinds: int, smoothing: float) -> np.ndarray:
        return np.log((count + smoothing) / (trigger + smoothing * kinds))

    return Level(
        given_trigger(subject, WORDS, WORD_SMOOTHING)
        + given_trigger(object_, WORDS, WORD_SMOOTHING) * triples.has_object
        + given_trigger(tags, TAG_PAIRS, TAG_SMOOTHING),
        -np.log(WORDS) * (1 + triples.has_object) - np.log(TAG_PAIRS),
    )


def _over_elements(triples: Triples, values: np.ndarray) -> np.ndarray:
    """The sum of a value per token over subject, trigger and object."""
    return values[triples.subject] + values[triples.trigger] + values[triples.object] * triples.has_object


def report_level(tokens: Tokens, triples: Triples) -> Level:
    """The product of the three words' shares of their article. The baseline is each being there once."""
    log_words = np.log(np.maximum(np.bincount(tokens.document, tokens.is_word), 1))[tokens.document]
    return Level(_over_elements(triples, np.log(tokens.repeats) - log_words), _over_elements(triples, -log_words))


class Topics(Struct):
    keys: np.ndarray  # Of the words, sorted.
    log_words: np.ndarray  # log P(word | topic), a row per word and a last row for every other word.
    log_prior: np.ndarray
    top_words: list[list[str]]
    fit: float = 0.0  # Log-likelihood per word, on articles that were held out.

    def log_posterior(self, row: np.ndarray, document: np.ndarray, documents: int) -> np.ndarray:
        """log P(topic | article), a row per article, from each word's row and article."""
        bags = csr_array((np.ones(len(row)), (document, row)), (documents, len(self.log_words)))
        return log_softmax(bags @ self.log_words + self.log_prior, axis=1)


def topic_level(tokens: Tokens, triples: Triples, topics: Topics) -> Level:
    """Σ P(topic | article) · P(subject | topic) · P(trigger | topic) · P(object | topic)."""
    row = find(topics.keys, tokens.vocabulary_keys)[tokens.word]
    posterior = topics.log_posterior(row, tokens.document, tokens.document[-1] + 1)
    subject, trigger, object_ = (topics.log_words[row[t]] for t in (triples.subject, triples.trigger, triples.object))
    given_topic = subject + trigger + object_ * triples.has_object[:, None]
    return Level(
        logsumexp(posterior[tokens.document[triples.trigger]] + given_topic, axis=1),
        _over_elements(triples, logsumexp(topics.log_words + topics.log_prior, axis=1)[row]),
    )
