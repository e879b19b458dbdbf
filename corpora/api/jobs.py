from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from corpora.access import Right, object_for
from eventsite.jobs import services
from eventsite.jobs.models import Job
from eventsite.web.api.jobs import JobSerializer
from eventsite.web.api.views import ApiView


class OneJob(ApiView):
    serializer_class = JobSerializer

    def get(self, request: Request, job_id: int) -> Response:
        """How far an import, a run or the building of a dictionary has come."""
        return self.answer(object_for(self.user, Job.objects.all(), Right.VIEW, pk=job_id))


class Cancel(ApiView):
    serializer_class = JobSerializer

    @extend_schema(request=None)
    def post(self, request: Request, job_id: int) -> Response:
        """Stop a job. One that has already ended stays as it is."""
        job = object_for(self.user, Job.objects.all(), Right.ANALYSE, pk=job_id)
        services.cancel(job)
        job.refresh_from_db()
        return self.answer(job)
