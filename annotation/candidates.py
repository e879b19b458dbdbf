"""A run's events as the arithmetic wants them."""

from collections.abc import Collection

from annotation.arithmetic.claims import Claim
from annotation.arithmetic.outcomes import Candidate
from eventsite import bulk
from extraction.models import Run
from extraction.pipeline.findings import Slot

COLUMNS = """event.id, score, category, size, key <= %(last_key)s,
             entity, CASE WHEN trigger = '' THEN keywords ELSE ARRAY[trigger] END, object, location, date, negated"""
# A triple's one mention starts with its sentence.
SENTENCE_START = f"CASE WHEN spans[1] = {Slot.SENTENCE.value} THEN spans[2] ELSE 0 END"
SENTENCE_END = f"CASE WHEN spans[1] = {Slot.SENTENCE.value} THEN spans[3] END"
TUPLES = f"SELECT {COLUMNS}, NULL::bigint, 0, NULL::int FROM extraction_event event"
TRIPLES = f"""SELECT {COLUMNS}, document_id, {SENTENCE_START}, {SENTENCE_END}
              FROM extraction_event event JOIN extraction_mention ON event_id = event.id AND position = 0"""


def is_news(run: Run) -> bool:
    return run.method == Run.Method.NEWS


def candidates(run: Run, ids: Collection[int], last_key: str = "") -> list[Candidate]:
    """The events with these ids, best first. Those with keys up to `last_key` are marked as sampled."""
    query = f"{TRIPLES if is_news(run) else TUPLES} WHERE event.id = ANY(%(ids)b::bigint[]) ORDER BY rank"
    return [
        Candidate(pk, Claim(*slots), score, category, sampled, size, end=end)
        for pk, score, category, size, sampled, *slots, end in bulk.select(
            query, {"ids": list(ids), "last_key": last_key}
        )
    ]
