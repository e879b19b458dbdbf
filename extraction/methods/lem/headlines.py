"""How well each tweet would head its event. `training.posts.headlines` fits the weights of the cues."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, hstack

from extraction.languages.posts import Field, Trait, Use
from extraction.methods.lem.evidence import SlotItems
from extraction.methods.lem.keywords import less_the_parents
from extraction.methods.lem.tweets import NONE, Tweets, counts, members, quantiles, shares_of, used
from extraction.pipeline.arrays import owners
from extraction.pipeline.findings import Slot

FILE = Path(__file__).parent / "headlines.npz"
REMARK = 0.15  # What a tweet counts for if it surely reports nothing.
ONSET = 0.1  # An event's first hours are those of this share of its tweets.
FADING = 4  # How fast later tweets lose their say in what is usual: a day later, to a sixteenth.
ASIDE = 0.05  # The share of an event's tweets below which a term is more of a side issue than not.
OWN_WORD = 0.8  # How far a tweet's own use of a term is left out of that share. Among few tweets, one use is much.
USUAL_PLACES = 2  # Such as a town and its country. A tweet with more may be a list of several happenings.
FEWEST_TERMS = 5  # That tell a whole happening.

Cues = dict[str, np.ndarray]  # Each has a value for every tweet.


class Kin(NamedTuple):
    """Each tweet's label on the other level: for events their developments', and for developments their events'."""

    developments: np.ndarray | None = None
    parents: np.ndarray | None = None


def _stated(tweets: Tweets, field: Field) -> np.ndarray:
    """Which items are in their tweet's statement, since a headline shows no more than that."""
    starts, ends = np.repeat(tweets.features.statements.T, np.diff(field.offsets), axis=1)
    return (starts <= field.starts) & (field.ends <= ends)


def _of_the_best(values: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """Each tweet's value as a share of the highest in its event."""
    highest = np.full(labels.max() + 2, 1e-30)
    np.maximum.at(highest, labels, values)
    return values / highest[labels]


def lateness(tweets: Tweets, labels: np.ndarray, kin: Kin) -> np.ndarray:
    """0 for a tweet from its event's first hours, and more for later ones, which tell of what followed.

    A development has no sequels among its tweets, so none of them is late.
    """
    if kin.parents is not None:
        return np.zeros(len(tweets))
    (onsets,) = quantiles(tweets.hours, labels, [ONSET])
    hours_later = tweets.hours - np.append(onsets, np.nan)[labels[: len(tweets.hours)]]
    return np.pad(np.log1p(np.fmax(hours_later, 0) / 24), (0, len(tweets) - len(tweets.hours)))


def _likeness_cues(tweets: Tweets, labels: np.ndarray, terms: csr_array, kin: Kin) -> Cues:
    """How far a tweet says what the other early reports of its event do."""
    say = tweets.voices * (REMARK + tweets.features.reporting) * np.exp(-FADING * lateness(tweets, labels, kin)) + 1e-9
    rows, columns = owners(terms.indptr), terms.indices
    rows, columns = rows[labels[rows] != NONE], columns[labels[rows] != NONE]
    if not len(rows):
        return dict.fromkeys(["usual terms", "terms that set it apart", "side issues"], np.zeros(len(tweets)))
    shares = shares_of(labels, say, terms).sorted_indices()
    merits = shares if kin.parents is None else less_the_parents(shares, tweets, terms, labels, kin.parents)
    usual, apart = shares[labels[rows], columns], merits[labels[rows], columns]
    support = usual - OWN_WORD * say[rows] / members(labels, say).sum(axis=1)[labels[rows]]
    return {
        "usual terms": _of_the_best(np.bincount(rows, usual, len(tweets)), labels),
        "terms that set it apart": _of_the_best(np.bincount(rows, apart, len(tweets)), labels),
        "side issues": np.bincount(rows, ASIDE / (ASIDE + support), len(tweets)) / (np.diff(terms.indptr) + 1),
    }


def _slot_cues(tweets: Tweets, items: SlotItems) -> Cues:
    def filled(slot: Slot) -> np.ndarray:
        field, at = items[slot]
        in_prose = at & _stated(tweets, field) & ~used(field, Use.HASHTAG | Use.HANDLE)
        return np.bincount(field.tweets()[in_prose], minlength=len(tweets))

    return {
        "has the entity": filled(Slot.ENTITY) > 0,
        "has the place": filled(Slot.LOCATION) > 0,
        "has the keywords": np.minimum(filled(Slot.KEYWORD), 2),
    }


def cues(tweets: Tweets, labels: np.ndarray, items: SlotItems, kin: Kin) -> Cues:
    """None of them is a word, so they serve any language."""
    features, vocabulary = tweets.features, tweets.vocabulary
    is_party = _stated(tweets, features.entities) & ~used(features.entities, Use.SOURCE)
    is_prose = _stated(tweets, features.keywords) & ~used(features.keywords, Use.HASHTAG)
    entities = counts(features.entities, len(vocabulary.entities.names), is_party)
    places = counts(features.locations, len(vocabulary.places.names), _stated(tweets, features.locations))
    words = counts(features.keywords, len(vocabulary.keywords.stems), is_prose)
    terms = hstack([entities, places, words], format="csr").sign()
    term_count, characters = np.diff(terms.indptr), np.diff(features.statements)[:, 0]
    return {
        **_likeness_cues(tweets, labels, terms, kin),
        **_slot_cues(tweets, items),
        "reports": features.reporting,
        "reports at all": np.log(REMARK + features.reporting),
        "is in a development": np.zeros(len(tweets)) if kin.developments is None else kin.developments != NONE,
        "retweet": features.traits & Trait.RETWEET.value != 0,
        "reply": features.traits & Trait.REPLY.value != 0,
        "cut short": features.traits & Trait.CUT_SHORT.value != 0,
        "further places": np.maximum(np.diff(places.indptr) - USUAL_PLACES, 0),
        "terms": np.log(term_count + 2),
        "too few terms": np.maximum(FEWEST_TERMS - term_count, 0),
        "repeated words": np.log1p(words.sum(axis=1) - np.diff(words.indptr)),
        "fillers": np.log1p(words @ vocabulary.keywords.fillers.astype(float)),
        "length": np.log(characters + 40),
    }


@cache
def _shipped() -> dict[str, float]:
    with np.load(FILE) as file:
        return dict(zip(file["cues"].tolist(), file["weights"].tolist(), strict=True))


def weights(tweets: Tweets, labels: np.ndarray, items: SlotItems, kin: Kin) -> np.ndarray:
    """Odds of being the headline. Only those of one event can be compared.

    That late tweets lose is not fitted, since the grades that the weights follow are of a tweet's words alone.
    """
    log_odds = -lateness(tweets, labels, kin)
    for name, values in cues(tweets, labels, items, kin).items():
        log_odds += _shipped()[name] * values
    return _of_the_best(np.exp(log_odds), labels).round(4)
