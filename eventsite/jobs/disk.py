"""Stopping jobs before they fill the embedded database's disk, which would take the whole site down."""

import shutil

from django.conf import settings

from eventsite import limits
from eventsite.jobs import services
from eventsite.jobs.models import Job, Step
from eventsite.jobs.steps import DISK_FULL, disconnect


def fail_jobs_if_disk_is_full() -> None:
    """Costs no query while there is room."""
    cluster = settings.EMBEDDED_DATABASE
    if not cluster or shutil.disk_usage(cluster.data).free >= limits.SPARE_DISK_BYTES:
        return
    for step in Step.objects.filter(state=Step.State.RUNNING):
        disconnect(step)
        with services.locked(step.job_id) as job:
            if job:
                services.end(job, Job.State.FAILED, DISK_FULL)
