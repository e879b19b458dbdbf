"""Where an update differs from a full run: in what it reads, and in its last stages."""

from typing import Any

import numpy as np
from msgspec import structs

from eventsite.errors import Refusal
from extraction.exploring.columns import Columns, columns_of, gathered
from extraction.exploring.counting import EMPTY
from extraction.lasting import matching
from extraction.lasting.current import set_baseline
from extraction.methods.registry import method_named
from extraction.models import Event, Run
from extraction.pipeline.documents import ShardSize
from extraction.pipeline.findings import Finding
from extraction.pipeline.stages import stage
from extraction.pipeline.workspace import Channel
from extraction.runs import shards, storing
from extraction.runs.workspace import COLUMNS, SHARDS
from extraction.updating import older
from extraction.updating.merging import Merged, merge_triples, merge_tuples
from extraction.updating.window import documents_to_read

FRESH = Channel("update/fresh", tuple[list[Finding], dict[int, matching.Identity]])
CARRIED = Channel("update/carried", older.Carried)
UNCHANGED = Channel("update/unchanged", Columns)  # Of the carried events that gain no documents.
ROWS_PER_STEP = 100_000  # Events and mentions that one step carries over.


def continued_run(run: Run) -> Run:
    """If it is still whole when the update ends, every step has seen all its events."""
    found = Run.objects.defer("facts").filter(pk=run.continues or 0, edition=0).first()
    if found is None:
        raise Refusal(f"Run {run.continues}, which this update continues, has been deleted or has lost documents.")
    return found


def cut_window(run: Run, size: ShardSize) -> list[shards.Shard]:
    method, added_after = method_named(run.method), continued_run(run).last_document
    context = method.context(method.settings(run.preset, run.settings))
    assert context
    if added_after == run.last_document:
        return []
    pieces = shards.cut(run, size, documents_to_read(run, added_after, context.documents))
    if context.characters is None:
        return pieces
    return [structs.replace(shard, openings_until=added_after, opening=context.characters) for shard in pieces]


@stage("Merging with older events", needs=[SHARDS], gives=[FRESH, CARRIED, UNCHANGED])
def merge(workspace: Any, step: int) -> None:
    run, continued = workspace.run, continued_run(workspace.run)
    set_baseline(run)
    findings = [finding for batch in workspace.emitted_batches() for finding in workspace.emitted(batch)]
    window = np.array([document for shard in workspace.every(SHARDS) for document in shard.ids.tolist()], np.int64)
    context = window[window <= continued.last_document].tolist()
    events = older.older_events(continued.pk)
    members = older.documents_among(continued.pk, events, context)
    merge_shape = merge_triples if run.shape.in_one_sentence else merge_tuples
    merged = merge_shape(events, members, findings, continued.last_document)

    if run.shape.in_one_sentence:
        taken, weights = [], np.full(len(merged.carried.id), 2)
    else:
        taken = list(Event.objects.filter(pk__in=merged.carried.id.tolist()).values_list("key", flat=True))
        weights = 1 + merged.carried.size
    workspace.put(FRESH, (merged.fresh, matching.identities(run, merged.fresh, taken)))
    count = -(-int(weights.sum()) // ROWS_PER_STEP)
    for number, part in enumerate(older.in_parts(merged.carried, merged.gains, weights, count)):
        workspace.put(CARRIED, part, number)
    workspace.put(UNCHANGED, _unchanged_columns(continued, events.id, merged))
    added = len(window) - len(context)
    workspace.report(notes=[f"This update read {added:,} added documents and {len(context):,} older ones near them."])


def _unchanged_columns(continued: Run, older_ids: np.ndarray, merged: Merged) -> Columns:
    """Taken from the older run's, which is far quicker than reading the events again. `older_ids` are best first."""
    unchanged = merged.carried.rows(~np.isin(merged.carried.id, list(merged.gains)))
    columns = columns_of(continued).taken(np.flatnonzero(np.isin(older_ids, unchanged.id)))
    for name in ("rank", "story", "parent", "size"):
        setattr(columns, name, getattr(unchanged, name))
    columns.surged[:] = False
    columns.texts["change"][:] = EMPTY
    return columns


@stage(
    "Storing", steps=lambda workspace: workspace.parts(CARRIED) + 1, needs=[FRESH, CARRIED, UNCHANGED], gives=[COLUMNS]
)
def store(workspace: Any, step: int) -> None:
    run = workspace.run
    if step < workspace.parts(CARRIED):
        changed_ids = older.carry(run, workspace.get(CARRIED, step))
    else:
        changed_ids = storing.store(run, *workspace.get(FRESH))
        workspace.put(COLUMNS, workspace.get(UNCHANGED), step + 1)
    workspace.put(COLUMNS, gathered(run, changed_ids), step)


STAGES = [merge, store]
