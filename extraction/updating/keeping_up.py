"""“Keep up to date”: launching the updates that are due, and deleting those that are superseded."""

import contextlib

from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet, Subquery

from corpora.locks import hold_off_deletions, lock_current
from corpora.models import Corpus
from eventsite.errors import Refusal
from eventsite.jobs.models import Job
from extraction.models import Run
from extraction.runs.services import delete_run, launch_update

UPDATES_KEPT = 2  # The current one, and the one that it is compared with.


def corpora_due() -> QuerySet[Corpus]:
    """Those whose events are behind their documents. Arrivals wait for imports and runs under way, and go together."""
    runs = Run.objects.filter(corpus=OuterRef("pk"))
    current = runs.filter(adopted_at__isnull=False).order_by("-adopted_at")
    at_work = Job.objects.filter(
        Q(kind=Job.Kind.IMPORT) | Q(run__trial=False), corpus=OuterRef("pk"), state__in=Job.ACTIVE
    )
    # An update that failed or was cancelled is not tried again until more documents come.
    given_up = runs.filter(
        is_update=True, last_document=OuterRef("last_document"), job__state__in=[Job.State.FAILED, Job.State.CANCELLED]
    )
    kept = Corpus.objects.filter(~Exists(at_work), ~Exists(given_up), keep_up_to_date=True, document_count__gt=0)
    return kept.alias(
        covered=Subquery(current.values("last_document")[:1]), edition=Subquery(current.values("edition")[:1])
    ).filter(Q(covered=None) | Q(covered__lt=F("last_document")) | Q(edition__gt=0))


def launch_due_updates() -> None:
    for corpus_id in corpora_due().values_list("pk", flat=True):
        # A corpus that has just been deleted or emptied must not hold up the others.
        with contextlib.suppress(Refusal), transaction.atomic():
            hold_off_deletions(corpus_id)
            lock_current(corpus_id)
            if corpus := corpora_due().filter(pk=corpus_id).first():
                launch_update(corpus, None)


def delete_superseded_updates() -> None:
    """One that people are judging stays."""
    later = Run.objects.filter(corpus=OuterRef("corpus"), pk__gt=OuterRef("pk"), adopted_at__isnull=False)
    ended = Run.objects.filter(is_update=True, round=None).exclude(job__state__in=Job.ACTIVE)
    superseded = ended.alias(successor=Subquery(later.order_by("pk").values("pk")[UPDATES_KEPT - 1 : UPDATES_KEPT]))
    for run in superseded.exclude(successor=None).select_related("job").defer("facts"):
        with contextlib.suppress(Job.DoesNotExist):  # Another worker was quicker.
            delete_run(run)
