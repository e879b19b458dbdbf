"""Claiming a step and doing it, so that it takes effect exactly once."""

import contextlib
import errno
import gc
import logging
import uuid

import psycopg
from django import db
from django.db import transaction
from django.db.models import F
from django.db.models.functions import Now
from django.utils import timezone

from eventsite.cores import OBJECTS_BETWEEN_COLLECTIONS
from eventsite.errors import Refusal
from eventsite.jobs import services
from eventsite.jobs.heartbeat import Heartbeat, Superseded, held, update_progress
from eventsite.jobs.models import Job, Step
from eventsite.jobs.plans import plan_of

logger = logging.getLogger(__name__)
TRIES = 3
DISK_FULL = "The disk is full. Free some space, then start the job again."
CONNECTION_ERRORS = (db.OperationalError, db.InterfaceError, psycopg.OperationalError, psycopg.InterfaceError)


def do_next(**where: object) -> bool:
    """Do one waiting step that matches the filter. False when there is none."""
    step = claim(**where)
    if step:
        perform(step)
    return step is not None


def claim(**where: object) -> Step | None:
    with transaction.atomic():
        free = Step.objects.select_related("job").select_for_update(skip_locked=True, of=["self"])
        # Low numbers first, so that a small job does not wait for all the shards of a large one.
        step = free.filter(state=Step.State.QUEUED, **where).order_by("number", "job_id").first()
        if step:
            step.state, step.token = Step.State.RUNNING, uuid.uuid4()
            Step.objects.filter(pk=step.pk).update(
                state=step.state, token=step.token, tries=F("tries") + 1, heartbeat=Now()
            )
    if step:
        queued = Job.objects.filter(pk=step.job_id, state=Job.State.QUEUED)
        queued.update(state=Job.State.RUNNING, started_at=timezone.now())
    return step


def perform(step: Step) -> None:
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    try:
        with Heartbeat(step) as heartbeat, transaction.atomic():
            with db.connection.cursor() as cursor:  # So that `disconnect` can find this transaction.
                cursor.execute("SELECT set_config('application_name', %s, true)", [str(step.token)])
            plan_of(step.job).work(step.job.stage, step.number, heartbeat.progress)
            _complete(step)
    except Superseded:
        pass
    except SystemExit:  # The worker is being stopped, which is no fault of the step and costs it no try.
        db.connection.close()
        with contextlib.suppress(db.Error):
            held(step).update(state=Step.State.QUEUED, token=None, progress=0, tries=F("tries") - 1)
        raise
    except Exception as error:
        reason = _lasting_cause(error)
        if reason:
            _fail(step, reason)
        else:
            logger.warning("The database failed during %s: %s", step, error)
            retry(step, "The database failed each time.")


def _complete(step: Step) -> None:
    with services.locked(step.job_id) as job:
        if not job or not held(step).update(state=Step.State.DONE, progress=1):
            raise Superseded
        if job.steps.exclude(state=Step.State.DONE).exists():
            update_progress(job)
        else:
            services.next_stage(job)


def _lasting_cause(error: Exception) -> str | None:
    """Why the job must fail, or None when another try may succeed."""
    cause = error.__cause__ if isinstance(error, db.Error) else error
    if isinstance(error, Refusal):
        return str(error)
    if isinstance(cause, MemoryError | psycopg.errors.OutOfMemory):
        return "The job ran out of memory. Free some, or give it fewer documents."
    if isinstance(cause, psycopg.errors.DiskFull) or getattr(cause, "errno", None) in (errno.ENOSPC, errno.EDQUOT):
        return DISK_FULL
    if isinstance(error, CONNECTION_ERRORS):
        return None
    logger.error("A step failed", exc_info=error)
    return f"An internal error ({type(error).__name__}) stopped the job. The worker's log has the details."


def _fail(step: Step, reason: str) -> None:
    storable = reason.encode(errors="replace").decode().replace("\0", "")  # It may quote a user's file.
    with services.locked(step.job_id) as job:
        if job and held(step).exists():
            services.end(job, Job.State.FAILED, storable)


def retry(step: Step, cause: str) -> None:
    """Take the step from its present attempt and queue it again, or fail the job if that was the last try."""
    disconnect(step)  # A frozen or cut-off worker keeps its locks, and the next attempt would wait for them.
    with services.locked(step.job_id) as job:
        if job and held(step).filter(tries__lt=TRIES).update(state=Step.State.QUEUED, token=None, progress=0):
            services.wake(step.queue, 1)
        elif job and held(step).exists():
            services.end(job, Job.State.FAILED, f"“{job.stage_name}” was tried {TRIES} times. {cause}")


def disconnect(step: Step) -> None:
    """Roll back this attempt's transaction at once, from outside."""
    with db.connection.cursor() as cursor:
        cursor.execute(
            "SELECT pg_terminate_backend(pid) FROM pg_stat_activity "
            "WHERE application_name = %s AND pid <> pg_backend_pid()",
            [str(step.token)],
        )
