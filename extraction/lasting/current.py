"""Which run holds a corpus's current events. Any other is an earlier state of them, or somebody's trial."""

from collections.abc import Mapping
from typing import Any

import msgspec
from django.conf import settings
from django.db import connection
from django.db.models import F, Max
from django.utils import timezone
from django.utils.module_loading import import_string

from corpora.locks import lock_current
from corpora.models import Corpus
from extraction.methods.registry import method_for
from extraction.models import Coverage, Run

# An update leaves most events as they were, and only those whose size has changed are written again.
REMEMBER = """
    INSERT INTO extraction_lastingevent (corpus_id, key, is_development, listed_at, documents)
    SELECT %(corpus)s, key, parent IS NOT NULL, %(listed_at)s,
           (SELECT string_agg(int8send(document_id), '') FROM extraction_mention WHERE event_id = event.id)
    FROM extraction_event event
    WHERE run_id = %(run)s AND NOT (%(is_partial)s AND EXISTS (
        SELECT FROM extraction_lastingevent
        WHERE corpus_id = %(corpus)s AND key = event.key AND listed_at IS NOT NULL AND length(documents) = 8 * size))
    ON CONFLICT (corpus_id, key) DO UPDATE
    SET documents = excluded.documents, is_development = excluded.is_development,
        listed_at = coalesce(extraction_lastingevent.listed_at, excluded.listed_at)
    WHERE excluded.listed_at IS NOT NULL"""


def current_run(corpus_id: int) -> Run | None:
    return (
        Run.objects.filter(corpus=corpus_id, adopted_at__isnull=False)
        .select_related("job")
        .order_by("adopted_at")
        .last()
    )


def shown_run(corpus_id: int) -> Run | None:
    """The run with the current events or, while there are only trials, the latest of those."""
    done = Run.objects.done().filter(corpus=corpus_id).select_related("job")
    return done.order_by(F("adopted_at").desc(nulls_last=True), "-pk").first()


def covered(corpus_id: int) -> int | None:
    """The last document that the corpus's current events have covered."""
    return Coverage.objects.filter(corpus=corpus_id).aggregate(last=Max("last_document"))["last"]


def has_settings(run: Run, preset: str, chosen: Mapping[str, Any]) -> bool:
    """A setting that only one version of Eventsite has makes no difference."""
    return run.preset == preset and all(run.settings.get(name, value) == value for name, value in chosen.items())


def is_trial(corpus: Corpus, current: Run | None, preset: str, chosen: Mapping[str, Any]) -> bool:
    """For a run over all days. It is no trial if it has the current settings, or the defaults and none were pinned."""
    if current is None or has_settings(current, preset, chosen):
        return False
    defaults = msgspec.to_builtins(method_for(corpus.kind).presets["default"])
    return current.pinned or (preset, chosen) != ("default", defaults)


def set_baseline(run: Run) -> None:
    """Settle what the run is compared with, once its findings are in. For other days or another preset: nothing."""
    current = current_run(run.corpus_id)
    comparable = not run.trial or (run.covers_all_days and current is not None and current.preset == run.preset)
    run.added_after = covered(run.corpus_id) if comparable else None
    run.previous = current or run.previous
    run.save(update_fields=["added_after", "previous"])


def conclude(run: Run) -> None:
    """Remember a run's events as it ends and, unless it is a trial, make them the corpus's current ones."""
    lock_current(run.corpus_id)
    # Of two runs at once, the second would announce again what the first has, or would hide its later documents.
    last_covered = covered(run.corpus_id)
    overtaken = last_covered != run.added_after or run.last_document < (last_covered or 0)
    current = current_run(run.corpus_id)
    outdated = run.is_update and current is not None and not has_settings(current, run.preset, run.settings)
    if not (run.trial or overtaken or outdated):
        run.adopted_at = timezone.now()
        run.save(update_fields=["adopted_at"])
        reached = {"run_number": run.pk, "reached_at": run.adopted_at}
        Coverage.objects.get_or_create(corpus_id=run.corpus_id, last_document=run.last_document, defaults=reached)
    if not run.shape.in_one_sentence:
        given = {"corpus": run.corpus_id, "run": run.pk, "listed_at": run.adopted_at, "is_partial": bool(run.continues)}
        with connection.cursor() as cursor:
            cursor.execute(REMEMBER, given)
    if run.adopted_at:
        for listener in settings.CURRENT_RUN_LISTENERS:
            import_string(listener)(run)
