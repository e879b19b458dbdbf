"""The list of gold events, and what is done to them from there."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from annotation.forms import GoldImportForm, MergeForm
from annotation.gold import services
from annotation.gold.exporting import export_gold
from annotation.gold.importing import import_gold, is_unannotated, uploaded
from annotation.gold.listing import ORDERINGS, GoldFilters, gold_for
from annotation.protocol import protocol_of
from corpora.access import Right, corpus_for
from eventsite.errors import Refusal
from eventsite.web.filters import filtered
from eventsite.web.forms import bound, cleaned, refusals_on
from eventsite.web.paging import page_of
from eventsite.web.requests import PageRequest


@require_safe
def listing(request: PageRequest, corpus_id: int) -> HttpResponse:
    corpus = corpus_for(request.user, corpus_id, Right.ENTER)
    context = {
        "corpus": corpus,
        "page": page_of(request.GET, filtered(GoldFilters(request.GET, corpus.gold_events.all())), ORDERINGS),
        "count": corpus.gold_events.live().count(),
        "minor": corpus.gold_events.live().filter(core=False).count(),
        "labelled": corpus.labellings.count(),
        "protocol": protocol_of(corpus),
    }
    return render(request, "annotation/gold.html", context)


def upload(request: PageRequest, corpus_id: int) -> HttpResponse:
    corpus = corpus_for(request.user, corpus_id, Right.ANALYSE)
    form = bound(GoldImportForm, request, corpus=corpus, initial={"complete": is_unannotated(corpus)})
    if form.is_valid():
        with refusals_on(form):
            files = uploaded(form.cleaned_data.pop("file"))
            messages.success(request, str(import_gold(corpus, request.user, files, **form.cleaned_data)))
            return redirect("gold", corpus_id)
    return render(request, "annotation/gold_import.html", {"corpus": corpus, "form": form})


@require_safe
def export(request: PageRequest, corpus_id: int, extension: str) -> StreamingHttpResponse:
    return export_gold(corpus_for(request.user, corpus_id, Right.ENTER), extension)


@require_POST
@transaction.atomic
def merge(request: PageRequest, corpus_id: int) -> HttpResponse:
    corpus = corpus_for(request.user, corpus_id, Right.ANNOTATE)
    golds = [get_object_or_404(corpus.gold_events, pk=pk) for pk in sorted(set(cleaned(MergeForm, request)["gold"]))]
    if len(golds) < 2:
        raise Refusal("Tick two gold events or more to merge.")
    for other in golds[1:]:
        services.merge_gold(golds[0], other, request.user)
    messages.success(request, f"Merged {len(golds)} gold events into this one.")
    return redirect("gold-event", golds[0].pk)


@require_POST
def set_removed(request: PageRequest, gold_id: int, removed: bool) -> HttpResponse:
    services.set_removed(gold_for(request.user, gold_id, Right.ANNOTATE), request.user, removed)
    return redirect("gold-event", gold_id)
