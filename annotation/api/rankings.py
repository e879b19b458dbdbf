from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotation import learning
from corpora.access import Right
from corpora.api.base import CorpusView
from eventsite.web.api.serializers import ModelSerializer, Serializer
from eventsite.web.api.views import ApiView, ListView
from extraction.models import Ranking


class TrialSerializer(Serializer):
    approved = serializers.IntegerField()
    rejected = serializers.IntegerField()
    approved_sunk = serializers.IntegerField(help_text="Put twice as far down, or more, when held out.")
    rejected_sunk = serializers.IntegerField()
    order_before = serializers.FloatField(help_text="How often an approved event comes before a rejected one.")
    order_after = serializers.FloatField()
    by_chance = serializers.FloatField(help_text="How often luck would sink so many of the rejected.")


class RankingSerializer(ModelSerializer):
    author = serializers.CharField(source="author_name", allow_blank=True)
    trial = TrialSerializer()

    class Meta:
        model = Ranking
        fields = ["id", "corpus", "author", "created_at", "trial", "gains", "in_use"]


class SwitchSerializer(Serializer):
    in_use = serializers.BooleanField()


class Rankings(CorpusView, ListView):
    """Every attempt to learn from the corpus's verdicts."""

    serializer_class = RankingSerializer

    def get_queryset(self) -> QuerySet[Ranking]:
        return self.corpus.rankings.light()

    @extend_schema(request=None, responses={201: RankingSerializer})
    def post(self, request: Request, corpus_id: int) -> Response:
        """Fit a ranking on the verdicts. Later runs use it if it gains on verdicts that it was not fitted on."""
        return self.answer(learning.learn(self.corpus, self.user), 201)


class OneRanking(ApiView):
    serializer_class = RankingSerializer

    def get(self, request: Request, ranking_id: int) -> Response:
        """One ranking."""
        return self.answer(learning.ranking_for(self.user, ranking_id, Right.VIEW))

    @extend_schema(request=SwitchSerializer)
    def patch(self, request: Request, ranking_id: int) -> Response:
        """Switch it on or off, for the runs that are launched from now on."""
        ranking = learning.ranking_for(self.user, ranking_id, Right.ANALYSE)
        return self.answer(learning.switch(ranking, **self.validated(SwitchSerializer)))
