from dataclasses import replace
from typing import Any

from django.db.models import QuerySet
from django.http import StreamingHttpResponse
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from annotation.api import judging_serializers as shapes
from annotation.judging import linking, team, verdicts
from annotation.judging.listing import ORDERINGS, VerdictFilters, export_verdicts
from annotation.judging.verdicts import Judgment, own_verdict, verdicts_for
from annotation.models import Verdict
from corpora.access import Right, object_for
from corpora.api.base import CorpusView
from eventsite.web.api.schema import DOWNLOAD, EXTENSION
from eventsite.web.api.views import ApiView, ListView
from eventsite.web.paging import Page


class Verdicts(CorpusView, ListView):
    """The corpus's verdicts. An annotator is given only their own."""

    serializer_class = shapes.VerdictSerializer
    filterset_class = VerdictFilters
    orderings = ORDERINGS
    to_read, to_write = Right.ENTER, Right.ANNOTATE

    def get_queryset(self) -> QuerySet[Verdict]:
        return verdicts_for(self.user, self.corpus)

    @extend_schema(request=shapes.JudgmentSerializer, responses=shapes.SavedVerdictSerializer)
    def post(self, request: Request, corpus_id: int) -> Response:
        """Judge an event's tuple. This replaces any verdict of yours on the same tuple, so it is safe to repeat."""
        given = self.validated(shapes.JudgmentSerializer)
        verdict = verdicts.judge(self.corpus, self.user, given.pop("event"), Judgment(**given))
        return Response(shapes.SavedVerdictSerializer(verdict).data)


class Export(CorpusView):
    filterset_class = VerdictFilters
    to_read = Right.ENTER

    @extend_schema(operation_id="corpora_verdicts_export", filters=True, parameters=[EXTENSION], responses=DOWNLOAD)
    def get(self, request: Request, corpus_id: int, extension: str) -> StreamingHttpResponse:
        """The verdicts that the filters leave, as one file."""
        return export_verdicts(self.corpus, self.filter_queryset(verdicts_for(self.user, self.corpus)), extension)


class OneVerdict(ApiView):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, verdict_id: int) -> Response:
        """Withdraw a verdict of your own. A gold event that was made from it stays."""
        verdicts.withdraw(own_verdict(self.user, verdict_id))
        return Response(status=204)


class Undo(ApiView):
    serializer_class = shapes.StepSerializer

    @extend_schema(responses={204: None})
    def post(self, request: Request, verdict_id: int) -> Response:
        """Take back one answer, with any gold event just made from it, and bring back the answer that it replaced."""
        verdicts.undo(own_verdict(self.user, verdict_id), self.user, **self.validated())
        return Response(status=204)


class Link(ApiView):
    serializer_class = shapes.VerdictSerializer

    @extend_schema(request=shapes.LinkSerializer)
    def put(self, request: Request, verdict_id: int) -> Response:
        """Say which gold event the tuple of your verdict is."""
        verdict = own_verdict(self.user, verdict_id)
        chosen = self.validated(shapes.LinkSerializer)["gold"]
        gold = None if chosen is None else get_object_or_404(verdict.corpus.gold_events, pk=chosen)
        return self.answer(linking.link(verdict, gold))

    @extend_schema(request=None)
    def post(self, request: Request, verdict_id: int) -> Response:
        """Make a gold event of the tuple, with your correction if you gave one."""
        return self.answer(linking.make_gold(own_verdict(self.user, verdict_id), self.user))


class Settlement(ApiView):
    serializer_class = shapes.SavedVerdictSerializer

    @extend_schema(request=shapes.AnswerSerializer)
    def post(self, request: Request, verdict_id: int) -> Response:
        """As an owner, give the last word on the tuple of this verdict."""
        disputed = object_for(self.user, Verdict.objects.all(), Right.MANAGE, pk=verdict_id)
        return self.answer(verdicts.settle(disputed, self.user, Judgment(**self.validated(shapes.AnswerSerializer))))


class Disagreements(CorpusView, ListView):
    """The tuples that people answered differently and no owner has settled."""

    serializer_class = shapes.DisputeSerializer
    to_read = Right.MANAGE

    def get_queryset(self) -> QuerySet[Verdict]:
        return team.disputes(self.corpus)

    def page(self, rows: Any, size: int) -> Page[Any]:
        page = super().page(rows, size)
        return replace(page, rows=team.dispute_cards(self.corpus, page.rows))


class Agreement(CorpusView):
    serializer_class = shapes.AgreementSerializer

    def get(self, request: Request, corpus_id: int) -> Response:
        """How far people who judged the same tuples agree."""
        return self.answer(team.agreement_in(self.corpus))
