"""An event by its key, and what each run added to it."""

import datetime
from collections import Counter
from typing import NamedTuple

import numpy as np
from django.db.models import Count, F, QuerySet

from extraction.lasting.current import shown_run
from extraction.models import Coverage, Event, LastingEvent, Mention

SAMPLE = 1000  # Of a vanished event's documents, to find the event that has them now.


class Addition(NamedTuple):
    run: int  # It may have been deleted since.
    at: datetime.datetime
    documents: int


class History(NamedTuple):
    first_found: datetime.datetime | None  # None for what only trials have found.
    additions: list[Addition]  # The latest first.


def event_with_key(corpus_id: int, key: str) -> Event | None:
    """The current event of this key; or the one that it has become part of; or as an earlier run had it."""
    run = shown_run(corpus_id)
    if run is None:
        return None
    found = run.events.filter(key=key).first() or _successor(corpus_id, run.pk, key)
    if found:
        return found
    run_ids = list(run.corpus.runs.done().values_list("pk", flat=True))
    earlier = Event.objects.filter(run__in=run_ids, key=key)
    return earlier.order_by(F("run__adopted_at").desc(nulls_last=True), "-run").first()


def _successor(corpus_id: int, run_id: int, key: str) -> Event | None:
    lasting = LastingEvent.objects.filter(corpus=corpus_id, key=key, listed_at__isnull=False).first()
    if lasting is None:
        return None
    documents = np.frombuffer(lasting.documents, ">i8")[:SAMPLE].tolist()
    holders = (
        Mention.objects.filter(run=run_id, document__in=documents).values_list("event").annotate(shared=Count("*"))
    )
    holding_most = [event for event, shared in holders if 2 * shared >= len(documents)]
    return Event.objects.filter(pk__in=holding_most).order_by("size", "rank").first()


def reports_of(event: Event) -> QuerySet[Mention]:
    """A tuple's posts, or the triples of a triple's story."""
    if event.run.shape.in_one_sentence:
        return Mention.objects.filter(
            event__in=list(event.run.events.filter(story=event.story).values_list("pk", flat=True))
        )
    return event.mentions.all()


def added_reports(event: Event) -> QuerySet[Mention]:
    """Those from documents added since the run that its own is compared with, the most telling first."""
    if event.run.added_after is None:
        return Mention.objects.none()
    added = reports_of(event).filter(document__gt=event.run.added_after)
    return added.prefetch_related("document").order_by("position", "event")


def history_of(event: Event) -> History:
    steps = list(Coverage.objects.filter(corpus=event.corpus_id).order_by("last_document"))
    documents = np.unique(np.array(reports_of(event).values_list("document", flat=True), np.int64))
    step_of_each = np.searchsorted([step.last_document for step in steps], documents)
    counts = Counter(step_of_each[step_of_each < len(steps)].tolist())
    additions = [Addition(steps[n].run_number, steps[n].reached_at, counts[n]) for n in sorted(counts, reverse=True)]
    if event.run.shape.in_one_sentence:
        return History(additions[-1].at if additions else None, additions)
    lasting = LastingEvent.objects.filter(corpus=event.corpus_id, key=event.key)
    return History(lasting.values_list("listed_at", flat=True).first(), additions)
