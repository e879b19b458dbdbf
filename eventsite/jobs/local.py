"""Working through a job without a worker, with the same steps and on every core."""

import contextlib
import multiprocessing
import signal
import time
from collections.abc import Callable
from multiprocessing.process import BaseProcess

from django import db

from eventsite.cores import usable_cores
from eventsite.database import reconnect
from eventsite.errors import Refusal
from eventsite.jobs.disk import fail_jobs_if_disk_is_full
from eventsite.jobs.keeper import recover_dead_steps
from eventsite.jobs.models import Job, Step
from eventsite.jobs.services import cancel, without_workers
from eventsite.jobs.steps import CONNECTION_ERRORS, do_next

PAUSE = 0.03  # Seconds between looks at the job.


def work_through(job: Job) -> None:
    """Do the job's steps in this process until it has ended. Other processes may be doing some of them."""
    with without_workers():
        while Job.objects.filter(pk=job.pk, state__in=Job.ACTIVE).exists():
            if not do_next(job=job):
                time.sleep(PAUSE)


def _help_with(job: Job) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to deal with.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    with contextlib.suppress(*CONNECTION_ERRORS):  # The parent starts another helper once the database is back.
        work_through(job)


def _look_after(job: Job, helpers: list[BaseProcess]) -> None:
    helpers[:] = [helper for helper in helpers if helper.is_alive()]
    wanted = min(usable_cores(), job.steps.exclude(state=Step.State.DONE).count())
    for _ in range(wanted - len(helpers)):
        db.connections.close_all()  # A forked process must not share this one's connection.
        helpers.append(multiprocessing.get_context("fork").Process(target=_help_with, args=(job,)))
        helpers[-1].start()
    time.sleep(3 * PAUSE)
    fail_jobs_if_disk_is_full()
    recover_dead_steps()
    job.refresh_from_db()


def complete(job: Job, show: Callable[[Job], None] = lambda job: None) -> None:
    """See the job done, by as many processes as it has steps for, or raise its reason. Ctrl-C cancels it."""
    helpers: list[BaseProcess] = []
    try:
        while job.is_active:
            try:
                _look_after(job, helpers)
            except CONNECTION_ERRORS:
                reconnect()
            show(job)
    finally:
        for helper in helpers:
            helper.kill()
            helper.join()
        cancel(job)
    if job.state != Job.State.DONE:
        raise Refusal(job.error or f"The {job.kind} was cancelled.")
