"""Whether an update may read a window of the corpus, and which: the added documents and older ones near in time."""

import numpy as np

from eventsite import bulk
from eventsite.fingerprint import code_fingerprint
from extraction.methods.registry import method_named
from extraction.models import Run, Snapshot

CONDITIONS = ("settings", "language", "versions", "model_hashes", "time_zone", "titles_id", "ranking_id")
REACH = 7 * 24 * 3600  # Seconds. An older document further than this from every added one tells nothing of them.
UNDATED = 2**50  # As a time, it puts undated documents next to one another and far from all others.

SECONDS = f"coalesce(date_part('epoch', published_at)::int8, {UNDATED})"
PACKED = f"coalesce(string_agg(int8send(id) || int8send({SECONDS}), ''), '')"
ADDED = f"SELECT {PACKED} FROM corpora_document WHERE corpus_id = %(corpus)s AND id > %(after)s AND id <= %(last)s"
OLDER = f"""SELECT {PACKED} FROM corpora_document WHERE corpus_id = %(corpus)s AND id <= %(after)s
            AND (published_at BETWEEN to_timestamp(%(first)s) AND to_timestamp(%(final)s)
                 OR %(any_undated)s AND published_at IS NULL)"""


def can_continue(update: Run, current: Run) -> bool:
    """Whether the older events are still what the update would make of their documents, and reading less would pay."""
    method = method_named(update.method)
    context = method.context(method.settings(update.preset, update.settings))
    added = update.corpus.document_count - current.document_count
    if context is None or not (added < current.document_count / 2 and context.documents < current.document_count):
        return False
    same_conditions = all(getattr(update, name) == getattr(current, name) for name in CONDITIONS)
    terms = Snapshot.objects.filter(run=update).values("terms")
    same_dictionaries = Snapshot.objects.filter(run=current, terms__in=terms).exists()
    return same_conditions and same_dictionaries and current.job.code == code_fingerprint() and not current.edition


def _ids_and_times(query: str, given: dict[str, int]) -> tuple[np.ndarray, np.ndarray]:
    [(packed,)] = bulk.select(query, given)
    ids, times = np.frombuffer(packed, ">i8").astype(np.int64).reshape(-1, 2).T
    return ids, times


def documents_to_read(run: Run, added_after: int, most_older: int) -> list[int]:
    given = {"corpus": run.corpus_id, "after": added_after, "last": run.last_document}
    added, added_times = _ids_and_times(ADDED, given)
    dated = added_times[added_times != UNDATED]
    first, final = (int(dated.min()) - REACH, int(dated.max()) + REACH) if len(dated) else (1, 0)
    older, times = _ids_and_times(
        OLDER, given | {"first": first, "final": final, "any_undated": len(dated) < len(added)}
    )

    distances = _distance_to_nearest(times, np.unique(added_times))
    nearest_first = np.lexsort((-older, distances))[:most_older]
    return [*added.tolist(), *older[nearest_first[distances[nearest_first] <= REACH]].tolist()]


def _distance_to_nearest(times: np.ndarray, sorted_marks: np.ndarray) -> np.ndarray:
    after = np.searchsorted(sorted_marks, times)
    later, earlier = sorted_marks.take(after, mode="clip"), sorted_marks.take(after - 1, mode="clip")
    return np.minimum(abs(later - times), abs(times - earlier))
