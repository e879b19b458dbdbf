"""Events in words, ranked, with the tweets that report them."""

import datetime
from collections.abc import Callable, Iterator
from itertools import pairwise

import numpy as np
from msgspec import Struct, structs
from scipy.sparse import csr_array

from extraction.english.arrays import offsets_of, ranges
from extraction.english.features import Field, Trait, Use
from extraction.lem.events import Choice, Event, Outcome
from extraction.lem.sparse import largest, scale_columns, unit_rows
from extraction.lem.tweets import NONE, Tweets, count_pairs, members, sizes, used
from extraction.method import Evidence, Finding, Slot

BATCH_TWEETS = 20_000
EPOCH = datetime.date(1970, 1, 1)


class Batch(Struct):
    """Findings with their evidence still in arrays, so that making it into objects is shared among the workers."""

    findings: list[Finding]
    ids: np.ndarray  # The tweets of one finding after another.
    weights: np.ndarray
    span_counts: np.ndarray
    spans: np.ndarray  # Rows of slot, start and end.

    def __iter__(self) -> Iterator[Finding]:
        flat, ends = self.spans.ravel().tolist(), (3 * offsets_of(self.span_counts)).tolist()
        spans = [flat[start:end] for start, end in pairwise(ends)]
        evidence, start = list(map(Evidence, self.ids.tolist(), spans, self.weights.tolist())), 0
        for finding in self.findings:
            yield structs.replace(finding, evidence=evidence[start : start + finding.size])
            start += finding.size


def best_first(outcome: Outcome, most: int | None) -> tuple[list[Event], np.ndarray]:
    """The best events that name somebody or somewhere or something, and the labels renumbered to match."""
    said = [n for n, e in enumerate(outcome.events) if e.entity.chosen or e.location.chosen or e.keywords.chosen]
    order = sorted(said, key=lambda event: -outcome.events[event].score)[:most]
    numbers = np.full(len(outcome.events) + 1, NONE)
    numbers[order] = np.arange(len(order))
    return [outcome.events[event] for event in order], numbers[outcome.labels]


def _matches(field: Field, labels: np.ndarray, choices: list[Choice], values: np.ndarray | None = None) -> np.ndarray:
    """Which of a field's items are what their tweet's event has in that slot."""
    never = np.iinfo(np.int32).min
    table = np.array([[*choice.chosen, never, never][:2] for choice in [*choices, Choice()]], np.int32)
    first, second = table[labels[field.tweets()]].T
    values = field.values if values is None else values
    return (first == values) | (second == values)


def _spans(tweets: Tweets, events: list[Event], labels: np.ndarray, said: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """How many spans each tweet has, and the spans in the order of the tweets and of their text."""
    features, parents = tweets.features, np.append(tweets.vocabulary.places.parents, NONE)
    places, named = [event.location for event in events], features.locations.values
    around = [Choice([int(p) for p in (parents[c.first], parents[parents[c.first]]) if p != NONE]) for c in places]
    in_place = _matches(features.locations, labels, around)
    for values in (named, parents[named], parents[parents[named]]):
        in_place |= _matches(features.locations, labels, places, values)
    on_day = _matches(features.dates, labels, [event.date for event in events]) & ~used(features.dates, Use.POSTED)
    slots = [
        (Slot.ENTITY, features.entities, _matches(features.entities, labels, [event.entity for event in events])),
        (Slot.DATE, features.dates, on_day),
        (Slot.LOCATION, features.locations, in_place),
        (Slot.KEYWORD, features.keywords, said),
    ]
    table = np.concatenate(
        [np.column_stack([f.tweets()[at], np.full(at.sum(), slot), f.starts[at], f.ends[at]]) for slot, f, at in slots]
    )
    table = table[np.lexsort((table[:, 2], table[:, 0]))]
    return np.bincount(table[:, 0], minlength=len(tweets)), table[:, 1:].astype(np.int32)


def _telling(tweets: Tweets, labels: np.ndarray) -> np.ndarray:
    """How like its event each tweet is, from 0 to 1. Retweets, replies and remarks come after reports."""
    profiles = unit_rows(tweets.profiles(labels))
    profiles.sort_indices()
    terms = unit_rows(scale_columns(tweets.terms, tweets.salience)).tocoo()
    held = labels[terms.row] != NONE
    rows, columns = terms.row[held], terms.col[held]
    likeness = np.bincount(rows, terms.data[held] * profiles[labels[rows], columns], len(tweets)) if held.any() else 0
    remarks = tweets.features.traits & (Trait.RETWEET | Trait.REPLY | Trait.PERSONAL).value != 0
    return np.round(likeness * np.where(remarks, 0.8, 1), 3)


def _usual_forms(tweets: Tweets, events: list[Event], labels: np.ndarray, said: np.ndarray) -> list[list[str]]:
    """Each event's keywords as its own tweets mostly write them: "shot" here, "shooting" there."""
    field, forms = tweets.features.keywords, tweets.vocabulary.keywords.forms
    owners = labels[field.tweets()[said]]
    second = field.values[said] != np.array([event.keywords.first for event in events])[owners]
    usual: csr_array = largest(
        count_pairs(2 * owners + second, tweets.features.forms[said], (2 * len(events), len(forms))), 1
    )
    return [[forms[form] for form in usual.indices[start:end]] for start, end in pairwise(usual.indptr[::2])]


def _finding(tweets: Tweets, event: Event, rank: int, size: int, keywords: list[str]) -> Finding:
    vocabulary = tweets.vocabulary
    slots: dict[str, tuple[Choice, Callable[[int], str]]] = {
        "entity": (event.entity, vocabulary.entities.names.__getitem__),
        "date": (event.date, lambda day: str(EPOCH + datetime.timedelta(day))),
        "location": (event.location, vocabulary.places.names.__getitem__),
        "keyword": (event.keywords, vocabulary.keywords.words.__getitem__),
    }
    runners_up = {
        slot: [[text(value), round(float(share), 3)] for value, share in choice.runners_up]
        for slot, (choice, text) in slots.items()
    }
    return Finding(
        rank=rank,
        story=rank,
        size=size,
        score=round(event.score, 3),
        entity=vocabulary.entities.names[event.entity.first] if event.entity.chosen else "",
        keywords=keywords,
        location=vocabulary.places.names[event.location.first] if event.location.chosen else "",
        date=EPOCH + datetime.timedelta(event.date.first) if event.date.chosen else None,
        parts={name: round(value, 3) for name, value in event.parts.items()},
        details={"runners_up": runners_up, "date_reason": event.date_reason},
        evidence=[],
    )


def batches(tweets: Tweets, events: list[Event], labels: np.ndarray) -> Iterator[Batch]:
    if not events:
        return
    said = _matches(tweets.features.keywords, labels, [event.keywords for event in events])
    rows = zip(events, sizes(labels).tolist(), _usual_forms(tweets, events, labels, said), strict=True)
    findings = [_finding(tweets, event, rank, size, words) for rank, (event, size, words) in enumerate(rows, 1)]
    span_counts, spans = _spans(tweets, events, labels, said)
    span_starts, weights, held = offsets_of(span_counts), _telling(tweets, labels), members(labels)
    _, firsts = np.unique(held.indptr[:-1] // BATCH_TWEETS, return_index=True)
    for first, last in pairwise([*firsts, len(events)]):
        own = held.indices[held.indptr[first] : held.indptr[last]]
        own_spans = spans[ranges(span_starts[own], span_counts[own])]
        yield Batch(findings[first:last], tweets.features.ids[own], weights[own], span_counts[own], own_spans)
