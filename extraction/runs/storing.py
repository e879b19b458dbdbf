"""Findings as rows of events and mentions."""

from collections.abc import Mapping, Sequence
from operator import attrgetter

import numpy as np

from eventsite import bulk
from extraction.exploring.columns import Columns, gathered, joined, store_columns
from extraction.lasting.matching import Identity
from extraction.models import Event, Mention, Run
from extraction.pipeline.findings import Finding
from extraction.runs.leads import leads

OWN_IDENTITY = Identity()
SHARED_FIELDS = [name for name in Finding.__struct_fields__ if name not in ("evidence", "first_report")]


def store(run: Run, findings: Sequence[Finding], identities: Mapping[int, Identity]) -> list[int]:
    """Gives the events' ids."""
    ids = bulk.reserve_ids(Event, len(findings))
    shared = attrgetter(*SHARED_FIELDS)
    run_id, events = run.pk, []
    for pk, finding, lead in zip(ids, findings, leads(run, findings), strict=True):
        identity = identities.get(finding.rank, OWN_IDENTITY)
        standing = identity.key or lead.key, identity.change
        events.append((pk, run_id, *standing, lead.category, lead.first_reported, *shared(finding)))
    fields = ["id", "run", "key", "change", "category", "first_reported", *SHARED_FIELDS]
    bulk.copy_rows(Event, fields, events)
    mentions = (
        (pk, position, run_id, item.document, item.spans)
        for pk, finding in zip(ids, findings, strict=True)
        for position, item in enumerate(finding.evidence_in_order())
    )
    bulk.copy_rows(Mention, ["event", "position", "run", "document", "spans"], mentions)
    return ids


def store_totals(run: Run, pieces: Sequence[Columns], surged_ranks: Sequence[int] = ()) -> None:
    """The run's counts, and the columns that it is filtered by, from those of all its batches."""
    columns = joined(pieces or [gathered(run, [])])
    columns.surged |= np.isin(columns.rank, surged_ranks)
    run.event_count, run.story_count = len(columns.rank), columns.story_count
    run.save(update_fields=["event_count", "story_count"])
    store_columns(run, columns)
