"""A run's events as the arithmetic wants them."""

import datetime
from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import lru_cache

from annotation.arithmetic.claims import Claim
from annotation.arithmetic.outcomes import Candidate
from annotation.arithmetic.words import NAME_LENGTH, name_forms
from eventsite import bulk
from extraction.models import Run
from extraction.pipeline.findings import Slot

RUNS_IN_MEMORY = 8
ANYWHERE = -1  # In place of a sentence's offset.

COLUMNS = """event.id, score, category, size, key <= %(last_key)s, rank, parent,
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
        Candidate(pk, Claim(*slots), score, category, sampled, size, end=end, rank=rank, parent=parent)
        for pk, score, category, size, sampled, rank, parent, *slots, end in rows
    ]


def events_named(run: Run, names: set[str]) -> set[int]:
    """The ids of the tuples whose main name has one of these keys."""
    by_name = _events_by_name(run.pk, run.job.created_at) if names else {}
    return {pk for name in names for pk in by_name.get(name[:NAME_LENGTH], ())}


@lru_cache(RUNS_IN_MEMORY)
def _events_by_name(run_id: int, launched: datetime.datetime) -> dict[str, list[int]]:
    """A run gains no events. `launched` tells it from another that has its id once a backup is restored."""
    query = """SELECT coalesce(nullif(entity, ''), location), array_agg(id) FROM extraction_event
               WHERE run_id = %s GROUP BY 1"""
    named: dict[str, list[int]] = defaultdict(list)
    for name, ids in bulk.select(query, [run_id]):
        for form in name_forms(name) or [""]:
            named[form[:NAME_LENGTH]] += ids
    return dict(named)


def triples_in(run: Run, sentences: Iterable[tuple[int, int]]) -> set[int]:
    """Each sentence is given as its article and its offset."""
    places = list(sentences)
    query = f"""SELECT event_id FROM unnest(%b::bigint[], %b::int[]) place (article, start)
                JOIN extraction_mention ON document_id = article
                WHERE run_id = %s AND position = 0 AND start IN ({ANYWHERE}, {SENTENCE_START})"""
    return {row[0] for row in bulk.select(query, [[pk for pk, _ in places], [at for _, at in places], run.pk])}
