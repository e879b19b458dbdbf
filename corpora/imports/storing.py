"""Records into the corpus, without second copies, at a cost that follows the new rows alone."""

from collections.abc import Iterable
from typing import Any

from django.db import connection

from corpora.models import Corpus, Document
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
}

# Without an id to go by, identical rows of one file are separate documents, as retweets are. Numbering them gives the
# same keys when the file comes again, in whatever order.
INSERT = """
    INSERT INTO corpora_document
        (corpus_id, external_id, digest, text, title_length, published_at, author, category, metadata)
    SELECT %(corpus)s, external_id, digest, text, title_length, published_at, author, category, coalesce(metadata, '{}')
    FROM staged WHERE file IS NULL
    UNION ALL
    SELECT %(corpus)s,
        CASE WHEN external_id <> '' THEN external_id
             ELSE encode(substr(digest, 1, 8), 'hex') || CASE WHEN copy > 1 THEN '-' || copy ELSE '' END END,
        digest || int8send(copy), text, title_length, published_at, author, category, coalesce(metadata, '{}')
    FROM (SELECT *, row_number() OVER (PARTITION BY digest, external_id, file) AS copy
          FROM staged WHERE file IS NOT NULL) AS numbered
    ON CONFLICT DO NOTHING"""


class Intake:
    """Gathers records in a temporary table, so that the corpus is locked only while they are added. One transaction."""

    def __init__(self) -> None:
        self.count = self.undated = self.rounded = 0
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
        return (
            file if rounded or not record.id else None,
            record.id,
            digest_of(record, text, rounded),
            text,
            len(record.title),
            time,
            record.author,
            record.category,
            record.metadata or None,
        )

    def add_to(self, corpus: Corpus) -> int:
        """How many were new."""
        lock_documents(corpus)
        with connection.cursor() as cursor:
            cursor.execute(INSERT, {"corpus": corpus.pk})
            added = cursor.rowcount
            cursor.execute("DROP TABLE staged")
        count_new_documents(corpus)
        if added > corpus.document_count / 10:
            analyse(Document, "corpus_id", "published_at")
        return added

    def notes(self) -> list[str]:
        notes = []
        if self.undated:
            notes.append(f"No date was given for {self.undated:,} of the {self.count:,} documents.")
        if self.rounded:
            notes.append(f"A spreadsheet has rounded {self.rounded:,} of the ids, as in 9.06E+17. Every row is kept.")
        return notes
