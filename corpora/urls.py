from django.urls import path

from corpora.api import jobs as jobs_api
from corpora.views import corpora, jobs

urlpatterns = [
    path("", corpora.home, name="home"),
    path("corpora/<int:corpus_id>/", corpora.overview, name="corpus"),
    path("jobs/<int:job_id>/", jobs.progress, name="job-progress"),
    path("jobs/<int:job_id>/cancel/", jobs.cancel, name="job-cancel"),
]

api_urlpatterns = [
    path("jobs/<int:job_id>/", jobs_api.OneJob.as_view(), name="job"),
    path("jobs/<int:job_id>/cancel/", jobs_api.Cancel.as_view(), name="job-cancel"),
]
