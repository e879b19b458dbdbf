"""Events as the rows of an export, read a batch at a time."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from eventsite import bulk
from eventsite.errors import Refusal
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
    "verdict": "NULL::text",
}
# OFFSET 0 keeps each lateral subquery a look-up by index, whatever the planner believes of a run just stored.
QUERY = """SELECT {columns} FROM unnest(%b::integer[]) WITH ORDINALITY wanted(number, turn)
    CROSS JOIN LATERAL (SELECT * FROM extraction_event WHERE run_id = %s AND rank = number OFFSET 0) event
    LEFT JOIN LATERAL (
        SELECT spans, external_id, text FROM extraction_mention JOIN corpora_document ON id = document_id
        WHERE event_id = event.id AND position = 0 OFFSET 0) report ON true
    ORDER BY turn"""


def rows_of(run: Run, ranks: Ranks) -> Iterator[dict[str, Any]]:
    shape = run.shape
    exported = set(shape.columns.values())
    columns = [DERIVED.get(name, f"event.{name}") if name in exported else "NULL" for name in Record.__struct_fields__]
    query = QUERY.format(columns=", ".join(columns))
    size = 2000 if shape.in_one_sentence else 20  # One tuple may name many thousands of documents.
    for start in range(0, len(ranks), size):
        batch = [int(rank) for rank in ranks[start : start + size]]
        records = bulk.select(query, [batch, run.pk])
        if len(records) < len(batch):
            raise Refusal("The run was deleted while it was being exported.")
        for fields in records:
            yield shape.row(Record(*fields))
