from django.urls import path

from extraction.lasting import api, views

urlpatterns = [
    path("corpora/<int:corpus_id>/events/<slug:key>/", views.permanent, name="lasting-event"),
    path("events/<int:event_id>/history/", views.history, name="event-history"),
    path("runs/<int:run_id>/adopt/", views.adopt, name="run-adopt"),
]

api_urlpatterns = [
    path("corpora/<int:corpus_id>/runs/current/", api.CurrentRun.as_view(), name="current-run"),
    path("corpora/<int:corpus_id>/events/<slug:key>/", api.EventByKey.as_view(), name="lasting-event"),
    path("events/<int:event_id>/history/", api.EventHistory.as_view(), name="event-history"),
    path("runs/<int:run_id>/adopt/", api.Adopt.as_view(), name="run-adopt"),
]
