from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import OpenApiParameter, extend_schema, extend_schema_view
from rest_framework.request import Request
from rest_framework.response import Response

from annotation.api import score_serializers as shapes
from annotation.api.gold import with_supporters
from annotation.api.gold_serializers import GoldSerializer
from annotation.models import Sweep
from annotation.scoring import comparing, sweeps
from annotation.scoring.assessment import MEASURES
from annotation.scoring.rows import EVENT_ORDERINGS, FINDINGS, RESULTS, Rows
from annotation.scoring.scores import scores_of
from corpora.access import Right
from corpora.api.base import CorpusView
from eventsite.web.api.views import ApiView, ListView
from eventsite.web.paging import Page
from extraction.api.serializers import EventSerializer
from extraction.exploring.reading import done_run_for


def _rows_schema(results: list[str]) -> Any:
    parameters = [
        OpenApiParameter("result", enum=results, default=results[0]),
        OpenApiParameter("measure", enum=list(MEASURES)),
        OpenApiParameter("category"),
    ]
    return extend_schema_view(get=extend_schema(parameters=parameters))


class RunScores(ApiView):
    serializer_class = shapes.ScoresSerializer

    def get(self, request: Request, run_id: int) -> Response:
        """A run's precision, recall and F1, from the verdicts and gold as they stand."""
        return self.answer(scores_of(done_run_for(self.user, run_id)))


class RowsView(ListView):
    parameters = ["result", "measure", "category"]

    def rows(self) -> Rows:
        asked = self.request.query_params
        return Rows(done_run_for(self.user, self.kwargs["run_id"]), asked.get("measure", ""), asked.get("category", ""))


@_rows_schema(RESULTS)
class ScoredEvents(RowsView):
    """The tuples behind a figure."""

    serializer_class = shapes.ScoredEventSerializer
    orderings = EVENT_ORDERINGS

    def get_queryset(self) -> QuerySet[Any]:
        self.scored = self.rows()
        return self.scored.events(self.request.query_params.get("result", RESULTS[0]))

    def page(self, rows: Any, size: int) -> Page[Any]:
        page = super().page(rows, size)
        self.scored.explain(page)
        return page


@_rows_schema(FINDINGS)
class ScoredGold(RowsView):
    """The gold events that a run missed, or found."""

    serializer_class = GoldSerializer

    def get_queryset(self) -> QuerySet[Any]:
        return with_supporters(self.rows().golds(self.request.query_params.get("result", FINDINGS[0])))


class Comparison(ApiView):
    serializer_class = shapes.ComparisonSerializer

    def get(self, request: Request, run_id: int, other_id: int) -> Response:
        """This run as `a` and the other as `b`: their scores, and the settings in which they differ."""
        return self.answer(comparing.compare(done_run_for(self.user, run_id), done_run_for(self.user, other_id)))


@extend_schema_view(
    get=extend_schema(parameters=[OpenApiParameter("change", enum=comparing.CHANGES, default="gained")])
)
class ChangedEvents(ListView):
    """The events that the other run has gained, or lost, against this one."""

    serializer_class = EventSerializer
    parameters = ["change"]
    orderings = {}

    def get_queryset(self) -> Any:
        return [done_run_for(self.user, self.kwargs[name]) for name in ("run_id", "other_id")]

    def page(self, rows: Any, size: int) -> Page[Any]:
        asked = self.request.query_params
        return comparing.changed_events(rows[0], rows[1], asked.get("change", "gained"), asked.get("cursor"), size)[1]


class Sweeps(CorpusView, ListView):
    """The corpus's sweeps."""

    serializer_class = shapes.SweepSerializer

    def get_queryset(self) -> QuerySet[Sweep]:
        return self.corpus.sweeps.all()

    @extend_schema(request=shapes.NewSweepSerializer, responses={202: shapes.SweepDetailSerializer})
    def post(self, request: Request, corpus_id: int) -> Response:
        """Launch a run for each value of one setting."""
        sweep = sweeps.launch_sweep(self.corpus, self.user, **self.validated(shapes.NewSweepSerializer))
        return Response(shapes.SweepDetailSerializer(sweep).data, 202)


class OneSweep(ApiView):
    serializer_class = shapes.SweepDetailSerializer

    def get(self, request: Request, sweep_id: int) -> Response:
        """A sweep's runs, with the scores of those that are done."""
        return self.answer(sweeps.sweep_for(self.user, sweep_id))

    @extend_schema(responses={204: None})
    def delete(self, request: Request, sweep_id: int) -> Response:
        """Delete a sweep and its runs. Verdicts and gold events are kept."""
        sweeps.delete_sweep(sweeps.sweep_for(self.user, sweep_id, Right.ANALYSE))
        return Response(status=204)


class CancelSweep(ApiView):
    serializer_class = shapes.SweepDetailSerializer

    @extend_schema(request=None)
    def post(self, request: Request, sweep_id: int) -> Response:
        """Stop all its runs that have not ended."""
        sweep = sweeps.sweep_for(self.user, sweep_id, Right.ANALYSE)
        sweeps.cancel_sweep(sweep)
        return self.answer(sweep)
