"""Tweets as the event model reads them: shards joined into one, and their slots as sparse matrices."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from extraction.languages.posts import Features, Field, Use, Vocabulary
from extraction.pipeline.arrays import offsets_of

NONE = -1  # The label of a tweet that is in no event.
COLUMNS = ("ids", "times", "groups", "traits", "reporting", "statements")
FIELDS = ("entities", "dates", "locations", "keywords", "mentions")
ITEMS = ("values", "starts", "ends", "uses")


def join(shards: Sequence[Features]) -> Features:
    def joined(parts: Sequence[Features | Field], *names: str) -> dict[str, Any]:
        return {name: np.concatenate([getattr(part, name) for part in parts]) for name in names}

    columns = joined(shards, *COLUMNS, "forms")
    for name in FIELDS:
        parts = [getattr(shard, name) for shard in shards]
        offsets = offsets_of(np.concatenate([np.diff(part.offsets) for part in parts]))
        columns[name] = Field(offsets, **joined(parts, *ITEMS))
    return Features(**columns)


def part(features: Features, rows: slice) -> Features:
    start, stop, _ = rows.indices(len(features.ids))
    columns = {name: getattr(features, name)[rows] for name in COLUMNS}
    for name in FIELDS:
        field = getattr(features, name)
        offsets = field.offsets[start : stop + 1]
        columns[name] = Field(offsets - offsets[0], *(getattr(field, item)[offsets[0] : offsets[-1]] for item in ITEMS))
    return Features(**columns, forms=features.forms[slice(*features.keywords.offsets[[start, stop]])])


def count_pairs(rows: np.ndarray, columns: np.ndarray, shape: tuple[int, int]) -> csr_array:
    return csr_array((np.ones(len(rows), np.float32), (rows.astype(np.int32), columns.astype(np.int32))), shape=shape)


def counts(field: Field, width: int, keep: np.ndarray | None = None) -> csr_array:
    """How often each tweet has each value, counting only the items in `keep`."""
    rows, values = field.tweets(), field.values
    if keep is not None:
        rows, values = rows[keep], values[keep]
    return count_pairs(rows, values, (len(field.offsets) - 1, width))


def used(field: Field, use: Use) -> np.ndarray:
    return field.uses & use.value != 0


def members(labels: np.ndarray, weights: np.ndarray | None = None) -> csr_array:
    """Events by tweets. Each row lists its tweets in time order."""
    (tweets,) = np.nonzero(labels != NONE)
    values = np.ones(len(tweets), np.float32) if weights is None else weights[tweets]
    at = labels[tweets].astype(np.int32), tweets.astype(np.int32)
    return csr_array((values, at), shape=(labels.max(initial=NONE) + 1, len(labels)))


def shares_of(labels: np.ndarray, voices: np.ndarray, matrix: csr_array) -> csr_array:
    """Events by the matrix's columns: the share of the event's voices that have each."""
    weights = members(labels, voices)
    weights.data /= np.repeat(weights.sum(axis=1), np.diff(weights.indptr))
    return weights @ matrix


def first_members(labels: np.ndarray) -> np.ndarray:
    """Each event's first tweet. None may be empty."""
    held = members(labels)
    return held.indices[held.indptr[:-1]]


def quantiles(hours: np.ndarray, labels: np.ndarray, levels: Sequence[float]) -> np.ndarray:
    """Levels by events: the hour by which that share of the event's tweets was posted. NaN if none has a time."""
    result = np.full((len(levels), labels.max(initial=NONE) + 1), np.nan)
    dated = members(labels[: len(hours)])
    counts = np.diff(dated.indptr)
    (events,) = np.nonzero(counts)
    steps = np.rint(np.outer(levels, counts[events] - 1)).astype(int)
    result[:, events] = hours[dated.indices[dated.indptr[events] + steps]]
    return result


def keep_events(labels: np.ndarray, kept: np.ndarray) -> np.ndarray:
    """The labels with only the kept events left, numbered without gaps."""
    return np.append(np.where(kept, np.cumsum(kept) - 1, NONE), NONE)[labels]


def fold(labels: np.ndarray, targets: np.ndarray) -> np.ndarray:
    """The labels with each event moved into its target, which is its own target."""
    return keep_events(np.append(targets, NONE)[labels], targets == np.arange(len(targets)))


def sizes(labels: np.ndarray) -> np.ndarray:
    return np.bincount(labels[labels != NONE])


@dataclass
class Tweets:
    """In time order, with undated tweets last."""

    features: Features
    vocabulary: Vocabulary

    def __len__(self) -> int:
        return len(self.features.ids)

    @cached_property
    def hours(self) -> np.ndarray:
        """Since 1970, for the dated tweets alone."""
        times = self.features.times
        return times[~np.isnat(times)].astype(np.int64) / 3600

    @cached_property
    def entities(self) -> csr_array:
        """Whether each tweet has each name, other than as its source."""
        field = self.features.entities
        return counts(field, len(self.vocabulary.entities.names), ~used(field, Use.SOURCE)).sign()

    @cached_property
    def places(self) -> csr_array:
        return counts(self.features.locations, len(self.vocabulary.places.names)).sign()

    @cached_property
    def regions(self) -> csr_array:
        """Whether each tweet names each place or somewhere within it."""
        parents = self.vocabulary.places.parents
        (inner,) = np.nonzero(parents != NONE)
        outwards = count_pairs(inner, parents[inner], (len(parents), len(parents)))
        around = self.places @ outwards
        return (self.places + around + around @ outwards).sign()

    @cached_property
    def keywords(self) -> csr_array:
        return counts(self.features.keywords, len(self.vocabulary.keywords.stems)).sign()

    @cached_property
    def prose(self) -> csr_array:
        """The keywords outside hashtags."""
        field = self.features.keywords
        return counts(field, len(self.vocabulary.keywords.stems), ~used(field, Use.HASHTAG)).sign()

    @cached_property
    def verbs(self) -> csr_array:
        field = self.features.keywords
        return counts(field, len(self.vocabulary.keywords.stems), used(field, Use.VERB)).sign()

    @cached_property
    def keyword_salience(self) -> np.ndarray:
        """How much each keyword says of what a tweet is about, where a name says 1. Everyday words say least."""
        return np.clip((6.5 - self.vocabulary.keywords.commonness) / 3, 0.2, 0.9)

    @cached_property
    def copies(self) -> tuple[np.ndarray, np.ndarray]:
        """The first tweet of each text on each day, and which of those each tweet repeats."""
        days = self.features.times.astype("datetime64[D]").astype(np.int64).view(np.uint64)
        _, firsts, texts = np.unique(self.features.groups + days, return_index=True, return_inverse=True)
        return np.unique(firsts[texts], return_inverse=True)

    @cached_property
    def voices(self) -> np.ndarray:
        """Each tweet's weight. A hundred copies of one text count as ten tweets."""
        _, texts = self.copies
        return (np.bincount(texts) ** -0.5).astype(np.float32)[texts]

    def shares(self, labels: np.ndarray, matrix: csr_array) -> csr_array:
        return shares_of(labels, self.voices, matrix)

    def plain_shares(self, labels: np.ndarray, matrix: csr_array) -> csr_array:
        """With every copy counted, as someone who reads the event's tweets would count."""
        return shares_of(labels, np.ones(len(self), np.float32), matrix)
