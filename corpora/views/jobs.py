from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from corpora.access import Right, object_for
from eventsite.jobs import services
from eventsite.jobs.models import Job
from eventsite.web.requests import PageRequest


@require_safe
def progress(request: PageRequest, job_id: int) -> HttpResponse:
    job = object_for(request.user, Job.objects.select_related("corpus"), Right.VIEW, pk=job_id)
    return render(request, "corpora/job.html", {"job": job}) if job.is_active else HttpResponseClientRefresh()


@require_POST
def cancel(request: PageRequest, job_id: int) -> HttpResponse:
    services.cancel(object_for(request.user, Job.objects.all(), Right.ANALYSE, pk=job_id))
    return HttpResponseClientRefresh()
