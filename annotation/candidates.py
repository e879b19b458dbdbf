"""A run's events as the arithmetic wants them."""

from collections.abc import Collection

from annotation.arithmetic.claims import Claim
from annotation.arithmetic.outcomes import Candidate
from eventsite import bulk
from extraction.models import Run
from extraction.pipeline.findings import Slot

COLUMNS = """event.id, score, category, size, key <= %(last_key)s, parent,
             entity, keywords, object, location, date, negated, trigger"""
# A triple's first mention starts with its sentence.
SENTENCE_START = f"CASE WHEN spans[1] = {Slot.SENTENCE.value} THEN spans[2] ELSE 0 END"
SENTENCE_END = f"CASE WHEN spans[1] = {Slot.SENTENCE.value} THEN spans[3] END"
TUPLES = f"SELECT {COLUMNS}, NULL::bigint, 0, NULL::int FROM extraction_event event"
TRIPLES = f"""SELECT {COLUMNS}, document_id, {SENTENCE_START}, {SENTENCE_END}
              FROM extraction_event event JOIN extraction_mention ON event_id = event.id AND position = 0"""


def candidates(run: Run, ids: Collection[int], last_key: str = "") -> list[Candidate]:
    """The events with these ids, best first. Those with keys up to `last_key` are marked as sampled."""
    events = TRIPLES if run.shape.in_one_sentence else TUPLES
    query = f"{events} WHERE event.id = ANY(%(ids)b::bigint[]) ORDER BY rank"
    rows = bulk.select(query, {"ids": list(ids), "last_key": last_key})
    return [
        Candidate(pk, Claim(*slots), score, category, sampled, size, end=end, parent=parent)
        for pk, score, category, size, sampled, parent, *slots, end in rows
    ]
