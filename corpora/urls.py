from django.urls import path

from corpora.api import corpora as corpora_api
from corpora.api import documents as documents_api
from corpora.api import jobs as jobs_api
from corpora.api import members as members_api
from corpora.views import corpora, documents, jobs, members

CORPUS = "corpora/<int:corpus_id>/"

urlpatterns = [
    path("", corpora.home, name="home"),
    path("corpora/new/", corpora.new, name="corpus-new"),
    path(CORPUS, corpora.overview, name="corpus"),
    path(CORPUS + "settings/", corpora.settings, name="corpus-settings"),
    path(CORPUS + "delete/", corpora.delete, name="corpus-delete"),
    path(CORPUS + "members/", members.members, name="members"),
    path(CORPUS + "members/<int:member_id>/role/", members.set_role, name="member-role"),
    path(CORPUS + "members/<int:member_id>/remove/", members.remove, name="member-remove"),
    path(CORPUS + "documents/", documents.documents, name="documents"),
    path(CORPUS + "documents/export.<str:extension>", documents.export, name="documents-export"),
    path(CORPUS + "documents/<int:document_id>/", documents.document, name="document"),
    path("jobs/<int:job_id>/", jobs.progress, name="job-progress"),
    path("jobs/<int:job_id>/cancel/", jobs.cancel, name="job-cancel"),
]

api_urlpatterns = [
    path("corpora/", corpora_api.Corpora.as_view(), name="corpora"),
    path(CORPUS, corpora_api.OneCorpus.as_view(), name="corpus"),
    path(CORPUS + "volume/", corpora_api.Volume.as_view(), name="volume"),
    path(CORPUS + "members/", members_api.Members.as_view(), name="members"),
    path(CORPUS + "members/<int:member_id>/", members_api.OneMember.as_view(), name="member"),
    path(CORPUS + "documents/", documents_api.Documents.as_view(), name="documents"),
    path(CORPUS + "documents/export.<str:extension>", documents_api.Export.as_view(), name="documents-export"),
    path(CORPUS + "documents/<int:document_id>/", documents_api.OneDocument.as_view(), name="document"),
    path("jobs/<int:job_id>/", jobs_api.OneJob.as_view(), name="job"),
    path("jobs/<int:job_id>/cancel/", jobs_api.Cancel.as_view(), name="job-cancel"),
]
