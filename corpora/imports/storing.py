"""Records into the corpus, without second copies, at a cost that follows the new rows alone."""

from collections.abc import Iterable
from typing import Any

from django.db import connection

from corpora.imports import repeats
from corpora.models import Document, Import
from corpora.models.documents import count_new_documents, lock_documents
from corpora.readers.identity import digest_of
from corpora.readers.records import Record
from eventsite.bulk import analyse, copy_into

STAGED = {
    "file": "int4",  # Null where the id tells a document from its look-alikes.
    "external_id": "text",
    "digest": "bytea",
    "text": "text",
    "title_length": "int4",
    "published_at": "timestamptz",
    "author": "text",
    "category": "text",
    "metadata": "jsonb",
    "written": "text",  # Its text with any markup, or empty. Null unless version 0.1 imported its file.
}

INSERT = """
    INSERT INTO corpora_document
        (corpus_id, external_id, digest, text, title_length, published_at, author, category, metadata)
    SELECT %(corpus)s, external_id, digest, text, title_length, published_at, author, category,
        coalesce(metadata, '{{}}')
    FROM ({rows}) AS keyed
    {on_conflict}"""
SURVEY = """
    SELECT min(published_at), max(published_at), count(*) > count(DISTINCT digest || convert_to(external_id, 'UTF8'))
    FROM staged"""
WITH_IDS = """
    SELECT ctid AS place, external_id, digest, text, title_length, published_at, author, category, metadata
    FROM staged WHERE file IS NULL"""
# Without an id to go by, identical rows of one file are separate documents, as retweets are. Numbering them gives the
# same keys when the file comes again, in whatever order.
NUMBERED = """
    SELECT place,
        CASE WHEN external_id <> '' THEN external_id
             ELSE encode(substr(digest, 1, 8), 'hex') || CASE WHEN copy > 1 THEN '-' || copy ELSE '' END END,
        digest || int8send(copy), text, title_length, published_at, author, category, metadata
    FROM (SELECT *, ctid AS place, row_number() OVER (PARTITION BY digest, external_id, file ORDER BY ctid) AS copy
          FROM staged WHERE file IS NOT NULL) AS numbered"""


class Intake:
    """Gathers records in a temporary table, so that the corpus is locked only while they are added. One transaction."""

    def __init__(self, upload: Import) -> None:
        self.upload = upload
        self.count = self.undated = self.rounded = self.numbered = self.unread = 0
        self.first_unread = ""
        self.old_files = repeats.imported_by_first_release(upload)
        columns = ", ".join(f"{name} {type}" for name, type in STAGED.items())
        with connection.cursor() as cursor:
            cursor.execute(f"CREATE TEMPORARY TABLE staged ({columns}) ON COMMIT DROP")
            cursor.execute("ALTER TABLE staged ALTER text SET STORAGE EXTERNAL")  # Uncompressed, as in the corpus.

    def take(self, file: int, records: Iterable[Record]) -> None:
        copy_into("staged", STAGED, (self._row(file, record) for record in records))

    def _row(self, file: int, record: Record) -> tuple[Any, ...]:
        text, time, rounded = record.whole_text, record.time, record.has_rounded_id
        self.count += 1
        self.undated += time is None
        self.rounded += rounded
        numbered = rounded or not record.id
        self.numbered += numbered
        if record.unread_time:
            self.unread += 1
            self.first_unread = self.first_unread or record.unread_time
        return (
            file if numbered else None,
            record.id,
            digest_of(record, text, rounded),
            text,
            len(record.title),
            time,
            record.author,
            record.category,
            record.metadata or None,
            record.written if file in self.old_files else None,
        )

    def add_to_corpus(self) -> None:
        """Add those that are new, and note on the import what became of them."""
        upload, corpus = self.upload, self.upload.corpus
        lock_documents(corpus)
        last_before = corpus.last_document
        with connection.cursor() as cursor:
            cursor.execute(SURVEY)
            upload.earliest, upload.latest, has_repeats = cursor.fetchone()
            if corpus.document_count:
                repeats.drop_from_staged(corpus, has_old_files=bool(self.old_files))
            rows = f"{WITH_IDS} UNION ALL {NUMBERED} ORDER BY place" if self.numbered else WITH_IDS
            # Looking for conflicts makes it half as slow again, and a first import seldom has any.
            on_conflict = "ON CONFLICT DO NOTHING" if corpus.document_count or has_repeats else ""
            cursor.execute(INSERT.format(rows=rows, on_conflict=on_conflict), {"corpus": corpus.pk})
            upload.imported = cursor.rowcount
            cursor.execute("DROP TABLE staged")
        count_new_documents(corpus)
        upload.duplicates, upload.undated = self.count - upload.imported, self.undated
        if upload.imported:
            upload.first_document, upload.last_document = last_before + 1, corpus.last_document
        if upload.imported > corpus.document_count / 10:
            analyse(Document, "corpus_id", "published_at")

    def notes(self) -> list[str]:
        notes = []
        if blank := self.undated - self.unread:
            notes.append(f"No date was given for {blank:,} of the {self.count:,} documents.")
        if self.unread:
            notes.append(
                f"The time of {self.unread:,} of the {self.count:,} documents cannot be known, as with"
                f" “{self.first_unread}”. They are kept without a date."
            )
        if self.rounded:
            notes.append(f"A spreadsheet has rounded {self.rounded:,} of the ids, as in 9.06E+17. Every row is kept.")
        return notes
