"""The stages that a run gains when its corpus has a ranking of its own. They come after the method's."""

from collections.abc import Collection
from typing import Any

import msgspec
import numpy as np

from eventsite import bulk
from extraction.learning.features import DOCUMENTS, OPENING, Source, features_of, topic_of
from extraction.learning.ordering import NO_PARENT, Standings, reranked
from extraction.learning.space import BAG_LENGTHS
from extraction.learning.taste import Taste
from extraction.pipeline.findings import Amendment, Finding
from extraction.pipeline.stages import stage
from extraction.pipeline.workspace import Channel

LOWERED = Channel("learning/lowered", Standings)  # For each batch of findings.
OWN_IMPORTANCE = "importance_before_learning"  # Among the details of an event that has been moved.


def sources_of(documents: Collection[int]) -> dict[int, Source]:
    query = "SELECT id, category, left(text, %s) FROM corpora_document WHERE id = ANY(%b::bigint[])"
    return {pk: Source(*source) for pk, *source in bulk.select(query, [OPENING, list(documents)])}


@stage("Weighing by verdicts", steps=lambda workspace: len(workspace.emitted_batches()), gives=[LOWERED])
def weigh(workspace: Any, step: int) -> None:
    taste = msgspec.msgpack.decode(workspace.run.ranking.taste, type=Taste)
    findings: list[Finding] = workspace.emitted(workspace.emitted_batches()[step])
    telling = [tuple(item.document for item in finding.evidence_in_order()[:DOCUMENTS]) for finding in findings]
    sources = sources_of({document for documents in telling for document in documents})
    topics = {documents: topic_of(sources[pk] for pk in documents) for documents in set(telling)}
    topic_length, *other_lengths = BAG_LENGTHS
    topic_leanings = {documents: taste.leaning(topic, topic_length) for documents, topic in topics.items()}
    shape, leanings = workspace.run.shape, []
    for finding, documents in zip(findings, telling, strict=True):
        _, *other_bags = features_of(finding, shape, [sources[documents[0]]], topics[documents])
        leanings.append(topic_leanings[documents] + sum(map(taste.leaning, other_bags, other_lengths)))
    columns = [[getattr(one, name) or 0 for one in findings] for name in Standings.__struct_fields__]
    standings = Standings(*map(np.array, columns))
    standings.importance = taste.scale.lowered(standings.importance, np.maximum(taste.bias - np.array(leanings), 0))
    workspace.put(LOWERED, standings, step)


@stage("Ranking by verdicts", steps=lambda workspace: int(bool(workspace.emitted_batches())), needs=[LOWERED])
def rerank(workspace: Any, step: int) -> None:
    columns = zip(*map(msgspec.structs.astuple, workspace.every(LOWERED)), strict=True)
    after = reranked(Standings(*map(np.concatenate, columns)))
    own = [finding.importance for batch in workspace.emitted_batches() for finding in workspace.emitted(batch)]
    fields = {name: column.tolist() for name, column in msgspec.structs.asdict(after).items()}
    fields["parent"] = [None if parent == NO_PARENT else parent for parent in fields["parent"]]
    if_moved = [before if before != now else None for before, now in zip(own, fields["importance"], strict=True)]
    workspace.amend(Amendment(fields, {OWN_IMPORTANCE: if_moved}))


STAGES = [weigh, rerank]
