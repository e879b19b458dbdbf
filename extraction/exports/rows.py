"""Events as the rows of an export, read a batch at a time."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from corpora.readers.links import link_of
from eventsite import bulk
from eventsite.errors import Refusal
from extraction.exploring.decisions import corrected
from extraction.exploring.selection import Selection
from extraction.models import Run
from extraction.pipeline.findings import Slot
from extraction.shapes.shape import Record

Ranks = Sequence[int] | np.ndarray

# The SQL for each field of a `Record` that is not the event's own column of that name.
DERIVED = {
    "parent_key": "(SELECT key FROM extraction_event WHERE run_id = event.run_id AND rank = event.parent)",
    "document": "report.external_id",
    "sentence": f"""CASE WHEN spans[1] = {Slot.SENTENCE.value} THEN substr(text, spans[2] + 1, spans[3] - spans[2])
                         ELSE text END""",
    "documents": """ARRAY(SELECT (SELECT external_id FROM corpora_document WHERE id = document_id)
                          FROM extraction_mention WHERE event_id = event.id ORDER BY position)""",
    **dict.fromkeys(("link", "verdict", "corrections"), "NULL"),  # These are filled in afterwards.
}
# OFFSET 0 keeps each lateral subquery a look-up by index, whatever the planner believes of a run just stored.
QUERY = """SELECT external_id, published_at, nullif(metadata, '{{}}'), {columns}
    FROM unnest(%b::integer[]) WITH ORDINALITY wanted(number, turn)
    CROSS JOIN LATERAL (SELECT * FROM extraction_event WHERE run_id = %s AND rank = number OFFSET 0) event
    LEFT JOIN LATERAL (
        SELECT spans, external_id, text, published_at, metadata
        FROM extraction_mention JOIN corpora_document ON id = document_id
        WHERE event_id = event.id AND position = 0 OFFSET 0) report ON true
    ORDER BY turn"""


def rows_of(selection: Selection, ranks: Ranks) -> Iterator[dict[str, Any]]:
    """With people's verdicts, and their corrections in place if the selection asks for that."""
    shape = selection.run.shape
    for record in _records(selection.run, ranks):
        if decision := selection.decisions.get(record.rank):
            record.verdict, record.corrections = str(decision.verdict), decision.corrections_by_slot(shape)
        yield shape.row(corrected(record, decision, shape) if selection.filters.get("corrected") else record)


def _records(run: Run, ranks: Ranks) -> Iterator[Record]:
    exported = set(run.shape.columns.values())
    columns = [DERIVED.get(name, f"event.{name}") if name in exported else "NULL" for name in Record.__struct_fields__]
    query = QUERY.format(columns=", ".join(columns))
    size = 2000 if run.shape.in_one_sentence else 20  # One tuple may name many thousands of documents.
    for start in range(0, len(ranks), size):
        batch = [int(rank) for rank in ranks[start : start + size]]
        rows = bulk.select(query, [batch, run.pk])
        if len(rows) < len(batch):
            raise Refusal("The run, or some of its documents, were deleted while it was being exported.")
        for external_id, published_at, metadata, *fields in rows:
            record = Record(*fields)
            record.link = link_of(external_id, published_at, metadata or {}) if external_id else ""
            yield record
