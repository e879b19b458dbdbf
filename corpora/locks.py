"""Locks on one corpus: on its current events, and between a deletion and the people at work in it.

A deletion locks rows table by table, in another order than a verdict or an edit does, so the two would deadlock. Each
therefore starts its transaction with one of the first two. They are PostgreSQL's advisory locks, which are granted in
turn, so that busy annotators cannot keep a deletion waiting for ever.
"""

from django.db import connection

from corpora.models import Corpus
from eventsite.errors import Conflict

DELETIONS, CURRENT_EVENTS = 1, 2  # Tell these from one another, and from the site's other advisory locks.
KEYS = 2**31


def _lock(space: int, corpus_id: int, *, shared: bool = False) -> None:
    function = "pg_advisory_xact_lock_shared" if shared else "pg_advisory_xact_lock"
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {function}(%s, %s)", [space, corpus_id % KEYS])


def hold_off_deletions(corpus_id: int) -> None:
    """Until this transaction ends, nobody deletes the corpus, nor any of its runs or documents."""
    _lock(DELETIONS, corpus_id, shared=True)
    if not Corpus.objects.filter(pk=corpus_id).exists():
        raise Conflict("This corpus has just been deleted.")


def lock_for_deletion(corpus_id: int) -> None:
    """Wait for the changes under way in the corpus, and keep out others until this transaction ends."""
    _lock(DELETIONS, corpus_id)


def lock_current(corpus_id: int) -> None:
    """Until this transaction ends, no other makes a run of the corpus current or launches its update."""
    _lock(CURRENT_EVENTS, corpus_id)
