from django.urls import path

from corpora.dictionaries import api, views

ALL = "corpora/<int:corpus_id>/dictionaries/"
ONE = ALL + "<slug:kind>/"

urlpatterns = [
    path(ALL, views.entries, name="dictionaries"),
    path(ALL + "fix/", views.fix, name="dictionary-fix"),
    path(ONE, views.entries, name="dictionary"),
    path(ONE + "clear/", views.clear, name="dictionary-clear"),
    path(ONE + "import/", views.upload, name="dictionary-import"),
    path(ONE + "export.<str:extension>", views.export, name="dictionary-export"),
    path(ONE + "new/", views.edit, name="entry-new"),
    path(ONE + "<int:entry_id>/", views.edit, name="entry"),
    path(ONE + "<int:entry_id>/delete/", views.remove, name="entry-delete"),
]

api_urlpatterns = [
    path(ALL, api.Dictionaries.as_view(), name="dictionaries"),
    path(ALL + "fix/", api.Fixes.as_view(), name="dictionary-fix"),
    path(ONE, api.OneDictionary.as_view(), name="dictionary"),
    path(ONE + "import/", api.Import.as_view(), name="dictionary-import"),
    path(ONE + "export.<str:extension>", api.Export.as_view(), name="dictionary-export"),
    path(ONE + "entries/", api.Entries.as_view(), name="entries"),
    path(ONE + "entries/<int:entry_id>/", api.OneEntry.as_view(), name="entry"),
]
