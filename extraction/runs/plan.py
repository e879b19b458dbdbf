"""A run as a job: the pipeline's stages, between reading the documents and storing the events."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from eventsite import bulk
from eventsite.jobs.plans import Plan, Progress
from extraction.exploring.columns import gathered
from extraction.lasting import current, matching
from extraction.lasting.surges import mark_surges
from extraction.learning import stages as learning
from extraction.methods.registry import language_for, method_named
from extraction.models import Event, Mention, Run
from extraction.pipeline.stages import Pipeline, Stage, stage
from extraction.pipeline.workspace import Channel, Step
from extraction.runs import preparation, shards, storing
from extraction.runs.services import bring_up_to_date
from extraction.runs.workspace import COLUMNS, SHARDS, DatabaseWorkspace
from extraction.updating import stages as updating

IDENTITIES = Channel("run/identities", dict[int, matching.Identity])  # By rank, for each batch of findings.
LARGE = 10_000  # Documents in a run whose rows the query planner should hear of at once.


def pipeline_of(run: Run) -> Pipeline[Any]:
    method = method_named(run.method)
    return method.pipeline(language_for(method, run.language))


@stage("Reading", gives=[SHARDS])
def read(workspace: Any, step: int) -> None:
    run, pipeline = workspace.run, pipeline_of(workspace.run)
    pieces = (updating.cut_window if run.continues else shards.cut)(run, pipeline.shard_size)
    for number, shard in enumerate(pieces):
        workspace.put(SHARDS, shard, number)
    if not run.continues:  # An update stands for the whole corpus, and was given its count at launch.
        run.document_count = sum(len(shard.ids) for shard in pieces)
        run.save(update_fields=["document_count"])
    if pipeline.preparation.stages:
        preparation.take_over(workspace, pipeline.preparation, pieces)


@stage("Comparing with earlier runs", gives=[IDENTITIES])
def compare(workspace: Any, step: int) -> None:
    current.set_baseline(workspace.run)
    if matching.needs_matching(workspace.run):
        batches = [workspace.emitted(batch) for batch in workspace.emitted_batches()]
        identities = matching.identities(workspace.run, [finding for batch in batches for finding in batch])
        for number, batch in enumerate(batches):
            ranks = identities.keys() & {finding.rank for finding in batch}
            workspace.put(IDENTITIES, {rank: identities[rank] for rank in ranks}, number)


@stage("Storing", steps=lambda workspace: len(workspace.emitted_batches()), needs=[IDENTITIES], gives=[COLUMNS])
def store(workspace: Any, step: int) -> None:
    findings = workspace.emitted(workspace.emitted_batches()[step])
    identities = workspace.get(IDENTITIES, step) if workspace.parts(IDENTITIES) else {}
    ids = storing.store(workspace.run, findings, identities)
    workspace.put(COLUMNS, gathered(workspace.run, ids), step)


class RunPlan(Plan):
    @cached_property
    def all_stages(self) -> list[Stage[Any]]:
        run = self.job.run
        last_stages = updating.STAGES if run.continues else [compare, store]
        own_ranking = learning.STAGES if run.ranking_id else []
        return [read, *pipeline_of(run).stages, *own_ranking, *last_stages]

    def stages(self) -> Sequence[str]:
        return [one.name for one in self.all_stages]

    def steps(self, stage: int) -> int:
        if self.job.run.handovers.filter(stage=stage).exists():  # It was taken over from the last run.
            return 0
        wanted = self.all_stages[stage]
        workspace = DatabaseWorkspace(self.job.run, wanted.step(stage))
        if self.job.run.continues and wanted not in (read, *updating.STAGES) and not workspace.shards:
            return 0  # Nothing has been added, so there is nothing for the method to read.
        return wanted.steps(workspace)

    def work(self, stage: int, number: int, progress: Progress) -> None:
        wanted = self.all_stages[stage]
        wanted.work(DatabaseWorkspace(self.job.run, wanted.step(stage, number), progress), number)

    def finish(self) -> None:
        run = self.job.run
        if run.continues:
            updating.continued_run(run)
        if run.document_count >= LARGE:
            bulk.analyse(Event, "id", "run_id", "rank", "story", "key")
            bulk.analyse(Mention, "event_id", "run_id", "document_id", "position")
        workspace = DatabaseWorkspace(run, Step(needs=[COLUMNS]))
        run.facts = workspace.reported_facts()
        run.save(update_fields=["facts"])
        storing.store_totals(run, list(workspace.every(COLUMNS)), mark_surges(run))
        current.conclude(run)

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
