from django.urls import path

from corpora.imports import api, views

urlpatterns = [
    path("corpora/<int:corpus_id>/imports/", views.history, name="imports"),
    path("corpora/<int:corpus_id>/imports/new/", views.new, name="import-new"),
    path("imports/<int:import_id>/", views.detail, name="import"),
    path("imports/<int:import_id>/cancel/", views.cancel, name="import-cancel"),
    path("imports/<int:import_id>/rejected.<str:extension>", views.rejected, name="import-rejected"),
]

api_urlpatterns = [
    path("corpora/<int:corpus_id>/imports/", api.Imports.as_view(), name="imports"),
    path("corpora/<int:corpus_id>/documents/batch/", api.Batch.as_view(), name="document-batch"),
    path("imports/<int:import_id>/", api.OneImport.as_view(), name="import"),
    path("imports/<int:import_id>/preview/", api.Preview.as_view(), name="import-preview"),
    path("imports/<int:import_id>/start/", api.Start.as_view(), name="import-start"),
    path("imports/<int:import_id>/cancel/", api.Cancel.as_view(), name="import-cancel"),
    path("imports/<int:import_id>/rejected.<str:extension>", api.Rejected.as_view(), name="import-rejected"),
]
