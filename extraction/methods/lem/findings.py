"""Events in words, ranked, with the tweets that report them."""

import datetime
from collections.abc import Callable, Iterator
from itertools import chain, compress, pairwise

import numpy as np
from msgspec import Struct, structs

from eventsite.cores import map_on_cores
from extraction.languages.posts import EPOCH
from extraction.methods.lem import evidence, headlines
from extraction.methods.lem.events import Choice, Event, Outcome
from extraction.methods.lem.ranking import Standing, standings
from extraction.methods.lem.sparse import largest
from extraction.methods.lem.tweets import NONE, Tweets, count_pairs, keep_events, members, sizes
from extraction.pipeline.arrays import offsets_of, ranges
from extraction.pipeline.findings import Evidence, Finding, Slot
from extraction.places.lookup import place_at

BATCH_TWEETS = 20_000


class FindingBatch(Struct):
    """Findings with their evidence still in arrays, so that making it into objects is shared among the workers."""

    findings: list[Finding]
    ids: np.ndarray  # The tweets of one finding after another.
    weights: np.ndarray
    span_counts: np.ndarray
    spans: np.ndarray  # Rows of slot, start and end.

    def __iter__(self) -> Iterator[Finding]:
        flat, ends = self.spans.ravel().tolist(), (3 * offsets_of(self.span_counts)).tolist()
        spans = [flat[start:end] for start, end in pairwise(ends)]
        tweets, start = list(map(Evidence, self.ids.tolist(), spans, self.weights.tolist())), 0
        for finding in self.findings:
            yield structs.replace(finding, evidence=tweets[start : start + finding.size])
            start += finding.size


def _usual_forms(tweets: Tweets, events: list[Event], labels: np.ndarray, said: np.ndarray) -> list[list[str]]:
    """Each event's keywords as its own tweets mostly write them: "shot" here, "shooting" there."""
    field, forms = tweets.features.keywords, tweets.vocabulary.keywords.forms
    owners = labels[field.tweets()[said]]
    second = field.values[said] != np.array([event.keywords.first for event in events])[owners]
    usual = largest(count_pairs(2 * owners + second, tweets.features.forms[said], (2 * len(events), len(forms))), 1)
    return [[forms[form] for form in usual.indices[start:end]] for start, end in pairwise(usual.indptr[::2])]


def _finding(tweets: Tweets, event: Event, standing: Standing, size: int, keywords: list[str], first: int) -> Finding:
    vocabulary = tweets.vocabulary
    slots: dict[str, tuple[Choice, Callable[[int], str]]] = {
        "entity": (event.entity, vocabulary.spellings.texts.__getitem__),
        "date": (event.date, lambda day: str(EPOCH + datetime.timedelta(day))),
        "location": (event.location, vocabulary.spellings.texts.__getitem__),
        "keyword": (event.keywords, vocabulary.keywords.words.__getitem__),
    }
    runners_up = {
        slot: [[text(value), round(float(share), 3)] for value, share in choice.runners_up]
        for slot, (choice, text) in slots.items()
    }
    place = place_at(event.location.place) if event.location.place != NONE else None
    return Finding(
        rank=standing.rank,
        story=standing.rank,
        parent=standing.parent,
        importance=standing.importance,
        size=size,
        score=round(event.score, 3),
        entity=vocabulary.spellings.texts[event.entity.first] if event.entity.chosen else "",
        keywords=keywords,
        location=vocabulary.spellings.texts[event.location.first] if event.location.chosen else "",
        place=place.id if place else "",
        latitude=place and place.latitude,
        longitude=place and place.longitude,
        date=EPOCH + datetime.timedelta(event.date.first) if event.date.chosen else None,
        parts={name: round(value, 3) for name, value in event.parts.items()},
        details={"runners_up": runners_up, "date_reason": event.date_reason},
        first_report=first,
        evidence=[],
    )


def _batches_of(
    tweets: Tweets, outcome: Outcome, ranked: dict[int, Standing], kin: headlines.Kin
) -> Iterator[FindingBatch]:
    """Of the events, or of the developments. Those without a rank are left out."""
    kept = np.isin(np.arange(len(outcome.events)), list(ranked))
    events, labels = list(compress(outcome.events, kept)), keep_events(outcome.labels, kept)
    if not events:
        return
    items = evidence.slot_items(tweets, events, labels)
    _, said = items[Slot.KEYWORD]
    weights, held = headlines.weights(tweets, labels, items, kin), members(labels)
    in_order = [ranked[number] for number in sorted(ranked)]
    keywords = _usual_forms(tweets, events, labels, said)
    first_reports = tweets.features.ids[evidence.first_reports(tweets, labels, weights)].tolist()
    rows = zip(events, in_order, sizes(labels).tolist(), keywords, first_reports, strict=True)
    findings = [_finding(tweets, *row) for row in rows]
    span_counts, spans = evidence.spans(tweets, labels, items)
    span_starts = offsets_of(span_counts)
    _, firsts = np.unique(held.indptr[:-1] // BATCH_TWEETS, return_index=True)
    for first, last in pairwise([*firsts, len(events)]):
        own = held.indices[held.indptr[first] : held.indptr[last]]
        own_spans = spans[ranges(span_starts[own], span_counts[own])]
        yield FindingBatch(findings[first:last], tweets.features.ids[own], weights[own], span_counts[own], own_spans)


def batches(tweets: Tweets, outcome: Outcome, most: int | None) -> Iterator[FindingBatch]:
    """The `most` best events, and their developments."""
    inner = outcome.developments
    of_events, of_developments = standings(outcome.events, inner.events if inner else [], most)
    levels = [(outcome, of_events, headlines.Kin(developments=inner.labels if inner else None))]
    if inner:
        levels.append((inner, of_developments, headlines.Kin(parents=outcome.labels)))
    return chain.from_iterable(map_on_cores(lambda level: list(_batches_of(tweets, *level)), levels))
