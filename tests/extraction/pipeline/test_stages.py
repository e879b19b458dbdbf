import os

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from eventsite.errors import Refusal
from extraction.pipeline.documents import ShardSize
from extraction.pipeline.findings import Amendment, Evidence, Finding
from extraction.pipeline.memory import MemoryRun
from extraction.pipeline.settings import MethodSettings
from extraction.pipeline.stages import Pipeline, Stage, each_shard, stage
from extraction.pipeline.workspace import Channel
from tests.extraction.running import documents_of

TEXTS = Channel("texts", list[str])


@stage("Copying", steps=each_shard, gives=[TEXTS])
def copy(workspace, shard):
    workspace.put(TEXTS, workspace.documents(shard).texts, shard)
    workspace.report(skipped={"in shards": 1}, notes=[f"Process {os.getpid()}"])


@stage("Joining", needs=[TEXTS])
def join(workspace, step):
    workspace.report(joined="".join(text for texts in workspace.every(TEXTS) for text in texts))


def run_of(*stages):
    documents = documents_of([{"text": letter} for letter in "abcde"])
    return MemoryRun(Pipeline(stages, ShardSize(2)), MethodSettings(), documents)


@pytest.mark.parametrize("processes", [1, 2])
def test_parts_come_in_order_and_facts_add_up_in_any_number_of_processes(processes):
    run = run_of(copy, join)
    run.run(processes)
    assert (run.facts["joined"], run.facts["skipped"]) == ("abcde", {"in shards": 3})
    assert (f"Process {os.getpid()}" in run.facts["notes"]) == (processes == 1)


def test_amendments_reach_their_findings_across_batches_and_the_later_one_wins(monkeypatch):
    monkeypatch.setattr("extraction.pipeline.workspace.BATCH_ROWS", 4)

    def emit(workspace, shard):
        unranked = {"rank": 0, "story": 0, "size": 0, "score": 1, "parts": {}, "evidence": [Evidence(0, [])]}
        names = [text + number for text in workspace.documents(shard).texts for number in "12" if text + number != "c2"]
        workspace.emit(Finding(entity=name, **unranked) for name in names)

    def rank(workspace, step):
        workspace.amend(Amendment({"rank": list(range(1, 10)), "size": list(range(9))}, {"note": [None] * 8 + [0]}))

    def reverse(workspace, step):
        workspace.amend(Amendment({"rank": list(range(9, 0, -1))}))

    found = run_of(Stage("Emitting", emit, each_shard), Stage("Ranking", rank), Stage("Reversing", reverse)).run()
    assert [one.entity for one in found] == ["e2", "e1", "d2", "d1", "c1", "b2", "b1", "a2", "a1"]
    assert [one.size for one in found] == list(range(8, -1, -1))
    assert [one.details for one in found] == [{"note": 0}] + [{}] * 8


def test_a_refusal_in_another_process_reaches_the_caller():
    def refuse(workspace, shard):
        raise Refusal("No.")

    with pytest.raises(Refusal, match="No"):
        run_of(Stage("Refusing", refuse, each_shard)).run(2)


@pytest.mark.parametrize(
    ("stages", "message"), [((join, copy), "no stage before it"), ((copy, copy), "as a stage before")]
)
def test_a_pipeline_whose_stages_do_not_fit_cannot_be_made(stages, message):
    with pytest.raises(LookupError, match=message):
        run_of(*stages)


@pytest.mark.parametrize("stages", [[Stage("Copying", copy.work)], [copy, Stage("Joining", join.work)]])
def test_a_step_can_use_only_what_its_stage_has_declared(stages):
    with pytest.raises(LookupError, match="has not declared"):
        run_of(*stages).run()


@given(st.lists(st.integers(0, 15), max_size=30))
def test_shards_hold_every_document_and_are_as_full_as_both_limits_allow(lengths):
    shards = ShardSize(documents=4, text_bytes=10).cut(np.array(lengths, int))
    assert [length for shard in shards for length in lengths[shard]] == lengths
    for shard in shards:
        held, one_more = lengths[shard], lengths[shard.start : shard.stop + 1]
        assert len(held) == 1 or (len(held) <= 4 and sum(held) <= 10)
        assert shard.stop == len(lengths) or len(one_more) > 4 or sum(one_more) > 10
