from typing import Any

from django.db.models import QuerySet, Sum
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from corpora import services
from corpora.access import Right, corpora_for
from corpora.api.base import CorpusView
from corpora.models import Corpus, Role
from eventsite.web.api.serializers import ModelSerializer, Serializer
from eventsite.web.api.views import ListView


class CorpusSerializer(ModelSerializer):
    role = serializers.ChoiceField(Role.choices, read_only=True, help_text="Your own.")

    class Meta:
        model = Corpus
        fields = ["id", "name", "description", "kind", "language", "time_zone", "keep_up_to_date"]
        fields += ["invented", "document_count", "role", "created_at"]


class CorpusChangeSerializer(ModelSerializer):
    class Meta:
        model = Corpus
        fields = ["name", "description", "language", "time_zone", "keep_up_to_date"]


class DaySerializer(Serializer):
    day = serializers.DateField()
    documents = serializers.IntegerField()


class Corpora(ListView):
    """The corpora that you are a member of."""

    serializer_class = CorpusSerializer

    def get_queryset(self) -> QuerySet[Corpus]:
        return corpora_for(self.user)

    @extend_schema(responses={201: CorpusSerializer})
    def post(self, request: Request) -> Response:
        """Create a corpus, with you as its owner."""
        corpus = services.create_corpus(self.user, **self.validated())
        return self.answer(self.get_queryset().get(pk=corpus.pk), 201)


class OneCorpus(CorpusView):
    serializer_class = CorpusSerializer
    to_read = Right.ENTER
    to_write = Right.MANAGE
    parameters = ["confirm"]

    def get(self, request: Request, corpus_id: int) -> Response:
        """One corpus."""
        return self.answer(corpora_for(self.user).get(pk=corpus_id))

    @extend_schema(request=CorpusChangeSerializer)
    def patch(self, request: Request, corpus_id: int) -> Response:
        """Change its settings. With an empty `language` it is told from the documents."""
        services.change_corpus(self.corpus, **self.validated(CorpusChangeSerializer, partial=True))
        return self.get(request, corpus_id)

    @extend_schema(parameters=[OpenApiParameter("confirm", str, required=True, description="The corpus's name.")])
    def delete(self, request: Request, corpus_id: int) -> Response:
        """Delete it for good, with its documents, runs, verdicts and gold events."""
        services.delete_corpus(self.corpus, request.query_params.get("confirm", ""))
        return Response(status=204)


class Volume(CorpusView, ListView):
    """How many documents there are on each day of the corpus's clock."""

    serializer_class = DaySerializer
    orderings = {"oldest": ["day"], "newest": ["-day"]}

    def get_queryset(self) -> QuerySet[Any]:
        return self.corpus.volume.values("day").annotate(documents=Sum("count"))
