"""The posts among which happenings are sought: a whole corpus, or the posts of its large events."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array, hstack

from extraction.methods.lem.tweets import NONE, Tweets
from extraction.pipeline.arrays import owners

OUTLET_SALIENCE = 0.5
APART = 20_000  # Hours between two events that are laid end to end: more than any comparison reaches.


@dataclass
class Pool:
    """Posts in time order, undated ones last. Its terms are entities, places and keywords, in that order."""

    tweets: Tweets
    rows: np.ndarray  # Each post's position in `tweets`.
    scopes: np.ndarray  # The event that each post is a part of. Posts are compared only within a scope.
    hours: np.ndarray  # For the dated posts alone.
    terms: csr_array  # Whether each post has each term.
    term_scopes: np.ndarray
    salience: np.ndarray  # How much each term says of what a post is about: names most, everyday words least.
    stood_alone: np.ndarray  # Whether each post was in an event of its own before its scope took that in.
    name_count: int  # How many of the terms are entities or places.

    def __len__(self) -> int:
        return len(self.rows)

    @cached_property
    def voices(self) -> np.ndarray:
        return self.tweets.voices[self.rows]

    @cached_property
    def reporting(self) -> np.ndarray:
        return self.tweets.features.reporting[self.rows]

    @cached_property
    def scope_voices(self) -> np.ndarray:
        return np.bincount(self.scopes, self.voices)

    @cached_property
    def uses(self) -> np.ndarray:
        """How many voices use each term."""
        return self.voices @ self.terms

    @cached_property
    def rarity(self) -> np.ndarray:
        """Near 0 for the words that the posts were collected on, and 1 for one in under 400 of them."""
        inverse_frequency = np.log((self.scope_voices[self.term_scopes] + 10) / (self.uses + 1))
        return np.clip(inverse_frequency / 6, 0.05, 1).astype(np.float32)

    @cached_property
    def is_name(self) -> np.ndarray:
        return np.arange(len(self.salience)) < self.name_count

    def within(self, events: np.ndarray, stood_alone: np.ndarray) -> "Pool":
        """The posts of these events, each event as a corpus of its own, so that its own words are its background.

        The events share no term and are laid end to end in time, which lets one pass serve them all.
        """
        (held,) = np.nonzero(events != NONE)
        dated_count = int(np.searchsorted(held, len(self.hours)))
        dated, undated = held[:dated_count], held[dated_count:]
        dated = dated[np.argsort(events[dated], kind="stable")]
        posts = np.concatenate([dated, undated])
        stride = APART + 24 * (np.ptp(self.hours) // 24) if dated_count else 0
        terms, event_count = self.terms[posts], events.max() + 1
        pairs = terms.indices.astype(np.int64) * event_count + events[posts][owners(terms.indptr)]
        pairs, columns = np.unique(pairs, return_inverse=True)
        old_terms, term_scopes = np.divmod(pairs, event_count)
        return Pool(
            tweets=self.tweets,
            rows=self.rows[posts],
            scopes=events[posts],
            hours=self.hours[dated] + stride * events[dated],
            terms=csr_array((terms.data, columns.astype(np.int32), terms.indptr), shape=(len(posts), len(pairs))),
            term_scopes=term_scopes,
            salience=self.salience[old_terms],
            stood_alone=stood_alone[posts],
            name_count=int(np.searchsorted(old_terms, self.name_count)),
        )


def pool_of(tweets: Tweets) -> Pool:
    vocabulary = tweets.vocabulary
    is_outlet = np.array(vocabulary.entities.types, dtype=str) == "outlet"
    names = np.append(np.where(is_outlet, OUTLET_SALIENCE, 1), np.ones(len(vocabulary.places.names)))
    salience = np.append(names, tweets.keyword_salience).astype(np.float32)
    return Pool(
        tweets=tweets,
        rows=np.arange(len(tweets)),
        scopes=np.zeros(len(tweets), int),
        hours=tweets.hours,
        terms=hstack([tweets.entities, tweets.places, tweets.keywords], format="csr"),
        term_scopes=np.zeros(len(salience), int),
        salience=salience,
        stood_alone=np.zeros(len(tweets), bool),
        name_count=len(names),
    )
