"""A run as a job: the method's stages, between reading the documents and storing the events."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from eventsite import bulk
from eventsite.jobs.plans import Plan, Progress
from extraction.exploring.columns import Columns, gathered, joined, store_columns
from extraction.models import Event, Mention
from extraction.pipeline import facts
from extraction.pipeline.method import Finding, Stage
from extraction.runs import identity, preparation, shards, storing
from extraction.runs.methods import method_named
from extraction.runs.services import bring_up_to_date
from extraction.runs.workspace import FACTS, FINDINGS, SHARDS, DatabaseWorkspace

COLUMNS = "run/columns/"
LARGE = 10_000  # Documents in a run whose rows the query planner should hear of at once.


def read(workspace: Any, step: int) -> None:
    run, method = workspace.run, method_named(workspace.run.method)
    pieces = shards.cut(run, method.shard_size)
    for number, shard in enumerate(pieces):
        workspace.put(f"{SHARDS}{number}", shard)
    run.document_count = sum(len(shard.ids) for shard in pieces)
    run.save(update_fields=["document_count"])
    if method.preparation.stages:
        preparation.take_over(workspace, method.preparation, pieces)


def compare(workspace: Any, step: int) -> None:
    batches = {name: workspace.get(name, list[Finding]) for name in workspace.names(FINDINGS)}
    findings = [finding for batch in batches.values() for finding in batch]
    if previous := workspace.run.previous:  # Unless it has just been deleted.
        identities = identity.compare(workspace.run, previous, findings)
        for name, batch in batches.items():
            workspace.put(f"identities/{name}", {finding.rank: identities[finding.rank] for finding in batch})


def store(workspace: Any, step: int) -> None:
    name = workspace.names(FINDINGS)[step]
    compared = workspace.names(f"identities/{name}")
    identities = workspace.get(compared[0], dict[int, identity.Identity]) if compared else {}
    ids = storing.store(workspace.run, workspace.get(name, list[Finding]), identities)
    workspace.put(f"{COLUMNS}{step}", gathered(workspace.run, ids))


class RunPlan(Plan):
    @cached_property
    def all_stages(self) -> list[Stage[Any]]:
        run = self.job.run
        return [
            Stage("Reading", read),
            *method_named(run.method).stages,
            Stage("Comparing with the last run", compare, lambda _: int(run.previous_id is not None)),
            Stage("Storing", store, lambda _: len(DatabaseWorkspace(run).names(FINDINGS))),
        ]

    def stages(self) -> Sequence[str]:
        return [stage.name for stage in self.all_stages]

    def steps(self, stage: int) -> int:
        taken_over = self.job.run.handovers.filter(stage=stage).exists()
        return 0 if taken_over else self.all_stages[stage].steps(DatabaseWorkspace(self.job.run))

    def work(self, stage: int, number: int, progress: Progress) -> None:
        self.all_stages[stage].work(DatabaseWorkspace(self.job.run, number, progress), number)

    def finish(self) -> None:
        run = self.job.run
        if run.document_count >= LARGE:
            bulk.analyse(Event, "id", "run_id", "rank", "story", "key")
            bulk.analyse(Mention, "event_id", "run_id", "document_id", "position")
        workspace = DatabaseWorkspace(run)
        run.facts = facts.gather(workspace.get(name, dict) for name in workspace.names(FACTS))
        columns = joined([workspace.get(name, Columns) for name in workspace.names(COLUMNS)] or [gathered(run, [])])
        run.event_count, run.story_count = len(columns.rank), int((columns.rank == columns.story).sum())
        run.save(update_fields=["facts", "event_count", "story_count"])
        store_columns(run, columns)

    def clean_up(self) -> None:
        run = self.job.run
        if run.is_done:
            preparation.keep_only_preparation(run, method_named(run.method).preparation.stages)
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
