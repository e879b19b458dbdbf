from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from corpora.access import Right
from corpora.api.base import CorpusView
from eventsite.web.api.serializers import IdField, ModelSerializer
from eventsite.web.api.views import ApiView, ListView
from monitoring.addresses.services import chosen
from monitoring.feeds import services
from monitoring.models import Address, Feed


class FeedSerializer(ModelSerializer):
    name = serializers.CharField(source="address.name")

    class Meta:
        model = Feed
        fields = ["id", "corpus", "address", "name", "minutes", "polled_at", "due_at", "failures", "error", "imported"]


class FeedChangeSerializer(ModelSerializer):
    class Meta:
        model = Feed
        fields = ["minutes"]


class NewFeedSerializer(ModelSerializer):
    address = IdField(help_text="One of `addresses/`, of the kind `feed`.")

    class Meta:
        model = Feed
        fields = ["address", "minutes"]


class Feeds(CorpusView, ListView):
    """The feeds that a corpus polls."""

    serializer_class = FeedSerializer

    def get_queryset(self) -> QuerySet[Feed]:
        return services.feeds_of(self.corpus)

    @extend_schema(request=NewFeedSerializer, responses={201: FeedSerializer})
    def post(self, request: Request, corpus_id: int) -> Response:
        """Start polling an address."""
        given = self.validated(NewFeedSerializer)
        address = chosen(Address.Kind.FEED, given.pop("address"))
        return self.answer(services.add_feed(self.corpus, address, **given), 201)


class OneFeed(ApiView):
    serializer_class = FeedSerializer

    def get(self, request: Request, feed_id: int) -> Response:
        """One feed, with the outcome of its last poll."""
        return self.answer(services.feed_for(self.user, feed_id, Right.VIEW))

    @extend_schema(request=FeedChangeSerializer)
    def patch(self, request: Request, feed_id: int) -> Response:
        """Change how often a feed is polled, starting with a poll now."""
        feed = services.feed_for(self.user, feed_id)
        services.poll_soon(feed, **self.validated(FeedChangeSerializer, partial=True))
        return self.answer(feed)

    def delete(self, request: Request, feed_id: int) -> Response:
        """Stop polling. The documents that it brought stay."""
        services.feed_for(self.user, feed_id).delete()
        return Response(status=204)


class Poll(ApiView):
    serializer_class = FeedSerializer

    @extend_schema(request=None, responses={202: FeedSerializer})
    def post(self, request: Request, feed_id: int) -> Response:
        """Have a worker poll the feed now."""
        feed = services.feed_for(self.user, feed_id)
        services.poll_soon(feed)
        return self.answer(feed, 202)
