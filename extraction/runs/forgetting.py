"""Documents are being deleted. Runs lose them as evidence, and with them the events that had no other."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import Q, QuerySet

from corpora.models import Corpus
from eventsite import bulk
from eventsite.jobs import services as jobs
from eventsite.jobs.models import Job
from extraction.exploring.columns import gathered
from extraction.models import CachedText, Catalogue, Handover, Run
from extraction.runs.storing import store_totals

COUNT_EVENTS = """
    SELECT count(*),
           count(*) FILTER (WHERE lost = (SELECT count(*) FROM extraction_mention WHERE event_id = hit.event))
    FROM (SELECT event_id, count(*) FROM extraction_mention WHERE document_id = ANY(%b) GROUP BY 1) hit(event, lost)"""
COUNT_READ = """
    SELECT count(*) FROM corpora_document, LATERAL (SELECT (published_at AT TIME ZONE %(zone)s)::date AS day) clock
    WHERE id = ANY(%(ids)b) AND id <= %(last)s
      AND (%(since)s::date IS NULL OR day >= %(since)s) AND (%(until)s::date IS NULL OR day <= %(until)s)"""

DELETE_MENTIONS = """
    WITH lost AS (DELETE FROM extraction_mention WHERE document_id = ANY(%(ids)b) RETURNING event_id)
    SELECT run_id, array_agg(id), array_agg(DISTINCT story) FROM extraction_event
    WHERE id IN (SELECT event_id FROM lost) GROUP BY run_id"""
DELETE_EMPTY_EVENTS = """
    DELETE FROM extraction_event event
    WHERE id = ANY(%(events)b) AND NOT EXISTS (SELECT FROM extraction_mention WHERE event_id = event.id)"""
MEND_TUPLES = [
    # By way of negative numbers, since no two mentions may have one position even for a moment.
    """UPDATE extraction_mention mention SET position = -turn
       FROM (SELECT event_id, position, row_number() OVER (PARTITION BY event_id ORDER BY position) AS turn
             FROM extraction_mention WHERE event_id = ANY(%(events)b)) kept
       WHERE (mention.event_id, mention.position) = (kept.event_id, kept.position) AND kept.position <> turn - 1""",
    "UPDATE extraction_mention SET position = -position - 1 WHERE event_id = ANY(%(events)b) AND position < 0",
    """UPDATE extraction_event SET size = kept.count, first_reported = greatest(first_reported, kept.first)
       FROM (SELECT event_id, count(*), min(published_at) AS first
             FROM extraction_mention JOIN corpora_document ON id = document_id
             WHERE event_id = ANY(%(events)b) GROUP BY event_id) kept
       WHERE id = kept.event_id""",
]
MEND_STORIES = [
    """UPDATE extraction_event event SET story = kept.best, size = kept.articles
       FROM (SELECT story, min(rank) AS best, count(DISTINCT document_id) AS articles
             FROM extraction_event report JOIN extraction_mention ON event_id = report.id
             WHERE report.run_id = %(run)s AND story = ANY(%(stories)b) GROUP BY story) kept
       WHERE run_id = %(run)s AND event.story = kept.story"""
]


class Touched(NamedTuple):
    runs: int
    runs_under_way: int
    events: int
    events_emptied: int


def touched(corpus: Corpus, documents: Sequence[int]) -> Touched:
    if not documents:
        return Touched(0, 0, 0, 0)
    [(events, emptied)] = bulk.select(COUNT_EVENTS, [documents])
    read = sum(1 for run in _done_runs(corpus) if _count_read(run, documents))
    return Touched(read, _readers_of(corpus).filter(job__state__in=Job.ACTIVE).count(), events, emptied)


def forget_documents(corpus: Corpus, documents: Sequence[int]) -> None:
    readers = _readers_of(corpus)
    for run in readers.filter(job__state__in=Job.ACTIVE).select_related("job"):
        jobs.cancel(run.job)
        if run.is_update:  # So that another follows.
            run.job.delete()
    Handover.objects.filter(run__in=readers).delete()
    CachedText.objects.filter(corpus__in={corpus.pk, *readers.values_list("corpus", flat=True)}).delete()

    losses = {run: (events, stories) for run, events, stories in bulk.select(DELETE_MENTIONS, {"ids": documents})}
    for run in _done_runs(corpus):
        if read := _count_read(run, documents):
            run.edition, run.document_count = run.edition + 1, max(run.document_count - read, 0)
            run.save(update_fields=["edition", "document_count"])
        if run.pk in losses:
            _mend(run, *losses[run.pk])


def _readers_of(corpus: Corpus) -> QuerySet[Run]:
    """Its own runs, and those that take headlines from it."""
    return Run.objects.filter(Q(corpus=corpus) | Q(titles=corpus))


def _done_runs(corpus: Corpus) -> QuerySet[Run]:
    return corpus.runs.done().defer("facts").order_by("pk")


def _count_read(run: Run, documents: Sequence[int]) -> int:
    if run.covers_all_days:
        return sum(document <= run.last_document for document in documents)
    days = {"zone": run.time_zone, "since": run.since, "until": run.until}
    return bulk.select(COUNT_READ, {"ids": documents, "last": run.last_document, **days})[0][0]


def _mend(run: Run, events: list[int], stories: list[int]) -> None:
    for statement in [DELETE_EMPTY_EVENTS, *(MEND_STORIES if run.shape.in_one_sentence else MEND_TUPLES)]:
        bulk.execute(statement, {"run": run.pk, "events": events, "stories": stories})
    Catalogue.objects.filter(run=run).delete()
    store_totals(run, [gathered(run, list(run.events.values_list("pk", flat=True)))])
