"""Which earlier articles each is compared with, and what the two of a pair have in common."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from msgspec import Struct
from scipy.sparse import csr_array

from extraction.methods.news import bags
from extraction.methods.news.linear import Columns

STORY_DAYS = 3  # Reports further than this from a story's first are of another happening.
UNDATED = 0  # The day of articles without one. They are compared only with each other.
KEY_WORDS, ARTICLES_PER_WORD, NEIGHBOURS, LEAST_LIKENESS = 20, 30, 10, 0.03  # They bound the work on one article.
HEADLINE_EMPHASIS = 2.0
FIRST_WORDS = 15  # Of a lead. They name the occasion.
SHARED = "both open with:"  # Before a word, as a feature. Some mark one occasion, and others only a routine.
REPEATING_COSINE = 0.5
SCALE = 3.0  # Larger features are held back less by the penalty in fitting.
ARTICLES_AT_ONCE = 2000


class Brief(Struct, array_like=True, gc=False):
    """What grouping knows of an article with a main event. Words are plain."""

    published: int  # An ordinal, or UNDATED.
    day: int  # The event's; 0 if unknown.
    headline_words: list[str]
    lead_words: list[str]
    headline: str
    lead: str
    headline_places: list[str]
    subject: str  # Its name, if it has one.
    trigger: str  # The first of its synonyms.
    object: str
    negated: bool
    planned: bool
    place: str
    type: str
    weight: float  # What an editor would give it alone.


class Pairs(NamedTuple):
    """Columns with a row for each pair of articles, in order of the later one."""

    later: np.ndarray
    earlier: np.ndarray
    features: Columns
    shared: csr_array  # Ones for the words that both open with, in the columns of their terms.
    repeats: np.ndarray  # The same triple in much the same words is one event, even in texts too short for the model.


def compare(briefs: Sequence[Brief]) -> Iterator[Pairs]:
    """Each article with the earlier ones most like it, a batch at a time. `briefs` are in order of time."""
    if briefs:
        shelf = Shelf(briefs)
        for later, earlier in shelf.neighbours():
            yield shelf.pairs(later, earlier)


def _windows(published: np.ndarray) -> bags.Windows:
    days = np.where(published == UNDATED, published.max() + STORY_DAYS + 1, published)
    return bags.Windows(np.searchsorted(days, days - STORY_DAYS), np.searchsorted(days, days, "right"))


class View:
    """One kind of term, as the rarity of each in each article."""

    def __init__(self, rarities: csr_array) -> None:
        self.rarities = rarities
        self.squares = (rarities * rarities).sum(axis=1)

    def likeness(self, name: str, later: np.ndarray, earlier: np.ndarray) -> Columns:
        products = self.rarities[later] * self.rarities[earlier]
        lengths = np.sqrt(self.squares[later] * self.squares[earlier])
        shared = products.sqrt().sum(axis=1)
        return {
            name: SCALE * np.sqrt(products.sum(axis=1) / np.maximum(lengths, 1)),
            f"shared {name}": np.sqrt(shared) / SCALE,
            f"no shared {name}": (shared == 0) & (lengths > 0),
        }

    def coverage(self, name: str, whole: "View", later: np.ndarray, earlier: np.ndarray) -> Columns:
        """The share of this part of each article that the other has anywhere."""
        shares = [
            (self.rarities[one] * whole.rarities[other]).sum(axis=1) / np.maximum(self.squares[one], 1)
            for one, other in ((later, earlier), (earlier, later))
        ]
        return {
            f"less covered {name}": SCALE * np.minimum(*shares),
            f"more covered {name}": SCALE * np.maximum(*shares),
        }


class Shelf:
    """A run's articles, ready to be compared."""

    def __init__(self, briefs: Sequence[Brief]) -> None:
        self.briefs = briefs
        self.published = np.array([brief.published for brief in briefs])
        self.day = np.array([brief.day for brief in briefs])
        self.weight = np.array([brief.weight for brief in briefs])
        self.negated = np.array([brief.negated for brief in briefs])
        self.planned = np.array([brief.planned for brief in briefs])
        self.trigger = bags.terms_of(brief.trigger for brief in briefs)
        self.saying = bags.terms_of(f"{one.subject}|{one.trigger}|{one.object}|{one.day}" for one in briefs)
        self.openings = [f"{brief.headline} {brief.lead}" for brief in briefs]
        windows = _windows(self.published)

        headlines = bags.word_uses([brief.headline_words for brief in briefs])
        leads = bags.word_uses([brief.lead_words for brief in briefs])
        self.postings = bags.postings(bags.joined(headlines, leads), windows)
        self.words = View(bags.rarities(self.postings, len(briefs)))
        self.headlines = View(self.words.rarities * bags.presence(headlines, len(briefs)))
        self.phrases = View(bags.rarities(bags.postings(bags.phrase_uses(leads), windows), len(briefs)))
        self.first_words = bags.presence(bags.joined(headlines, bags.first_uses(leads, FIRST_WORDS)), len(briefs))

    def neighbours(self) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """Later and earlier articles. Each finds the others by the weightiest of its words that any other has."""
        listed, count = self.postings, len(self.briefs)
        by_article = np.argsort(listed.article, kind="stable")
        emphasised = self.words.rarities + (HEADLINE_EMPHASIS - 1) * self.headlines.rarities
        weight = np.empty(len(by_article))
        weight[by_article] = emphasised.data  # Its cells are in order of article and then of term.
        weight /= np.sqrt(np.bincount(listed.article, weight * weight, count))[listed.article]

        shared = np.flatnonzero(listed.end - listed.start > 1)
        key_rows = shared[_best_of_each(listed.article[shared], weight[shared], KEY_WORDS)]
        bounds = np.searchsorted(listed.article[key_rows], np.arange(ARTICLES_AT_ONCE, count, ARTICLES_AT_ONCE))
        for rows in np.split(key_rows, bounds):
            holders = np.minimum(rows - listed.start[rows], ARTICLES_PER_WORD)
            own = np.repeat(rows, holders)
            others = own - 1 - bags.places_in_runs(np.repeat(np.arange(len(rows)), holders))
            cells = (listed.article[own], listed.article[others])
            likeness = csr_array((weight[own] * weight[others], cells), (count, count)).tocoo()
            is_alike = likeness.data >= LEAST_LIKENESS
            later, earlier = likeness.row[is_alike], likeness.col[is_alike]
            nearest = _best_of_each(later, likeness.data[is_alike], NEIGHBOURS)
            later, earlier = later[nearest], earlier[nearest]
            # A denial has the words of what it denies, but must not be counted as one more report of it.
            denies = (self.trigger[later] == self.trigger[earlier]) & (self.negated[later] != self.negated[earlier])
            if not denies.all():
                yield later[~denies], earlier[~denies]

    def pairs(self, later: np.ndarray, earlier: np.ndarray) -> Pairs:
        features = self._text_features(later, earlier) | self._event_features(later, earlier)
        says_the_same = (self.saying[later] == self.saying[earlier]) & (self.planned[later] == self.planned[earlier])
        cosine = (features["words"] / SCALE) ** 2
        shared = self.first_words[later] * self.first_words[earlier]
        return Pairs(later, earlier, features, shared, says_the_same & (cosine >= REPEATING_COSINE))

    def _text_features(self, later: np.ndarray, earlier: np.ndarray) -> Columns:
        return {
            "bias": np.full(len(later), SCALE),
            **self.words.likeness("words", later, earlier),
            **self.phrases.likeness("phrases", later, earlier),
            **self.headlines.likeness("headline words", later, earlier),
            **self.headlines.coverage("headline", self.words, later, earlier),
        }

    def _event_features(self, later: np.ndarray, earlier: np.ndarray) -> Columns:
        pairs = list(zip(later.tolist(), earlier.tolist(), strict=True))
        agreements = np.array([_agreements(self.briefs[one], self.briefs[other]) for one, other in pairs])
        subject, object_, place, type_ = agreements.T
        forth = np.array([_mentions(self.briefs[one], self.openings[other]) for one, other in pairs])
        back = np.array([_mentions(self.briefs[other], self.openings[one]) for one, other in pairs])
        subjects, objects, places_found, places_missing = (forth.astype(int) + back).T
        same_trigger = self.trigger[later] == self.trigger[earlier]
        are_dated = (self.day[later] > 0) & (self.day[earlier] > 0)
        days_apart = self.published[later] - self.published[earlier]
        return {
            "subject": subject > 0,
            "object": object_ > 0,
            "place": place > 0,
            "type": type_ > 0,
            "other object": object_ < 0,
            "other place": place < 0,
            "other type": type_ < 0,
            "subjects mentioned": subjects,
            "objects mentioned": objects,
            "headline places found": places_found,
            "a headline's place missing": places_missing > 0,
            "both headlines' places missing": places_missing > 1,
            "trigger": same_trigger,
            "same deed of another": same_trigger & (np.minimum(subject, object_) < 0),
            "same triple": same_trigger & (subject > 0) & (object_ >= 0),
            "planned and done": same_trigger & (self.planned[later] != self.planned[earlier]),
            "same day": are_dated & (self.day[later] == self.day[earlier]),
            "other day": are_dated & (self.day[later] != self.day[earlier]),
            "published apart": days_apart > 0,
            "published further apart": days_apart > 1,
            "lesser weight": SCALE * np.minimum(self.weight[later], self.weight[earlier]),
            "greater weight": SCALE * np.maximum(self.weight[later], self.weight[earlier]),
        }


def _best_of_each(group: np.ndarray, value: np.ndarray, count: int) -> np.ndarray:
    """The rows of each group's highest values, in order of group."""
    order = np.lexsort((-value, group))
    return order[bags.places_in_runs(group[order]) < count]


def _alike(one: str, other: str) -> int:
    """1 if one holds the other, -1 if not, and 0 if either is unknown."""
    return 0 if not (one and other) else 1 if one in other or other in one else -1


def _agreements(one: Brief, other: Brief) -> tuple[int, int, int, int]:
    return (
        _alike(one.subject, other.subject),
        _alike(one.object, other.object),
        _alike(one.place, other.place),
        _alike(one.type, other.type),
    )


def _mentions(brief: Brief, text: str) -> tuple[bool, bool, bool, bool]:
    """Whether a text has an article's subject and its object, and whether it has and lacks a place of its headline."""
    found = [place in text for place in brief.headline_places]
    return brief.subject in text, brief.object in text, any(found), not all(found)
