"""A job's life: started, moved from stage to stage, ended. Every change is made under a lock on the job's row."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone

from eventsite import limits
from eventsite.broker.sending import announce
from eventsite.errors import Refusal
from eventsite.fingerprint import code_fingerprint
from eventsite.jobs.models import Job, Step
from eventsite.jobs.plans import plan_of

_wakes_workers = ContextVar("wakes_workers", default=True)


def new_job(kind: str, corpus_id: int, user: User | None) -> Job:
    """Call this, create the row that describes the work, then call `start`, all in one transaction."""
    if user is not None:
        User.objects.select_for_update(no_key=True).get(pk=user.pk)
        if user.jobs.filter(state__in=Job.ACTIVE).count() >= limits.ACTIVE_JOBS_PER_USER:
            raise Refusal(
                f"You may have {limits.ACTIVE_JOBS_PER_USER} jobs waiting or running. Let some finish, or cancel them."
            )
    return Job.objects.create(kind=kind, corpus_id=corpus_id, created_by=user)


def start(job: Job) -> None:
    job.stages = [{"name": name, "seconds": None} for name in plan_of(job).stages()]
    job.code = code_fingerprint()
    _enter_stage(job)


def cancel(job: Job) -> None:
    """End the job unless it has ended. A step still at work can no longer commit, and stops at its next heartbeat."""
    with locked(job.pk) as current:
        if current:
            end(current, Job.State.CANCELLED)
    job.refresh_from_db()


@contextmanager
def locked(job_id: int) -> Iterator[Job | None]:
    """The job, locked in a transaction, or None once it has ended."""
    with transaction.atomic():
        yield Job.objects.select_for_update(no_key=True).filter(pk=job_id, state__in=Job.ACTIVE).first()


def end(job: Job, state: Job.State, error: str = "") -> None:
    job.state, job.error, job.finished_at = state, error, timezone.now()
    job.save()
    job.steps.all().delete()
    plan_of(job).clean_up()


def next_stage(job: Job) -> None:
    elapsed = (timezone.now() - (job.started_at or job.created_at)).total_seconds()
    job.stages[job.stage]["seconds"] = round(max(elapsed - job.seconds, 0), 3)
    job.stage += 1
    job.steps.all().delete()
    _enter_stage(job)


def _enter_stage(job: Job) -> None:
    plan = plan_of(job)
    job.progress = job.stage / len(job.stages)
    if job.stage == len(job.stages):
        plan.finish()
        end(job, Job.State.DONE)
    elif count := plan.steps(job.stage):
        job.save()
        Step.objects.bulk_create(Step(job=job, queue=plan.queue, number=number) for number in range(count))
        wake(plan.queue, count)
    else:
        next_stage(job)


def wake(queue: str, steps: int) -> None:
    """Tell workers, once this transaction commits, that steps are waiting."""
    if _wakes_workers.get():
        transaction.on_commit(lambda: announce(queue, steps))


@contextmanager
def without_workers() -> Iterator[None]:
    """For a caller that works through its jobs itself."""
    token = _wakes_workers.set(False)
    try:
        yield
    finally:
        _wakes_workers.reset(token)
