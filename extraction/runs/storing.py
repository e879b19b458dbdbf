"""Findings as rows of events and mentions."""

from collections.abc import Mapping, Sequence
from operator import attrgetter

from eventsite import bulk
from extraction.models import Event, Mention, Run
from extraction.pipeline.findings import Finding
from extraction.runs.identity import Identity, leads

SHARED_FIELDS = [name for name in Finding.__struct_fields__ if name not in ("evidence", "first_report")]


def store(run: Run, findings: Sequence[Finding], identities: Mapping[int, Identity]) -> list[int]:
    """Gives the events' ids."""
    ids = bulk.reserve_ids(Event, len(findings))
    shared = attrgetter(*SHARED_FIELDS)
    events = []
    for pk, finding, lead in zip(ids, findings, leads(run, findings), strict=True):
        identity = identities.get(finding.rank) or Identity(lead.key)
        events.append((pk, run.pk, identity.key, identity.change, lead.category, lead.first_reported, *shared(finding)))
    bulk.copy_rows(Event, ["id", "run", "key", "change", "category", "first_reported", *SHARED_FIELDS], events)
    mentions = (
        (pk, position, run.pk, item.document, item.spans)
        for pk, finding in zip(ids, findings, strict=True)
        for position, item in enumerate(finding.evidence_in_order())
    )
    bulk.copy_rows(Mention, ["event", "position", "run", "document", "spans"], mentions)
    return ids
