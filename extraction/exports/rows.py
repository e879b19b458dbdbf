"""Events as the rows of an export, read a batch at a time."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from eventsite import bulk
from eventsite.errors import Refusal
from extraction.models import Run

Ranks = Sequence[int] | np.ndarray

# Each column of an export, and the SQL that gives it.
TWEETS = {
    "entity": "nullif(entity, '')",
    "date": "date",
    "location": "nullif(location, '')",
    "keywords": "keywords",
    "score": "score",
    "documents": """ARRAY(SELECT (SELECT external_id FROM corpora_document WHERE id = document_id)
                          FROM extraction_mention WHERE event_id = event.id ORDER BY position)""",
}
NEWS = {
    "subject": "nullif(entity, '')",
    "trigger": "keywords[1]",
    "object": "nullif(object, '')",
    "score": "score",
    "document": "external_id",
    "sentence": "coalesce(substr(text, spans[2] + 1, spans[3] - spans[2]), text)",
    "date": "date",
    "location": "nullif(location, '')",
    "negated": "negated",
    "planned": "planned",
    "story": "story",
}
SHARED = {
    "rank": "rank",
    "size": "size",
    "category": "nullif(event.category, '')",
    "key": "key",
    "change": "nullif(change, '')",
}
COLUMNS: dict[str, list[str]] = {Run.Method.TWEETS: [*TWEETS, *SHARED], Run.Method.NEWS: [*NEWS, *SHARED]}

# OFFSET 0 keeps each lateral subquery a look-up by index, whatever the planner believes of a run just stored.
REPORT = """LEFT JOIN LATERAL (
    SELECT spans, external_id, text FROM extraction_mention JOIN corpora_document ON id = document_id
    WHERE event_id = event.id AND position = 0 OFFSET 0) report ON true"""
QUERY = """SELECT {columns} FROM unnest(%b::integer[]) WITH ORDINALITY wanted(number, place)
    CROSS JOIN LATERAL (SELECT * FROM extraction_event WHERE run_id = %s AND rank = number OFFSET 0) event
    {joins} ORDER BY place"""


def rows_of(run: Run, ranks: Ranks) -> Iterator[dict[str, Any]]:
    # One tweet event may name many thousands of documents.
    own, joins, size = (NEWS, REPORT, 2000) if run.method == Run.Method.NEWS else (TWEETS, "", 20)
    columns = own | SHARED
    query = QUERY.format(columns=", ".join(columns.values()), joins=joins)
    for start in range(0, len(ranks), size):
        batch = [int(rank) for rank in ranks[start : start + size]]
        rows = bulk.select(query, [batch, run.pk])
        if len(rows) < len(batch):
            raise Refusal("The run was deleted while it was being exported.")
        for row in rows:
            yield dict(zip(columns, row, strict=True))
