from django.urls import path

from corpora.deleting import api, views

urlpatterns = [
    path("corpora/<int:corpus_id>/documents/delete/", views.delete_documents, name="documents-delete"),
    path("imports/<int:import_id>/undo/", views.undo_import, name="import-undo"),
]

api_urlpatterns = [
    path("corpora/<int:corpus_id>/documents/delete/", api.DeleteDocuments.as_view(), name="documents-delete"),
    path("imports/<int:import_id>/impact/", api.ImportImpact.as_view(), name="import-impact"),
]
