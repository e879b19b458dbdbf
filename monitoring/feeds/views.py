from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST

from corpora.access import Right, corpus_for
from eventsite.web.forms import bound, refusals_on
from eventsite.web.paging import page_of
from eventsite.web.requests import PageRequest
from monitoring.addresses.services import choices
from monitoring.feeds import services
from monitoring.models import Address


class FeedForm(forms.Form):
    address = forms.ModelChoiceField(choices(Address.Kind.FEED), label="Feed", empty_label=None)
    minutes = forms.IntegerField(label="Minutes between polls", initial=15, min_value=1, max_value=24 * 60)


def feeds(request: PageRequest, corpus_id: int) -> HttpResponse:
    corpus = corpus_for(request.user, corpus_id, Right.ANALYSE if request.method == "POST" else Right.VIEW)
    form = bound(FeedForm, request)
    if form.is_valid():
        with refusals_on(form):
            feed = services.add_feed(corpus, **form.cleaned_data)
            messages.success(request, f"“{feed}” is added, and will be polled in a moment.")
            return redirect("feeds", corpus_id)
    page = page_of(request.GET, services.feeds_of(corpus), {"added": ["id"]})
    context = {
        "corpus": corpus,
        "form": form,
        "page": page,
        "has_choices": choices(Address.Kind.FEED).exists(),
        "is_late": any(feed.is_late for feed in page),
        "is_under_way": any(feed.polled_at is None or feed.due_at <= timezone.now() for feed in page),
    }
    return render(request, "monitoring/feeds.html", context)


@require_POST
def poll(request: PageRequest, feed_id: int) -> HttpResponse:
    feed = services.feed_for(request.user, feed_id)
    services.poll_soon(feed)
    messages.success(request, f"“{feed}” will be polled in a moment.")
    return redirect("feeds", feed.corpus_id)


@require_POST
def delete(request: PageRequest, feed_id: int) -> HttpResponse:
    feed = services.feed_for(request.user, feed_id)
    feed.delete()
    messages.success(request, f"“{feed}” is removed. The documents that it brought stay.")
    return redirect("feeds", feed.corpus_id)
