from django.urls import path

from extraction.api import events as events_api
from extraction.api import methods as methods_api
from extraction.api import network as network_api
from extraction.api import runs as runs_api
from extraction.views import event, events, handing_over, launching, runs

urlpatterns = [
    path("corpora/<int:corpus_id>/events/", events.latest, name="latest-events"),
    path("corpora/<int:corpus_id>/runs/", runs.listing, name="runs"),
    path("corpora/<int:corpus_id>/runs/latest/", runs.fragment, name="runs-fragment"),
    path("corpora/<int:corpus_id>/runs/new/", launching.launch, name="run-new"),
    path("corpora/<int:corpus_id>/documents/<int:document_id>/events/", events.in_document, name="document-events"),
    path("runs/<int:run_id>/", runs.detail, name="run"),
    path("runs/<int:run_id>/delete/", runs.delete, name="run-delete"),
    path("runs/<int:run_id>/dictionaries.<str:extension>", runs.dictionaries, name="run-dictionaries"),
    path("runs/<int:run_id>/events/", events.listing, name="events"),
    path("runs/<int:run_id>/entity/", events.entity, name="entity"),
    path("runs/<int:run_id>/map/", events.on_a_map, name="events-map"),
    path("runs/<int:run_id>/briefing/", handing_over.briefing, name="briefing"),
    path("runs/<int:run_id>/export.<str:extension>", handing_over.events, name="events-export"),
    path("runs/<int:run_id>/nodes.<str:extension>", handing_over.nodes, name="nodes-export"),
    path("runs/<int:run_id>/edges.<str:extension>", handing_over.edges, name="edges-export"),
    path("runs/<int:run_id>/network.graphml", handing_over.graph, name="network-export"),
    path("events/<int:event_id>/", event.detail, name="event"),
]

api_urlpatterns = [
    path("methods/", methods_api.Methods.as_view(), name="methods"),
    path("corpora/<int:corpus_id>/runs/", runs_api.Runs.as_view(), name="runs"),
    path("runs/<int:run_id>/", runs_api.OneRun.as_view(), name="run"),
    path("runs/<int:run_id>/dictionaries.<str:extension>", runs_api.Dictionaries.as_view(), name="run-dictionaries"),
    path("runs/<int:run_id>/events/", events_api.Events.as_view(), name="events"),
    path("runs/<int:run_id>/facets/", events_api.Facets.as_view(), name="facets"),
    path("runs/<int:run_id>/export.<str:extension>", events_api.Export.as_view(), name="events-export"),
    path("runs/<int:run_id>/counterparts/", network_api.Counterparts.as_view(), name="counterparts"),
    path("runs/<int:run_id>/nodes.<str:extension>", network_api.Nodes.as_view(), name="nodes-export"),
    path("runs/<int:run_id>/edges.<str:extension>", network_api.Edges.as_view(), name="edges-export"),
    path("runs/<int:run_id>/network.graphml", network_api.Graph.as_view(), name="network-export"),
    path("events/<int:event_id>/", events_api.OneEvent.as_view(), name="event"),
    path("events/<int:event_id>/mentions/", events_api.Mentions.as_view(), name="mentions"),
]
