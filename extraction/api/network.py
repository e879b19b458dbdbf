from typing import Any

import numpy as np
from django.http import StreamingHttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request

from eventsite.errors import Refusal
from eventsite.web.api.schema import DOWNLOAD, EXTENSION
from eventsite.web.api.serializers import Serializer
from eventsite.web.api.views import ListView
from eventsite.web.paging import Page
from extraction.api.events import FacetValueSerializer, Selecting
from extraction.api.serializers import EventSerializer
from extraction.exploring.filters import EventFilters
from extraction.exploring.network import Network
from extraction.exploring.reading import events_in, places
from extraction.exploring.selection import Selection
from extraction.exports import network


class CounterpartSerializer(Serializer):
    name = serializers.CharField()
    events = serializers.IntegerField()
    kinds = FacetValueSerializer(many=True, help_text="By type or, in a run without types, by trigger or keyword.")
    best = EventSerializer(help_text="The best of those events.")


@extend_schema(parameters=[EventFilters])
class Counterparts(Selecting, ListView):
    """Those whom the filter `name` deals with, the most events first."""

    serializer_class = CounterpartSerializer
    orderings = {}

    def get_queryset(self) -> Any:
        return self.selection()

    def page(self, rows: Selection, size: int) -> Page[Any]:
        if not rows.filters.get("name"):
            raise Refusal("name: say whose counterparts you want.")
        every = Network(rows).counterparts(rows.filters["name"])
        page = places(len(every), self.request.query_params.get("cursor"), size)
        shown = [every[place] for place in page]
        best = events_in(rows, rows.columns.rank[np.array([one.best_row for one in shown], int)].tolist())
        found = [one._asdict() | {"best": event} for one, event in zip(shown, best, strict=True)]
        return Page(found, page.next, page.previous)


class Nodes(Selecting):
    @extend_schema(parameters=[EventFilters, EXTENSION], responses=DOWNLOAD)
    def get(self, request: Request, run_id: int, extension: str) -> StreamingHttpResponse:
        """The names that deal with another in the events that match."""
        return network.download_nodes(extension, self.selection())


class Edges(Selecting):
    @extend_schema(parameters=[EventFilters, EXTENSION], responses=DOWNLOAD)
    def get(self, request: Request, run_id: int, extension: str) -> StreamingHttpResponse:
        """Who deals with whom in the events that match: a row for each source, target and kind of event."""
        return network.download_edges(extension, self.selection())


class Graph(Selecting):
    @extend_schema(parameters=[EventFilters], responses={(200, network.GRAPHML): OpenApiTypes.BINARY})
    def get(self, request: Request, run_id: int) -> StreamingHttpResponse:
        """The nodes and the edges in one GraphML file."""
        return network.download_graphml(self.selection())
