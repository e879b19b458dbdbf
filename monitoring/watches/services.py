"""What pages and the API do with watches."""

from typing import Any

from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied, TooManyFieldsSent
from django.db import transaction
from django.db.models import Q, QuerySet
from django.http import HttpRequest, QueryDict
from django.shortcuts import get_object_or_404
from django.utils import timezone

from corpora.access import Right, corpora_for, membership_for
from corpora.locks import hold_off_deletions
from corpora.models import Corpus
from eventsite import limits
from eventsite.errors import Refusal
from extraction.exploring.filters import read_filters
from extraction.exploring.selection import PRESENTATION
from extraction.exploring.views import page_view
from extraction.exploring.wording import described
from extraction.lasting.current import current_run
from monitoring.models import Message, Watch
from monitoring.models.watches import new_secret

OF_ONE_RUN = ("cursor", "new_since")  # These parameters of a view mean nothing to a later run.


def watches_for(user: User) -> QuerySet[Watch]:
    """One's own. A corpus's owners also see the others', since those take its events elsewhere."""
    own = Q(member__user=user, member__role__in=Right.VIEW.value)
    overseen = Q(member__corpus__in=corpora_for(user, Right.MANAGE).values("pk"))
    return Watch.objects.filter(own | overseen).select_related("member__corpus", "member__user", "address")


def watch_for(user: User, watch_id: int) -> Watch:
    return get_object_or_404(watches_for(user), pk=watch_id)


def own_watch(user: User, watch_id: int) -> Watch:
    watch = watch_for(user, watch_id)
    if watch.member.user != user:
        raise PermissionDenied(f"Only {watch.member.user} may change this watch. You may delete it.")
    return watch


def origin_of(request: HttpRequest) -> str:
    return f"{request.scheme}://{request.get_host()}"


def lasting_query(query: str) -> str:
    """The filters of an events page's query string, as they are kept."""
    try:
        parameters = QueryDict(query.removeprefix("?"), mutable=True)
    except TooManyFieldsSent:
        raise Refusal("This view has too many filters.") from None
    for name, values in list(parameters.lists()):
        if name in OF_ONE_RUN or not any(values):
            del parameters[name]
    read_filters(parameters)
    return parameters.urlencode()


def conditions_of(query: str) -> list[str]:
    """For people. A kept view that this version cannot read is shown as it is."""
    try:
        filters = read_filters(QueryDict(query))
    except Refusal:
        return [query]
    return [described(name, value) for name, value in filters.items() if name not in PRESENTATION]


def _tried_out(corpus: Corpus, query: str) -> str:
    kept = lasting_query(query)
    if run := current_run(corpus.pk):
        page_view(run, QueryDict(kept))
    return kept


@transaction.atomic
def add_watch(corpus: Corpus, user: User, origin: str, query: str = "", **fields: Any) -> Watch:
    hold_off_deletions(corpus.pk)
    member = membership_for(user, corpus.pk, Right.VIEW)
    if member.watches.count() >= limits.WATCHES_PER_MEMBER:
        raise Refusal(f"A member has at most {limits.WATCHES_PER_MEMBER} watches in a corpus. Delete one first.")
    return member.watches.create(origin=origin, query=_tried_out(corpus, query), **fields)


def change_watch(watch: Watch, **changes: Any) -> None:
    if "query" in changes:
        changes |= {"query": _tried_out(watch.corpus, changes["query"]), "error": ""}
    Watch.objects.filter(pk=watch.pk).update(**changes)
    for name, value in changes.items():
        setattr(watch, name, value)


def renew_atom_address(watch: Watch) -> None:
    change_watch(watch, secret=new_secret())


def revoke_atom_address(watch: Watch) -> None:
    change_watch(watch, secret="")


@transaction.atomic
def delete_watch(watch: Watch) -> None:
    """Locked first, so that a run which is ending adds no alert between finding them and deleting it."""
    for locked in Watch.objects.filter(pk=watch.pk).select_for_update():
        locked.delete()


def send_test(watch: Watch) -> Message:
    if watch.address is None:
        raise Refusal("This watch has no address to send to. Choose one first.")
    waiting = watch.messages.filter(kind=Message.Kind.TEST, state=Message.State.WAITING).first()
    return waiting or watch.messages.create(kind=Message.Kind.TEST)


def failed_messages(watch: Watch) -> QuerySet[Message]:
    """Those whose last try failed, whether or not they have been given up."""
    unsent = watch.messages.filter(state__in=[Message.State.WAITING, Message.State.FAILED])
    return unsent.filter(tries__gt=0).exclude(kind=Message.Kind.TEST)


def retry_messages(watch: Watch) -> int:
    """Says how many will be tried again now."""
    return failed_messages(watch).update(state=Message.State.WAITING, due_at=timezone.now())
