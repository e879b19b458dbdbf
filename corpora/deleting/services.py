"""Deleting documents from everywhere, and saying first what that touches."""

from importlib import import_module
from typing import NamedTuple

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet

from corpora.imports import service as imports
from corpora.languages import retell_language
from corpora.locks import lock_for_deletion
from corpora.models import Corpus, Document, Import
from corpora.models.documents import lock_documents, recount_documents
from eventsite import bulk
from eventsite.errors import Refusal


class Impact(NamedTuple):
    documents: int
    runs: int
    runs_under_way: int
    events: int
    events_emptied: int
    verdicts: int
    gold_events: int
    labelled_documents: int


def _ids(documents: QuerySet[Document]) -> list[int]:
    return list(documents.order_by().values_list("pk", flat=True))


def impact_of(corpus: Corpus, documents: QuerySet[Document]) -> Impact:
    ids = _ids(documents)
    counts = {"documents": len(ids)}
    for keeper in settings.DOCUMENT_KEEPERS:
        counts |= import_module(keeper).touched(corpus, ids)._asdict()
    return Impact(**counts)


@transaction.atomic
def delete_documents(corpus: Corpus, documents: QuerySet[Document]) -> int:
    """Says how many there were. Verdicts and gold events stay."""
    lock_documents(corpus)
    lock_for_deletion(corpus.pk)
    ids = _ids(documents.filter(corpus=corpus))
    if ids:
        for keeper in settings.DOCUMENT_KEEPERS:
            import_module(keeper).forget_documents(corpus, ids)
        bulk.execute("DELETE FROM corpora_document WHERE id = ANY(%b)", [ids])
        _forget_in_reports(corpus)
        recount_documents(corpus)
        retell_language(corpus)
    return len(ids)


def _forget_in_reports(corpus: Corpus) -> None:
    """An import's report quotes the start of each column's first value."""
    for upload in corpus.imports.exclude(sources=[]).only("corpus", "sources"):
        blanked = [source | {"columns": dict.fromkeys(source["columns"], "")} for source in upload.sources]
        if blanked != upload.sources:
            Import.objects.filter(pk=upload.pk).update(sources=blanked)


def brought_by(upload: Import) -> QuerySet[Document]:
    if upload.imported and not upload.last_document:
        raise Refusal(
            "An earlier version of Eventsite ran this import at the same time as another, and did not record which "
            "documents were its own. Choose them on the Documents page."
        )
    return upload.documents


def undo_import(upload: Import) -> int:
    """Stop it if need be, and delete its documents and its report. Says how many documents there were."""
    imports.cancel(upload)
    with transaction.atomic():
        count = delete_documents(upload.corpus, brought_by(upload))
        job = upload.job
        upload.delete()
        if job:
            job.delete()
    return count
