"""An import as a job. It is one step, so that its documents appear together or not at all."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice

import msgspec
from msgspec.structs import astuple

from corpora.imports import uploads
from corpora.imports.storing import Intake
from corpora.languages import retell_language, settle_zone
from corpora.models import Import, Rejection
from corpora.readers.documents import Reader, nothing_read
from corpora.readers.records import Record, Rejected
from eventsite.bulk import copy_rows
from eventsite.jobs.models import Job
from eventsite.jobs.plans import Plan, Progress

BATCH_ROWS = 5_000
BATCH_CHARACTERS = 4_000_000
READING_SHARE = 0.6  # Of the time; adding the rows to the corpus takes the rest.
REPORT_FIELDS = (
    *("imported", "duplicates", "rejected", "undated", "earliest", "latest"),
    *("first_document", "last_document", "notes", "sources"),
)

Items = Iterator[Record | Rejected]


class ImportPlan(Plan):
    queue = "imports"

    def stages(self) -> Sequence[str]:
        return ["Importing"]

    def work(self, stage: int, number: int, progress: Progress) -> None:
        upload = Import.objects.select_related("corpus").get(job=self.job)

        def read(reader: Reader) -> Iterator[Items]:
            for name, stream in uploads.stored_files(upload, lambda fraction: progress(READING_SHARE * fraction)):
                yield reader.read(name, stream)

        load(upload, read)

    def clean_up(self) -> None:
        if self.job.state != Job.State.FAILED:  # After a failure, other options may do.
            uploads.drop(Import.objects.filter(job=self.job))


def load(upload: Import, read: Callable[[Reader], Iterable[Items]]) -> None:
    """Add what a reader makes of each file to the corpus, and write the report."""
    corpus = upload.corpus
    reader = Reader(corpus.kind, upload.reading_options, corpus.zone)
    batches = _batches(read(reader))
    opening = list(islice(batches, 1))
    first_texts = [item.whole_text for _, batch in opening for item in batch if isinstance(item, Record)]
    if settle_zone(corpus, first_texts):  # Their times were read on the wrong clock.
        reader = Reader(corpus.kind, upload.reading_options, corpus.zone)
        opening, batches = [], _batches(read(reader))

    intake, first_rejected = Intake(upload), None
    for file, batch in chain(opening, batches):
        intake.take(file, (item for item in batch if isinstance(item, Record)))
        if rejected := [item for item in batch if isinstance(item, Rejected)]:
            fields = ["upload", *Rejected.__struct_fields__]
            copy_rows(Rejection, fields, ((upload.pk, *astuple(item)) for item in rejected))
            upload.rejected += len(rejected)
            first_rejected = first_rejected or rejected[0]
    if not intake.count:
        raise nothing_read(first_rejected)
    intake.add_to_corpus()
    if 2 * upload.imported >= corpus.document_count or not corpus.language:
        retell_language(corpus)
    upload.notes, upload.sources = intake.notes() + reader.notes(), msgspec.to_builtins(reader.sources)
    upload.save(update_fields=REPORT_FIELDS)


def _batches(files: Iterable[Items]) -> Iterator[tuple[int, list[Record | Rejected]]]:
    """Each with the number of its file."""
    for file, items in enumerate(files):
        while batch := _batch(items):
            yield file, batch


def _batch(items: Items) -> list[Record | Rejected]:
    """Read before COPY starts, since the file itself comes through the same connection."""
    batch, size = [], 0
    for item in islice(items, BATCH_ROWS):
        batch.append(item)
        size += len(item.text) if isinstance(item, Record) else len(item.content)
        if size > BATCH_CHARACTERS:
            break
    return batch
