"""Where each tweet fills its event's slots, and how well it tells what happened."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import hstack

from extraction.languages.posts import Field, Trait, Use
from extraction.methods.lem.events import Choice, Event
from extraction.methods.lem.keywords import less_the_parents
from extraction.methods.lem.naming.marks import marked_mentions
from extraction.methods.lem.tweets import NONE, Tweets, members, quantiles, shares_of, used
from extraction.pipeline.arrays import owners
from extraction.pipeline.findings import Slot

SlotItems = dict[Slot, tuple[Field, np.ndarray]]
# What a tweet earns for having a slot, where a word that all of its event's tweets use earns 1.
SLOT_WORTH = {Slot.ENTITY: 0.15, Slot.DATE: 0.05, Slot.LOCATION: 0.15, Slot.KEYWORD: 0.1}
TRAIT_FACTORS = {Trait.RETWEET: 0.95, Trait.REPLY: 0.7, Trait.PERSONAL: 0.7}
IN_A_DEVELOPMENT = 0.7  # An event's headline should tell of the event itself.
LENGTH_POWER = 0.4  # A tweet's worth is divided by this power of its length, or the longest would always win.
USUAL_PLACES = 2  # Such as a town and its country.
ASIDE = 0.005  # The share of an event's tweets below which a term is more of a side issue than not.
OWN_WORD = 0.8  # How far a tweet's own use of a term is left out of that share. Among few tweets, one use is much.
REMARK = 0.15  # What a tweet counts for if it surely reports nothing.
ONSET = 0.1  # An event's first hours are those of this share of its tweets.
AHEAD = 3  # A stray comes before the first quartile by an hour and this many times the way from there to the median.
STRAYS = 200  # Even of the tweets that pass for reports, the earliest one in this many is taken for a stray.


class Kin(NamedTuple):
    """Each tweet's label on the other level: for events their developments', and for developments their events'."""

    developments: np.ndarray | None = None
    parents: np.ndarray | None = None


def _matches(field: Field, labels: np.ndarray, choices: list[Choice]) -> np.ndarray:
    """Which of a field's items are what their tweet's event has in that slot. A slot has two values at most."""
    never = np.iinfo(np.int32).min
    table = np.array([[*choice.chosen, never, never][:2] for choice in [*choices, Choice()]], np.int32)
    first, second = table[labels[field.tweets()]].T
    return (first == field.values) | (second == field.values)


def slot_items(tweets: Tweets, events: list[Event], labels: np.ndarray) -> SlotItems:
    """For each slot, its field and which of that field's items are evidence."""
    features = tweets.features
    on_day = _matches(features.dates, labels, [event.date for event in events]) & ~used(features.dates, Use.POSTED)
    as_entity, as_place = marked_mentions(tweets, events, labels)
    return {
        Slot.ENTITY: (features.mentions, as_entity),
        Slot.DATE: (features.dates, on_day),
        Slot.LOCATION: (features.mentions, as_place),
        Slot.KEYWORD: (features.keywords, _matches(features.keywords, labels, [event.keywords for event in events])),
    }


def spans(tweets: Tweets, labels: np.ndarray, items: SlotItems) -> tuple[np.ndarray, np.ndarray]:
    """How many spans each tweet has, and rows of slot, start and end: a tweet's statement, then its slots in order."""
    (held,) = np.nonzero(labels != NONE)
    tables = [np.column_stack([held, np.full(len(held), Slot.SENTENCE), tweets.features.statements[held]])]
    for slot, (field, at) in items.items():
        tables.append(np.column_stack([field.tweets()[at], np.full(at.sum(), slot), field.starts[at], field.ends[at]]))
    table = np.concatenate(tables, dtype=np.int32)
    tweet, slot, start, _ = table.T
    place_in_tweet = np.where(slot == Slot.SENTENCE, 0, start + 1)
    order = np.argsort((tweet.astype(np.int64) << 32) + place_in_tweet, kind="stable")
    return np.bincount(tweet, minlength=len(tweets)), table[order, 1:]


def _freshness(tweets: Tweets, labels: np.ndarray) -> np.ndarray:
    """1 for a tweet from its event's first hours, and less for later ones, which tell of what followed."""
    (onsets,) = quantiles(tweets.hours, labels, [ONSET])
    hours_later = tweets.hours - np.append(onsets, np.nan)[labels[: len(tweets.hours)]]
    freshness = np.ones(len(tweets), np.float32)
    freshness[: len(tweets.hours)] = 1 / (1 + np.fmax(hours_later, 0) / 24)
    return freshness


def _typical_terms(tweets: Tweets, labels: np.ndarray, say: np.ndarray, parents: np.ndarray | None) -> np.ndarray:
    """For each tweet, how usual its names and prose are in its event, where tweets have this say."""
    terms = hstack([tweets.entities, tweets.places, tweets.prose], format="csr")
    uses = terms.tocoo()
    rows, columns = (axis[labels[uses.row] != NONE] for axis in uses.coords)
    if not len(rows):
        return np.zeros(len(tweets))
    shares = shares_of(labels, say, terms).sorted_indices()
    merits = shares if parents is None else less_the_parents(shares, tweets, terms, labels, parents)
    typical = np.bincount(rows, merits[labels[rows], columns], len(tweets))
    # What hardly any other tweet says is a side issue, or a rumour.
    own_shares = say[rows] / members(labels, say).sum(axis=1)[labels[rows]]
    support = shares[labels[rows], columns] - OWN_WORD * own_shares
    asides = np.bincount(rows, ASIDE / (ASIDE + support), len(tweets))
    return typical / (1 + asides)


def weights(tweets: Tweets, labels: np.ndarray, items: SlotItems, kin: Kin) -> np.ndarray:
    """Higher for an early report that has the slots and the words of its event's other early reports, in prose."""
    features = tweets.features
    aptness, freshness = REMARK + features.reporting, _freshness(tweets, labels)
    if kin.developments is not None:
        aptness[kin.developments != NONE] *= IN_A_DEVELOPMENT
    told = _typical_terms(tweets, labels, tweets.voices * aptness * freshness**4 + 1e-9, kin.parents)
    for slot, (field, at) in items.items():
        in_prose = np.bincount(field.tweets()[at & ~used(field, Use.HASHTAG | Use.HANDLE)], minlength=len(tweets))
        told += np.minimum(in_prose, 2 if slot == Slot.KEYWORD else 1) * SLOT_WORTH[slot]
    for trait, factor in TRAIT_FACTORS.items():
        told[features.traits & trait.value != 0] *= factor
    # A tweet that goes through many places is a list of several happenings.
    further_places = np.maximum(np.diff(tweets.places.indptr) - USUAL_PLACES, 0)
    length = np.diff(features.keywords.offsets)
    return np.round(told * aptness * np.sqrt(freshness) / (1 + further_places) / (length + 5) ** LENGTH_POWER, 3)


def first_reports(tweets: Tweets, labels: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """For each event, its earliest tweet that is no stray: one that is as telling as most, and not far ahead of all."""
    held = members(labels)
    rows, events, starts = held.indices, owners(held.indptr), held.indptr[:-1]
    early, middle = quantiles(tweets.hours, labels, [0.25, 0.5])
    fence = early - AHEAD * (middle - early) - 1
    hours = np.append(tweets.hours, np.full(len(tweets) - len(tweets.hours), np.inf))
    is_ahead = hours[rows] < fence[events]
    own_weights = np.where(is_ahead, 0, weights[rows])
    mean_weights = np.add.reduceat(own_weights, starts) / np.add.reduceat(~is_ahead, starts)
    (sure,) = np.nonzero((own_weights >= 0.999 * mean_weights[events]) & ~is_ahead)
    firsts = np.searchsorted(sure, held.indptr)
    return rows[sure[firsts[:-1] + np.diff(firsts) // STRAYS]]
