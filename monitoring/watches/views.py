from django import forms
from django.contrib import messages
from django.db.models import Count, OuterRef, Subquery
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from corpora.access import Right, corpus_for
from eventsite.web.forms import bound, refusals_on
from eventsite.web.paging import page_of
from eventsite.web.requests import PageRequest
from monitoring.addresses.services import choices
from monitoring.models import Address, Alert, Message, Watch
from monitoring.watches import services

LATEST_FIRST = {"latest": ["-id"]}


class WatchForm(forms.ModelForm):
    address = forms.ModelChoiceField(
        choices(Address.Kind.ALERTS),
        label="Send alerts to",
        required=False,
        empty_label="Nowhere: only its Atom feed",
        help_text="A site administrator enters the addresses to choose from.",
    )

    class Meta:
        model = Watch
        fields = ["name", "address", "schedule", "digest_hour"]
        labels = {"schedule": "When", "digest_hour": "Hour of the digest"}


@require_safe
def watches(request: PageRequest, corpus_id: int) -> HttpResponse:
    corpus = corpus_for(request.user, corpus_id, Right.VIEW)
    last_alert = Alert.objects.filter(watch=OuterRef("pk")).order_by("-pk").values("created_at")[:1]
    last_try = Message.objects.filter(watch=OuterRef("pk"), tries__gt=0).order_by("-pk").values("error")[:1]
    found = services.watches_for(request.user).filter(member__corpus=corpus)
    found = found.annotate(last_alert=Subquery(last_alert), last_error=Subquery(last_try))
    page = page_of(request.GET, found, {"added": ["id"]})
    rows = [(watch, services.conditions_of(watch.query)) for watch in page]
    return render(request, "monitoring/watches.html", {"corpus": corpus, "page": page, "rows": rows})


def new(request: PageRequest, corpus_id: int) -> HttpResponse:
    """Its own query string is the view."""
    corpus = corpus_for(request.user, corpus_id, Right.VIEW)
    query = services.lasting_query(request.GET.urlencode())
    conditions = services.conditions_of(query)
    form = bound(WatchForm, request, initial={"name": ", ".join(conditions)[:100] or "All events"})
    if form.is_valid():
        with refusals_on(form):
            made = services.add_watch(corpus, request.user, services.origin_of(request), query, **form.cleaned_data)
            return redirect("watch", made.pk)
    return render(request, "monitoring/new.html", {"corpus": corpus, "form": form, "conditions": conditions})


@never_cache
def watch(request: PageRequest, watch_id: int) -> HttpResponse:
    found = (services.own_watch if request.method == "POST" else services.watch_for)(request.user, watch_id)
    form = bound(WatchForm, request, initial=forms.model_to_dict(found, WatchForm.Meta.fields))
    if form.is_valid():
        services.change_watch(found, origin=services.origin_of(request), **form.cleaned_data)
        messages.success(request, "The watch is saved.")
        return redirect("watch", watch_id)
    page = page_of(request.GET, found.alerts.standing().select_related("message"), LATEST_FIRST)
    return render(request, "monitoring/watch.html", _about(request, found) | {"form": form, "page": page})


@require_safe
def message_list(request: PageRequest, watch_id: int) -> HttpResponse:
    found = services.watch_for(request.user, watch_id)
    first_alert = Alert.objects.filter(message=OuterRef("pk")).standing().order_by("-size", "-pk")
    listed = found.messages.annotate(count=Count("alerts"), headline=Subquery(first_alert.values("headline")[:1]))
    page = page_of(request.GET, listed, LATEST_FIRST)
    waiting = [message for message in page if message.state == Message.State.WAITING]
    state = {
        "is_late": any(message.is_late for message in waiting),
        "is_under_way": any(message.due_at <= timezone.now() for message in waiting),
        "has_failures": services.failed_messages(found).exists(),
    }
    return render(request, "monitoring/messages.html", _about(request, found) | state | {"page": page})


def _about(request: PageRequest, found: Watch) -> dict[str, object]:
    return {
        "corpus": found.corpus,
        "watch": found,
        "conditions": services.conditions_of(found.query),
        "is_own": found.member.user == request.user,
    }


@require_POST
def renew(request: PageRequest, watch_id: int) -> HttpResponse:
    services.renew_atom_address(services.own_watch(request.user, watch_id))
    messages.success(request, "The Atom feed has a new address. No earlier one works.")
    return redirect("watch", watch_id)


@require_POST
def revoke(request: PageRequest, watch_id: int) -> HttpResponse:
    services.revoke_atom_address(services.own_watch(request.user, watch_id))
    messages.success(request, "The Atom feed's address is revoked.")
    return redirect("watch", watch_id)


@require_POST
def send_test(request: PageRequest, watch_id: int) -> HttpResponse:
    services.send_test(services.own_watch(request.user, watch_id))
    return redirect("watch-messages", watch_id)


@require_POST
def retry(request: PageRequest, watch_id: int) -> HttpResponse:
    count = services.retry_messages(services.own_watch(request.user, watch_id))
    messages.success(request, f"Messages to be tried again now: {count:,}.")
    return redirect("watch-messages", watch_id)


@require_POST
def delete(request: PageRequest, watch_id: int) -> HttpResponse:
    found = services.watch_for(request.user, watch_id)
    services.delete_watch(found)
    messages.success(request, f"The watch “{found}” is deleted.")
    return redirect("watches", found.corpus.pk)
