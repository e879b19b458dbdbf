from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from corpora.access import Right
from corpora.api.base import CorpusView
from eventsite.web.api.views import ApiView, ListView
from monitoring.models import Alert, Message, Watch
from monitoring.watches import services
from monitoring.watches.serializers import (
    AlertSerializer,
    MessageSerializer,
    RetriedSerializer,
    WatchInputSerializer,
    WatchSerializer,
)

LATEST_FIRST = {"-id": ["-id"], "id": ["id"]}


class Watches(CorpusView, ListView):
    """Your watches in a corpus. Its owners are given everybody's."""

    serializer_class = WatchSerializer
    to_write = Right.VIEW

    def get_queryset(self) -> QuerySet[Watch]:
        return services.watches_for(self.user).filter(member__corpus=self.corpus)

    @extend_schema(request=WatchInputSerializer, responses={201: WatchSerializer})
    def post(self, request: Request, corpus_id: int) -> Response:
        """Watch a view of the corpus's events."""
        given = self.validated(WatchInputSerializer)
        return self.answer(services.add_watch(self.corpus, self.user, services.origin_of(request), **given), 201)


class OneWatch(ApiView):
    serializer_class = WatchSerializer

    def get(self, request: Request, watch_id: int) -> Response:
        """One watch."""
        return self.answer(services.watch_for(self.user, watch_id))

    @extend_schema(request=WatchInputSerializer)
    def patch(self, request: Request, watch_id: int) -> Response:
        """Change a watch of your own."""
        watch = services.own_watch(self.user, watch_id)
        services.change_watch(watch, **self.validated(WatchInputSerializer, partial=True))
        return self.answer(watch)

    def delete(self, request: Request, watch_id: int) -> Response:
        """Delete a watch, with its alerts and messages."""
        services.delete_watch(services.watch_for(self.user, watch_id))
        return Response(status=204)


class AtomAddress(ApiView):
    serializer_class = WatchSerializer

    @extend_schema(request=None)
    def post(self, request: Request, watch_id: int) -> Response:
        """Give the watch's Atom feed a new secret address. The old one stops working."""
        watch = services.own_watch(self.user, watch_id)
        services.renew_atom_address(watch)
        return self.answer(watch)

    def delete(self, request: Request, watch_id: int) -> Response:
        """Revoke the address of the watch's Atom feed."""
        services.revoke_atom_address(services.own_watch(self.user, watch_id))
        return Response(status=204)


class Alerts(ListView):
    """What a watch has found to be news."""

    serializer_class = AlertSerializer
    orderings = LATEST_FIRST

    def get_queryset(self) -> QuerySet[Alert]:
        return services.watch_for(self.user, self.kwargs["watch_id"]).alerts.standing()


class Messages(ListView):
    """A watch's messages, each with its outcome."""

    serializer_class = MessageSerializer
    orderings = LATEST_FIRST

    def get_queryset(self) -> QuerySet[Message]:
        return services.watch_for(self.user, self.kwargs["watch_id"]).messages.all()


class SendTest(ApiView):
    serializer_class = MessageSerializer

    @extend_schema(request=None, responses={202: MessageSerializer})
    def post(self, request: Request, watch_id: int) -> Response:
        """Have a worker send a test message to the watch's address."""
        return self.answer(services.send_test(services.own_watch(self.user, watch_id)), 202)


class Retry(ApiView):
    serializer_class = RetriedSerializer

    @extend_schema(request=None, responses={202: RetriedSerializer})
    def post(self, request: Request, watch_id: int) -> Response:
        """Try the watch's failed messages again now."""
        return self.answer({"messages": services.retry_messages(services.own_watch(self.user, watch_id))}, 202)
