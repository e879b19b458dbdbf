"""A thread that shows that a step is alive and how far it is, and learns when it should stop."""

import threading
from typing import Self

from django import db
from django.db.models import Avg, QuerySet
from django.db.models.functions import Now

from eventsite.jobs.models import Job, Step

INTERVAL = 1.0  # Seconds.


class Superseded(BaseException):
    """The job has ended, or another attempt has the step. Not an Exception, so that no step catches it by accident."""


def held(step: Step) -> QuerySet[Step]:
    """The step's row, as long as this attempt holds it."""
    return Step.objects.filter(pk=step.pk, token=step.token, state=Step.State.RUNNING)


def update_progress(job: Job) -> None:
    """Has no effect if the job has moved on to another stage."""
    if fraction := job.steps.aggregate(mean=Avg("progress"))["mean"]:
        same_stage = Job.objects.filter(pk=job.pk, stage=job.stage)
        same_stage.update(progress=(job.stage + fraction) / len(job.stages))


class Heartbeat:
    def __init__(self, step: Step) -> None:
        self.step, self.fraction, self.superseded = step, 0.0, False
        self.over = threading.Event()

    def __enter__(self) -> Self:
        # Inside a caller's own transaction the claim is invisible to other connections, so nobody can take it away.
        if not db.connection.in_atomic_block:
            threading.Thread(target=self._beat, name="heartbeat", daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self.over.set()

    def progress(self, fraction: float) -> None:
        if self.superseded:
            raise Superseded
        self.fraction = min(float(fraction), 1.0)

    def _beat(self) -> None:
        while not self.over.wait(INTERVAL):
            try:
                self.superseded = not held(self.step).update(heartbeat=Now(), progress=self.fraction)
                update_progress(self.step.job)
            except db.Error:  # The step meets the same fault and deals with it. The next beat connects anew.
                db.connection.close()
        db.connection.close()
