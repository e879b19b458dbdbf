from django.http import Http404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from corpora.access import Right
from corpora.api.base import CorpusView
from eventsite.web.api.serializers import IdField, Serializer
from eventsite.web.api.views import ApiView
from extraction.api.serializers import EventDetailSerializer, RunDetailSerializer, RunSerializer
from extraction.exploring.reading import event_for, run_for
from extraction.lasting.current import current_run
from extraction.lasting.history import added_reports, event_with_key, history_of
from extraction.runs.services import make_current


class AdditionSerializer(Serializer):
    run = IdField(help_text="It may have been deleted since.")
    at = serializers.DateTimeField()
    documents = serializers.IntegerField(help_text="How many of the event's documents that run was the first to cover.")


class EventHistorySerializer(Serializer):
    first_found = serializers.DateTimeField(allow_null=True, help_text="Null if only trials have found it.")
    additions = AdditionSerializer(many=True, help_text="The latest first.")
    added = serializers.ListField(
        child=serializers.CharField(), help_text="Your own ids of the documents that make it new or grown in this run."
    )


class CurrentRun(CorpusView):
    serializer_class = RunDetailSerializer

    def get(self, request: Request, corpus_id: int) -> Response:
        """The run that holds the corpus's current events. 404 while there is none."""
        run = current_run(corpus_id)
        if run is None:
            raise Http404
        return self.answer(run)


class Adopt(ApiView):
    serializer_class = RunSerializer

    @extend_schema(request=None, responses={202: RunSerializer})
    def post(self, request: Request, run_id: int) -> Response:
        """Make this run's settings the corpus's own. That launches a run of all its documents."""
        return self.answer(make_current(run_for(self.user, run_id, Right.ANALYSE), self.user), 202)


class EventByKey(CorpusView):
    serializer_class = EventDetailSerializer

    def get(self, request: Request, corpus_id: int, key: str) -> Response:
        """An event as it stands now. If it has become part of another, that one is given."""
        event = event_with_key(corpus_id, key)
        if event is None:
            raise Http404
        return self.answer(event_for(self.user, event.pk))


class EventHistory(ApiView):
    serializer_class = EventHistorySerializer

    def get(self, request: Request, event_id: int) -> Response:
        """When an event was first found, and what each run added to it."""
        event = event_for(self.user, event_id)
        added = added_reports(event).prefetch_related(None).values_list("document__external_id", flat=True)
        return self.answer(history_of(event)._asdict() | {"added": list(dict.fromkeys(added))})
