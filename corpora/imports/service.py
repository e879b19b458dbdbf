"""What the pages, the API and the command do to import documents."""

import io
from collections.abc import Sequence
from typing import Any

import msgspec
from django.contrib.auth.models import User
from django.db import transaction

from corpora.access import Right, object_for
from corpora.imports import job, uploads
from corpora.imports.uploads import Files
from corpora.models import Corpus, Import
from corpora.readers.options import AUTOMATIC, Options
from corpora.readers.preview import Preview, preview
from eventsite import limits
from eventsite.errors import Conflict, Refusal
from eventsite.jobs import services as jobs
from eventsite.jobs.models import Job
from eventsite.text import plain

BATCH = "API batch"
PASTED = "Pasted text"


def import_for(user: User, import_id: int, right: Right) -> Import:
    return object_for(user, Import.objects.select_related("corpus", "job", "created_by"), right, pk=import_id)


def sent_files(files: Sequence[Any], pasted: str) -> Files:
    """A request's uploads and pasted text."""
    uploads.check_size(sum(file.size for file in files))
    text = [(PASTED, io.BytesIO(plain(pasted).encode("utf-8-sig")))] if pasted.strip() else []
    return [*((file.name, file) for file in files), *text]


@transaction.atomic
def receive(corpus: Corpus, user: User | None, files: Files, options: Options = AUTOMATIC) -> Import:
    """Store the files, to be previewed or started."""
    upload = Import.objects.create(corpus=corpus, created_by=user, options=msgspec.to_builtins(options))
    uploads.store(upload, files)
    uploads.drop_forgotten(upload.created_by_id)
    return upload


def preview_of(upload: Import, options: Options) -> Preview:
    _check_can_start(upload)
    return preview(uploads.stored_files(upload), upload.corpus.kind, options, upload.corpus.zone)


@transaction.atomic
def keep_answers(upload: Import, options: Options) -> None:
    """Remember the options chosen in a preview. Why an earlier try stopped is then out of date."""
    upload.refresh_from_db(from_queryset=Import.objects.select_for_update(no_key=True))
    if upload.can_start and options != upload.reading_options:
        upload.options, upload.job = msgspec.to_builtins(options), None
        upload.save(update_fields=["options", "job"])


@transaction.atomic
def start(upload: Import, user: User | None, options: Options) -> Import:
    """Queue an import that was previewed, or one that failed, with other options."""
    upload.refresh_from_db(from_queryset=Import.objects.select_for_update(no_key=True))
    _check_can_start(upload)
    upload.job = jobs.new_job(Job.Kind.IMPORT, upload.corpus_id, user)
    upload.options = msgspec.to_builtins(options)
    upload.save()
    jobs.start(upload.job)
    return upload


@transaction.atomic
def start_import(corpus: Corpus, user: User | None, files: Files, options: Options = AUTOMATIC) -> Import:
    return start(receive(corpus, user, files), user, options)


def cancel(upload: Import) -> None:
    """Stop it, or forget its files if it is not running. What has been imported stays."""
    if upload.job:
        jobs.cancel(upload.job)
    uploads.drop(Import.objects.filter(pk=upload.pk))
    upload.refresh_from_db()


def _check_can_start(upload: Import) -> None:
    if not upload.can_start:
        started = upload.state in (*Job.ACTIVE, Job.State.DONE)
        raise Conflict("This import has started already." if started else "Its files are gone. Upload them again.")


@transaction.atomic
def add_batch(corpus: Corpus, user: User, documents: list[Any], options: Options = AUTOMATIC) -> Import:
    """Add JSON records here and now, read as the same records in a file would be."""
    if len(documents) > limits.BATCH_DOCUMENTS:
        raise Refusal(f"A batch holds at most {limits.BATCH_DOCUMENTS:,} documents. Send several, or upload a file.")
    upload = Import.objects.create(
        corpus=corpus,
        created_by=user,
        files=[{"name": BATCH, "size": 0}],
        has_files=False,
        options=msgspec.to_builtins(options),
    )
    job.load(upload, lambda reader: [reader.read_values(BATCH, documents)])
    return upload
