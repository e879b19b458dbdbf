"""What an event takes from its documents."""

import datetime
from collections.abc import Sequence
from typing import NamedTuple

from eventsite import bulk
from extraction.models import Run
from extraction.pipeline.findings import Finding


class Lead(NamedTuple):
    key: str  # Its own, which it has unless it is matched to a lasting event.
    category: str
    first_reported: datetime.datetime | None


def leads(run: Run, findings: Sequence[Finding]) -> list[Lead]:
    telling_ids = [finding.most_telling.document for finding in findings]
    first_ids = [finding.first_report or telling for finding, telling in zip(findings, telling_ids, strict=True)]
    query = "SELECT id, external_id, digest, category, published_at FROM corpora_document WHERE id = ANY(%b)"
    documents = {row[0]: row[1:] for row in bulk.select(query, [list({*telling_ids, *first_ids})])}
    shape, found = run.shape, []
    for finding, telling, first in zip(findings, telling_ids, first_ids, strict=True):
        external_id, digest, category, _ = documents[telling]
        *_, first_reported = documents[first]
        found.append(Lead(shape.key(finding, external_id, digest), category, first_reported))
    return found
