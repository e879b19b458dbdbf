"""A run as a job: the pipeline's stages, between reading the documents and storing the events."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from eventsite import bulk
from eventsite.jobs.plans import Plan, Progress
from extraction.exploring.columns import Columns, gathered, joined, store_columns
from extraction.methods.registry import language_for, method_named
from extraction.models import Event, Mention, Run
from extraction.pipeline.stages import Pipeline, Stage, stage
from extraction.pipeline.workspace import Channel, Step
from extraction.runs import identity, preparation, shards, storing
from extraction.runs.services import bring_up_to_date
from extraction.runs.workspace import SHARDS, DatabaseWorkspace

IDENTITIES = Channel("run/identities", dict[int, identity.Identity])  # By rank, for each batch of findings.
COLUMNS = Channel("run/columns", Columns)
LARGE = 10_000  # Documents in a run whose rows the query planner should hear of at once.


def pipeline_of(run: Run) -> Pipeline[Any]:
    method = method_named(run.method)
    return method.pipeline(language_for(method, run.language))


@stage("Reading", gives=[SHARDS])
def read(workspace: Any, step: int) -> None:
    run, pipeline = workspace.run, pipeline_of(workspace.run)
    pieces = shards.cut(run, pipeline.shard_size)
    for number, shard in enumerate(pieces):
        workspace.put(SHARDS, shard, number)
    run.document_count = sum(len(shard.ids) for shard in pieces)
    run.save(update_fields=["document_count"])
    if pipeline.preparation.stages:
        preparation.take_over(workspace, pipeline.preparation, pieces)


def _comparisons(workspace: Any) -> int:
    return int(workspace.run.previous_id is not None)


@stage("Comparing with the last run", steps=_comparisons, gives=[IDENTITIES])
def compare(workspace: Any, step: int) -> None:
    batches = [workspace.emitted(batch) for batch in workspace.emitted_batches()]
    findings = [finding for batch in batches for finding in batch]
    if previous := workspace.run.previous:  # Unless it has just been deleted.
        identities = identity.compare(workspace.run, previous, findings)
        for number, batch in enumerate(batches):
            workspace.put(IDENTITIES, {finding.rank: identities[finding.rank] for finding in batch}, number)


@stage("Storing", steps=lambda workspace: len(workspace.emitted_batches()), needs=[IDENTITIES], gives=[COLUMNS])
def store(workspace: Any, step: int) -> None:
    findings = workspace.emitted(workspace.emitted_batches()[step])
    identities = workspace.get(IDENTITIES, step) if workspace.parts(IDENTITIES) else {}
    ids = storing.store(workspace.run, findings, identities)
    workspace.put(COLUMNS, gathered(workspace.run, ids), step)


class RunPlan(Plan):
    @cached_property
    def all_stages(self) -> list[Stage[Any]]:
        return [read, *pipeline_of(self.job.run).stages, compare, store]

    def stages(self) -> Sequence[str]:
        return [one.name for one in self.all_stages]

    def steps(self, stage: int) -> int:
        if self.job.run.handovers.filter(stage=stage).exists():  # It was taken over from the last run.
            return 0
        current = self.all_stages[stage]
        return current.steps(DatabaseWorkspace(self.job.run, current.step(stage)))

    def work(self, stage: int, number: int, progress: Progress) -> None:
        current = self.all_stages[stage]
        current.work(DatabaseWorkspace(self.job.run, current.step(stage, number), progress), number)

    def finish(self) -> None:
        run = self.job.run
        if run.document_count >= LARGE:
            bulk.analyse(Event, "id", "run_id", "rank", "story", "key")
            bulk.analyse(Mention, "event_id", "run_id", "document_id", "position")
        workspace = DatabaseWorkspace(run, Step(needs=[COLUMNS]))
        run.facts = workspace.reported_facts()
        columns = joined(list(workspace.every(COLUMNS)) or [gathered(run, [])])
        run.event_count, run.story_count = len(columns.rank), int((columns.rank == columns.story).sum())
        run.save(update_fields=["facts", "event_count", "story_count"])
        store_columns(run, columns)

    def clean_up(self) -> None:
        run = self.job.run
        if run.is_done:
            preparation.keep_only_preparation(run, pipeline_of(run).preparation.stages)
        else:
            self._drop_work()

    def start_over(self) -> None:
        self._drop_work()
        bring_up_to_date(self.job.run)

    def _drop_work(self) -> None:
        run = self.job.run
        run.handovers.all().delete()
        run.mentions.all().delete()
        run.events.all().delete()
