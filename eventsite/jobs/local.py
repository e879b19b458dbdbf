"""Working through a job without a worker, with the same steps and on every core."""

import time
from collections.abc import Callable

from eventsite.cores import usable_cores
from eventsite.database import reconnect
from eventsite.errors import Refusal
from eventsite.jobs.disk import fail_jobs_if_disk_is_full
from eventsite.jobs.helpers import Helper, wait_for_an_end
from eventsite.jobs.models import Job, Step
from eventsite.jobs.services import cancel, without_workers
from eventsite.jobs.steps import CONNECTION_ERRORS, do_next
from eventsite.jobs.watchdog import recover_dead_steps

PAUSE = 0.03  # Seconds between looks at the job.
BUSY_PAUSE = 0.3  # While every core has a helper, each look takes its time from them.


def work_through(job: Job) -> None:
    """Do the job's steps in this process until it has ended. Other processes may be doing some of them."""
    with without_workers():
        while Job.objects.filter(pk=job.pk, state__in=Job.ACTIVE).exists():
            if not do_next(job=job):
                time.sleep(PAUSE)


def _look_after(job: Job, helpers: list[Helper]) -> None:
    for helper in [helper for helper in helpers if not helper.is_working()]:
        helper.kill()
        helpers.remove(helper)
    wanted = min(usable_cores(), job.steps.exclude(state=Step.State.DONE).count())
    while len(helpers) < wanted:
        helpers.append(Helper(lambda: work_through(job)))
    wait_for_an_end(helpers, BUSY_PAUSE if len(helpers) == usable_cores() else 3 * PAUSE)
    fail_jobs_if_disk_is_full()
    with without_workers():  # Sending to an outside broker starts a thread, and this process forks.
        recover_dead_steps()
    job.refresh_from_db()


def complete(job: Job, show: Callable[[Job], None] = lambda job: None) -> None:
    """See the job done, by as many processes as it has steps for, or raise its reason. Ctrl-C cancels it."""
    helpers: list[Helper] = []
    try:
        while job.is_active:
            try:
                _look_after(job, helpers)
                show(job)
            except CONNECTION_ERRORS:
                reconnect()
    finally:
        for helper in helpers:
            helper.kill()
        cancel(job)
    if job.state != Job.State.DONE:
        raise Refusal(job.error or f"The {job.kind} was cancelled.")
