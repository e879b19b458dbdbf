"""A surge is news of itself: the debate, after its preview. It multiplies an event, by more than a handful."""

import datetime

from django.utils import timezone

from eventsite import bulk
from extraction.models import Coverage, Run

FACTOR = 3
LEAST_DOCUMENTS = {"post": 20, "article": 3}
# Where updates follow one another quickly, a surge comes a little at a time. This is how long it may take.
PERIOD = datetime.timedelta(hours=6)

GROWN_STORIES = """
    SELECT story, count(DISTINCT document_id), count(DISTINCT document_id) FILTER (WHERE document_id > %(lately)s),
           count(DISTINCT document_id) FILTER (WHERE document_id > %(added)s)
    FROM extraction_event event JOIN extraction_mention ON event_id = event.id
    WHERE event.run_id = %(run)s AND story = ANY(%(stories)b) GROUP BY story"""


def mark_surges(run: Run) -> list[int]:
    """Among the run's grown events. Gives their ranks."""
    if run.added_after is None or run.added_after >= run.last_document:
        return []
    grown = run.events.filter(change="grown")
    stories = list(grown.values_list("story", flat=True).distinct())
    if not stories:
        return []
    long_covered = Coverage.objects.filter(corpus=run.corpus_id, reached_at__lte=timezone.now() - PERIOD)
    lately = long_covered.order_by("last_document").values_list("last_document", flat=True).last() or run.added_after
    counts = bulk.select(GROWN_STORIES, {"run": run.pk, "stories": stories, "lately": lately, "added": run.added_after})
    least = LEAST_DOCUMENTS[run.shape.document]
    surging = grown.filter(story__in=[story for story, *sizes in counts if _surges(least, *sizes)])
    surging.update(surged=True)
    return list(surging.values_list("rank", flat=True))


def _surges(least: int, size: int, recent: int, added: int) -> bool:
    """At once, or with this update as the one that completes it. `recent` documents include the `added` ones."""

    def multiplies(gained: int, before: int) -> bool:
        return before > 0 and gained >= max(least, FACTOR * before)

    long_had = size - recent
    completes = multiplies(recent, long_had) and not multiplies(recent - added, long_had)
    return completes or multiplies(added, size - added)
