"""Keeping a deletion apart from the people at work in the same corpus.

A deletion locks rows table by table, in another order than a verdict or an edit does, so the two would deadlock. Each
therefore starts its transaction with one of these locks. They are PostgreSQL's advisory locks, which are granted in
turn, so that busy annotators cannot keep a deletion waiting for ever.
"""

from django.db import connection

from corpora.models import Corpus
from eventsite.errors import Conflict

SPACE = 1  # Tells these from the site's other advisory locks.
KEYS = 2**31


def hold_off_deletions(corpus_id: int) -> None:
    """Until this transaction ends, nobody deletes the corpus, nor any of its runs or documents."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_xact_lock_shared(%s, %s)", [SPACE, corpus_id % KEYS])
    if not Corpus.objects.filter(pk=corpus_id).exists():
        raise Conflict("This corpus has just been deleted.")


def lock_for_deletion(corpus_id: int) -> None:
    """Wait for the changes under way in the corpus, and keep out others until this transaction ends."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_xact_lock(%s, %s)", [SPACE, corpus_id % KEYS])
