from typing import Any

from django.db.models import QuerySet
from django.http import StreamingHttpResponse
from django_filters import CharFilter, ChoiceFilter, FilterSet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from corpora.access import Right, corpus_for
from eventsite.jobs.models import Job
from eventsite.web.api.schema import DOWNLOAD, EXTENSION
from eventsite.web.api.serializers import IdField, Serializer
from eventsite.web.api.views import ApiView, ListView
from extraction.api.serializers import RunDetailSerializer, RunSerializer
from extraction.exploring.reading import RUN_ORDERINGS, run_for, runs_of
from extraction.exploring.snapshots import download_entries
from extraction.models import Run
from extraction.runs import services


class LaunchSerializer(Serializer):
    preset = serializers.CharField(default="default")
    settings = serializers.DictField(required=False, help_text="Changes to the preset. `/methods/` lists the settings.")
    since = serializers.DateField(required=False, allow_null=True, help_text="The first day of the documents to read.")
    until = serializers.DateField(required=False, allow_null=True, help_text="The last day of the documents to read.")
    titles = IdField(required=False, allow_null=True, help_text="For news: another corpus that gives more headlines.")


class RunFilters(FilterSet):
    state = ChoiceFilter("job__state", choices=Job.State.choices)
    preset = CharFilter()

    class Meta:
        model = Run
        fields: list[str] = []


class Runs(ListView):
    """A corpus's runs, the latest first."""

    serializer_class = RunSerializer
    filterset_class = RunFilters
    orderings = RUN_ORDERINGS

    def get_queryset(self) -> QuerySet[Run]:
        return runs_of(corpus_for(self.user, self.kwargs["corpus_id"], Right.VIEW).pk)

    @extend_schema(request=LaunchSerializer, responses={202: RunSerializer})
    def post(self, request: Request, corpus_id: int) -> Response:
        """Launch a run. An empty body will do. Then ask for the run until its `state` is `done`."""
        corpus = corpus_for(self.user, corpus_id, Right.ANALYSE)
        options: dict[str, Any] = self.validated(LaunchSerializer)
        if options.get("titles") is not None:
            options["titles"] = corpus_for(self.user, options["titles"], Right.VIEW)
        return self.answer(services.launch_run(corpus, self.user, **options), 202)


class OneRun(ApiView):
    serializer_class = RunDetailSerializer

    def get(self, request: Request, run_id: int) -> Response:
        """A run, with its progress and what its method reported."""
        return self.answer(run_for(self.user, run_id))

    def delete(self, request: Request, run_id: int) -> Response:
        """Delete a run and its events, stopping it first if need be. Verdicts and gold events are kept."""
        services.delete_run(run_for(self.user, run_id, Right.ANALYSE))
        return Response(status=204)


class Dictionaries(ApiView):
    @extend_schema(parameters=[EXTENSION], responses=DOWNLOAD)
    def get(self, request: Request, run_id: int, extension: str) -> StreamingHttpResponse:
        """The dictionary entries that the run saw."""
        return download_entries(run_for(self.user, run_id), extension)
