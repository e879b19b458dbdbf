from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from annotation import protocol
from annotation.api import judging_serializers as shapes
from annotation.judging import queues, team
from annotation.judging.rounds import close_round, open_round, round_for, rounds_of
from annotation.judging.suggesting import next_cards
from annotation.models import Round
from corpora.access import Right
from corpora.api.base import CorpusView
from eventsite.web.api.views import ApiView, ListView


class Protocol(CorpusView):
    serializer_class = shapes.ProtocolSerializer
    to_read = Right.ENTER

    def get(self, request: Request, corpus_id: int) -> Response:
        """The guidelines, and whether the gold is complete."""
        return self.answer(protocol.protocol_of(self.corpus))

    def patch(self, request: Request, corpus_id: int) -> Response:
        """Change either."""
        return self.answer(protocol.change_protocol(self.corpus, **self.validated()))


class Rounds(CorpusView, ListView):
    """The runs that are open for judging."""

    serializer_class = shapes.RoundSerializer
    to_read = Right.ANNOTATE

    def get_queryset(self) -> QuerySet[Round]:
        return rounds_of(self.corpus)

    @extend_schema(request=shapes.OpeningSerializer, responses={201: shapes.RoundSerializer})
    def post(self, request: Request, corpus_id: int) -> Response:
        """Open a run for judging, or change its sample and overlap."""
        given = self.validated(shapes.OpeningSerializer)
        return self.answer(open_round(get_object_or_404(self.corpus.runs, pk=given.pop("run")), **given), 201)


class OneRound(ApiView):
    serializer_class = shapes.RoundDetailSerializer

    def get(self, request: Request, round_id: int) -> Response:
        """A round, with your progress."""
        return self.answer(round_for(self.user, round_id))

    @extend_schema(responses={204: None})
    def delete(self, request: Request, round_id: int) -> Response:
        """Close a round. Its verdicts stay."""
        close_round(round_for(self.user, round_id, Right.ANALYSE))
        return Response(status=204)


class People(ApiView):
    serializer_class = shapes.PeopleSerializer

    def get(self, request: Request, round_id: int) -> Response:
        """Each person's verdicts in the round."""
        return self.answer({"people": team.people(round_for(self.user, round_id, Right.ANALYSE))})


class Next(ApiView):
    serializer_class = shapes.CardsSerializer

    @extend_schema(request=shapes.AskingSerializer)
    def post(self, request: Request, round_id: int) -> Response:
        """Take your next tuples. They are held for you for ten minutes, or until you ask again."""
        opened = round_for(self.user, round_id)
        return self.answer({"results": next_cards(opened, self.user, **self.validated(shapes.AskingSerializer))})


class Skips(ApiView):
    serializer_class = shapes.SkipSerializer

    @extend_schema(responses={204: None})
    def post(self, request: Request, round_id: int) -> Response:
        """Leave a tuple to the others."""
        queues.skip(round_for(self.user, round_id), self.user, **self.validated())
        return Response(status=204)

    @extend_schema(operation_id="rounds_skips_clear", responses={204: None})
    def delete(self, request: Request, round_id: int) -> Response:
        """Return all that you skipped to your queue."""
        queues.bring_back(round_for(self.user, round_id), self.user)
        return Response(status=204)


class OneSkip(ApiView):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, round_id: int, event_id: int) -> Response:
        """Return one skipped tuple to your queue."""
        queues.bring_back(round_for(self.user, round_id), self.user, event_id)
        return Response(status=204)
