"""Jobs that another version of Eventsite left unfinished. Its stages, and what they handed on, may not be ours."""

from django.db import transaction

from eventsite.errors import Refusal
from eventsite.fingerprint import code_fingerprint
from eventsite.jobs import services
from eventsite.jobs.models import Job
from eventsite.jobs.plans import plan_of


def restart_outdated_jobs() -> None:
    for job_id, code in Job.objects.filter(state__in=Job.ACTIVE).order_by("pk").values_list("pk", "code"):
        if code != code_fingerprint():
            _restart(job_id)


def _restart(job_id: int) -> None:
    with services.locked(job_id) as job:
        if not job or job.code == code_fingerprint():  # Another command that is starting got here first.
            return
        job.steps.all().delete()
        job.state, job.stage, job.started_at = Job.State.QUEUED, 0, None
        try:
            with transaction.atomic():
                plan_of(job).start_over()
                services.start(job)
        except Refusal as refusal:
            services.end(job, Job.State.FAILED, f"Eventsite was upgraded before this job had ended. {refusal}")
