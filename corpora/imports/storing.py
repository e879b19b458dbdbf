"""Records into the corpus, without second copies, at a cost that follows the new rows alone."""

from collections.abc import Iterable
from typing import Any

from django.db import connection

from corpora.models import Document, Import
from corpora.models.documents import count_new_documents, lock_documents
from corpora.readers.identity import UNIQUE_ID_LENGTH, digest_of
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
    "written": "text",  # Only for `READ_DIFFERENTLY`.
}

INSERT = """
    INSERT INTO corpora_document
        (corpus_id, external_id, digest, text, title_length, published_at, author, category, metadata)
    SELECT %(corpus)s, external_id, digest, text, title_length, published_at, author, category,
        coalesce(metadata, '{{}}')
    FROM ({rows}) AS keyed
    ON CONFLICT DO NOTHING"""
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

# A digest knows a row that comes again as it was written. An export writes it otherwise: with the id that was made up
# for it, and its time on the corpus's clock. These are the documents under such rows' ids, which are short or
# have the 16 digits of a made-up one.
NAMESAKES = """
    CREATE TEMPORARY TABLE held AS
    SELECT external_id, md5(text) AS text_hash, published_at, author, category FROM corpora_document
    WHERE corpus_id = %(corpus)s AND external_id = ANY (ARRAY(
        SELECT DISTINCT external_id FROM staged
        WHERE external_id <> '' AND (file IS NOT NULL OR length(external_id) < %(unique_length)s
                                     OR length(split_part(external_id, '-', 1)) = 16)))"""
AS_STORED = """
    DELETE FROM staged USING held
    WHERE (held.external_id, held.text_hash, coalesce(held.published_at, 'infinity'), held.author, held.category)
        = (staged.external_id, md5(staged.text), coalesce(staged.published_at, 'infinity'), staged.author,
           staged.category)"""

# Version 0.1 stored markup, cut texts, and days without their clocks. When a file that it imported comes again, a row
# is there already if a document has its id and time or, at about its time, its text in either form.
DROP_IF_HELD = """
    DELETE FROM staged WHERE EXISTS (SELECT FROM corpora_document AS held WHERE corpus_id = %(corpus)s AND {})"""
SAME_ID = 'held.external_id = staged.external_id COLLATE "C"'
SAME_DAY = "coalesce(abs(extract(epoch FROM held.published_at - staged.published_at)) < 86400, true)"
WITHOUT_X_ESCAPES = "replace(replace(replace(staged.written, '&lt;', '<'), '&gt;', '>'), '&amp;', '&')"
READ_DIFFERENTLY = [
    DROP_IF_HELD.format(likeness)
    for likeness in (
        f"{SAME_ID} AND held.published_at = staged.published_at",
        f"md5(held.text) = md5(staged.text) AND {SAME_DAY}",
        f"md5(held.text) = md5(staged.written) AND {SAME_DAY}",
        f"md5(held.text) = md5({WITHOUT_X_ESCAPES}) AND {SAME_DAY}",
        f"{SAME_ID} AND staged.file IS NULL AND strpos(staged.text, held.text) > 0",  # An article that was cut up.
    )
]


class Intake:
    """Gathers records in a temporary table, so that the corpus is locked only while they are added. One transaction."""

    def __init__(self, upload: Import) -> None:
        self.upload = upload
        self.count = self.undated = self.rounded = self.numbered = self.unread = 0
        self.first_unread = ""
        self.repeats_old_import = _repeats_old_import(upload)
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
            record.written or None if self.repeats_old_import else None,
        )

    def add_to_corpus(self) -> None:
        """Add those that are new, and note on the import what became of them."""
        upload, corpus = self.upload, self.upload.corpus
        lock_documents(corpus)
        last_before = corpus.last_document
        with connection.cursor() as cursor:
            cursor.execute("SELECT min(published_at), max(published_at) FROM staged")
            upload.earliest, upload.latest = cursor.fetchone()
            if corpus.document_count:
                self._drop_those_held(cursor)
            rows = f"{WITH_IDS} UNION ALL {NUMBERED} ORDER BY place" if self.numbered else WITH_IDS
            cursor.execute(INSERT.format(rows=rows), {"corpus": corpus.pk})
            upload.imported = cursor.rowcount
            cursor.execute("DROP TABLE staged")
        count_new_documents(corpus)
        upload.duplicates, upload.undated = self.count - upload.imported, self.undated
        if upload.imported:
            upload.first_document, upload.last_document = last_before + 1, corpus.last_document
        if upload.imported > corpus.document_count / 10:
            analyse(Document, "corpus_id", "published_at")

    def _drop_those_held(self, cursor: Any) -> None:
        """Drop the rows that the corpus holds under another digest."""
        parameters = {"corpus": self.upload.corpus_id, "unique_length": UNIQUE_ID_LENGTH}
        cursor.execute(NAMESAKES, parameters)
        # The planner knows nothing of these tables, and a nested loop over two large ones would never end.
        cursor.execute("SET LOCAL enable_nestloop = off")
        for statement in [AS_STORED, *(READ_DIFFERENTLY if self.repeats_old_import else [])]:
            cursor.execute(statement, parameters)
        cursor.execute("SET LOCAL enable_nestloop TO DEFAULT")
        cursor.execute("DROP TABLE held")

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


def _repeats_old_import(upload: Import) -> bool:
    """Whether version 0.1 imported a file of just the size of one of these. It kept no more of them than that."""
    old = Import.objects.filter(corpus=upload.corpus_id, undated=None, imported__gt=0)
    old_sizes = {file["size"] for files in old.values_list("files", flat=True) for file in files}
    return any(file["size"] and file["size"] in old_sizes for file in upload.files)
