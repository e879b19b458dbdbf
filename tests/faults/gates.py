"""Runs inside workers. Faults strike at the worst moment: when a step's work is done and not yet committed."""

import dataclasses
import os
import resource
import signal
import time
from pathlib import Path

from django.db import connection

from corpora.imports.job import ImportPlan
from extraction.pipeline.documents import ShardSize
from extraction.runs import plan

SHARD_SIZE = 40  # So that small corpora have stages of several steps.
real_pipeline = plan.pipeline_of
plan.pipeline_of = lambda run: dataclasses.replace(real_pipeline(run), shard_size=ShardSize(SHARD_SIZE))


class Gated:
    def work(self, stage, number, progress):
        super().work(stage, number, progress)
        folder = Path(os.environ["GATES"])
        with (folder / f"{self.job.pk}.attempts").open("a") as attempts:
            print(stage, number, os.getpid(), file=attempts)
        order = folder / f"{self.job.pk}.order"
        if order.exists():
            ORDERS[order.read_text()](folder / f"{self.job.pk}-{stage}", progress)


def hold(gate, progress):
    """The first attempt to get here in each stage waits until the test opens the gate."""
    try:
        gate.with_suffix(".held").symlink_to(str(os.getpid()))
    except FileExistsError:
        return
    while not gate.with_suffix(".open").exists():
        progress(1)
        time.sleep(0.02)


def exhaust_memory(*_):
    limits = resource.getrlimit(resource.RLIMIT_AS)
    resource.setrlimit(resource.RLIMIT_AS, (2**35, limits[1]))
    try:
        bytearray(2**35)
    finally:
        resource.setrlimit(resource.RLIMIT_AS, limits)


ORDERS = {
    "hold": hold,
    "exhaust memory": exhaust_memory,
    "be killed for using too much memory": lambda *_: os.kill(os.getpid(), signal.SIGKILL),
    "fill the worker's disk": lambda *_: Path("/dev/full").write_text("more"),
    "fill the database's disk": lambda *_: connection.cursor().execute("DO $$ BEGIN RAISE disk_full; END $$"),
}


class GatedImport(Gated, ImportPlan):
    pass


class GatedRun(Gated, plan.RunPlan):
    pass
