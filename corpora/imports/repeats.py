"""Staged rows that the corpus holds already, though under another digest."""

from django.db import connection

from corpora.models import Corpus, Import
from corpora.readers.identity import UNIQUE_ID_LENGTH

# A digest knows a row that comes again as it was written. An export writes it otherwise: with the id that was made up
# for it, and its time on the corpus's clock. These are the documents under such rows' ids, which are short or
# have the 16 digits of a made-up one.
NAMESAKES = """
    CREATE TEMPORARY TABLE held AS
    SELECT external_id, digest, md5(text) AS text_hash, published_at, author, category FROM corpora_document
    WHERE corpus_id = %(corpus)s AND external_id = ANY (ARRAY(
        SELECT DISTINCT external_id FROM staged
        WHERE external_id <> '' AND (file IS NOT NULL OR length(external_id) < %(unique_length)s
                                     OR length(split_part(external_id, '-', 1)) = 16)))"""
AS_STORED = """
    DELETE FROM staged USING held
    WHERE (held.external_id, held.text_hash, coalesce(held.published_at, 'infinity'), held.author, held.category)
        = (staged.external_id, md5(staged.text), coalesce(staged.published_at, 'infinity'), staged.author,
           staged.category)
        AND substr(held.digest, 1, 12) <> staged.digest"""

# Version 0.1 stored markup, cut texts, and days without their clocks. When a file that it imported comes again, a row
# is there already if a document has its id and time or, at about its time, its text in either form.
DROP_IF_HELD = """
    DELETE FROM staged WHERE written IS NOT NULL
        AND EXISTS (SELECT FROM corpora_document AS held WHERE corpus_id = %(corpus)s AND {})"""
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


def imported_by_first_release(upload: Import) -> set[int]:
    """The numbers of its files that have just the size of one that version 0.1 imported, which kept no hash."""
    old = Import.objects.filter(corpus=upload.corpus_id, undated=None, imported__gt=0)
    old_sizes = {file["size"] for files in old.values_list("files", flat=True) for file in files}
    return {number for number, file in enumerate(upload.files) if file["size"] and file["size"] in old_sizes}


def drop_from_staged(corpus: Corpus, has_old_files: bool) -> None:
    parameters = {"corpus": corpus.pk, "unique_length": UNIQUE_ID_LENGTH}
    with connection.cursor() as cursor:
        cursor.execute(NAMESAKES, parameters)
        # The planner knows nothing of these tables, and a nested loop over two large ones would never end.
        cursor.execute("SET LOCAL enable_nestloop = off")
        for statement in [AS_STORED, *(READ_DIFFERENTLY if has_old_files else [])]:
            cursor.execute(statement, parameters)
        cursor.execute("SET LOCAL enable_nestloop TO DEFAULT")
        cursor.execute("DROP TABLE held")
