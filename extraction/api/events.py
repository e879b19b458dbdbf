from typing import Any

from django.http import StreamingHttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from eventsite.web.api.serializers import Serializer
from eventsite.web.api.views import ApiView, ListView
from eventsite.web.paging import Page
from extraction.api.serializers import EventDetailSerializer, EventSerializer, MentionSerializer
from extraction.exploring.evidence import Evidence
from extraction.exploring.filters import EventFilters, read_filters
from extraction.exploring.reading import done_run_for, event_for, page_of_events
from extraction.exploring.selection import Selection
from extraction.exports import CONTENT_TYPES, download_events

FACET_VALUES = 100


class Selecting(ApiView):
    parameters = list(EventFilters().fields)

    def selection(self) -> Selection:
        run = done_run_for(self.user, self.kwargs["run_id"])
        return Selection(run, read_filters(self.request.query_params, self.known_parameters()))


@extend_schema(parameters=[EventFilters])
class Events(Selecting, ListView):
    """A done run's events, developments among them. For news that is every triple, unless `fold` is true."""

    serializer_class = EventSerializer
    orderings = {}  # Its `ordering` is one of the filters.

    def get_queryset(self) -> Any:
        return self.selection()

    def page(self, rows: Selection, size: int) -> Page[Any]:
        return page_of_events(rows, self.request.query_params.get("cursor"), size)


class FacetValueSerializer(Serializer):
    value = serializers.CharField()
    events = serializers.IntegerField()


class FacetsSerializer(Serializer):
    events = serializers.IntegerField(help_text="How many match.")
    stories = serializers.IntegerField(help_text="How many happenings those report.")
    facets = serializers.DictField(
        child=FacetValueSerializer(many=True),
        help_text=f"By filter, its {FACET_VALUES} commonest values under the others.",
    )
    timeline = serializers.DictField(child=serializers.IntegerField(), help_text="Events by day, on all days.")


class Facets(Selecting):
    serializer_class = FacetsSerializer

    @extend_schema(parameters=[EventFilters])
    def get(self, request: Request, run_id: int) -> Response:
        """How many events match, and how they divide by day, entity, place and so on."""
        selection = self.selection()
        events, stories, _ = selection.totals()
        facets = {name: selection.facet(name, FACET_VALUES) for name in selection.run.shape.facets}
        return self.answer({"events": events, "stories": stories, "facets": facets, "timeline": selection.timeline()})


class Export(Selecting):
    @extend_schema(
        parameters=[EventFilters, OpenApiParameter("extension", str, OpenApiParameter.PATH, enum=list(CONTENT_TYPES))],
        responses={
            (200, content_type): OpenApiTypes.OBJECT if extension == "geojson" else OpenApiTypes.BINARY
            for extension, content_type in CONTENT_TYPES.items()
        },
    )
    def get(self, request: Request, run_id: int, extension: str) -> StreamingHttpResponse:
        """All that the list would give, as one streamed file. `html` is the briefing."""
        return download_events(extension, self.selection())


class OneEvent(ApiView):
    serializer_class = EventDetailSerializer

    def get(self, request: Request, event_id: int) -> Response:
        """An event, with its developments, its trend and its runners-up."""
        return self.answer(event_for(self.user, event_id))


class Mentions(ListView):
    """An event's posts, or the sentences of all the reports of its story, the most telling first."""

    serializer_class = MentionSerializer
    orderings = {}

    def get_queryset(self) -> Any:
        return Evidence(event_for(self.user, self.kwargs["event_id"]))

    def page(self, rows: Evidence, size: int) -> Page[Any]:
        return rows.page(self.request.query_params.get("cursor"), size)
