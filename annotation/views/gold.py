"""The list of gold events, and what is done to them from there."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from annotation.gold import merging, services, undoing
from annotation.gold.exporting import export_gold
from annotation.gold.forms import GoldImportForm, TickedGoldForm
from annotation.gold.importing import import_gold, uploaded
from annotation.gold.listing import ORDERINGS, GoldFilters, gold_for
from annotation.models import GoldEvent
from annotation.protocol import protocol_of
from annotation.shapes import shape_of
from corpora.access import Right, corpus_for
from eventsite.errors import Refusal
from eventsite.web.filters import filtered
from eventsite.web.forms import bound, cleaned, refusals_on
from eventsite.web.paging import page_of
from eventsite.web.requests import PageRequest

IMPORTS_SHOWN = 10


@require_safe
def listing(request: PageRequest, corpus_id: int) -> HttpResponse:
    corpus = corpus_for(request.user, corpus_id, Right.ENTER)
    context = {
        "corpus": corpus,
        "shape": shape_of(corpus),
        "page": page_of(request.GET, filtered(GoldFilters(request.GET, corpus.gold_events.all())), ORDERINGS),
        "count": corpus.gold_events.live().count(),
        "minor": corpus.gold_events.live().filter(core=False).count(),
        "labelled": corpus.labellings.counted().count(),
        "protocol": protocol_of(corpus),
    }
    return render(request, "annotation/gold.html", context)


def upload(request: PageRequest, corpus_id: int) -> HttpResponse:
    corpus = corpus_for(request.user, corpus_id, Right.ANALYSE)
    form = bound(GoldImportForm, request, corpus=corpus)
    if form.is_valid():
        with refusals_on(form):
            files = uploaded(form.cleaned_data.pop("file"))
            done = import_gold(corpus, request.user, files, **form.cleaned_data)
            messages.success(request, f"{done} It can be undone under Import." if done.pk else str(done))
            return redirect("gold", corpus_id)
    page = page_of(request.GET, undoing.imports_of(corpus), {"-id": ["-id"]}, IMPORTS_SHOWN)
    context = {"corpus": corpus, "shape": shape_of(corpus), "form": form, "page": page}
    return render(request, "annotation/gold_import.html", context)


@require_POST
def undo_upload(request: PageRequest, gold_import_id: int) -> HttpResponse:
    record = undoing.import_for(request.user, gold_import_id)
    messages.success(request, str(undoing.undo_import(record, request.user)))
    return redirect("gold", record.corpus_id)


@require_safe
def export(request: PageRequest, corpus_id: int, extension: str) -> StreamingHttpResponse:
    return export_gold(corpus_for(request.user, corpus_id, Right.ENTER), extension)


@require_POST
@transaction.atomic
def merge(request: PageRequest, corpus_id: int) -> HttpResponse:
    golds = _ticked(request, corpus_id)
    if len(golds) < 2:
        raise Refusal("Tick two gold events or more to merge.")
    for other in golds[1:]:
        merging.merge_gold(golds[0], other, request.user)
    messages.success(request, f"Merged {len(golds)} gold events into this one.")
    return redirect("gold-event", golds[0].pk)


@require_POST
@transaction.atomic
def remove_ticked(request: PageRequest, corpus_id: int) -> HttpResponse:
    golds = _ticked(request, corpus_id)
    if not golds:
        raise Refusal("Tick the gold events to remove.")
    for gold in golds:
        services.remove_gold(gold, request.user)
    messages.success(request, f"Gold events removed: {len(golds)}. They can be restored from the list of the removed.")
    return redirect("gold", corpus_id)


@require_POST
def remove(request: PageRequest, gold_id: int) -> HttpResponse:
    services.remove_gold(gold_for(request.user, gold_id, Right.ANNOTATE), request.user)
    return redirect("gold-event", gold_id)


@require_POST
def restore(request: PageRequest, gold_id: int) -> HttpResponse:
    merging.restore_gold(gold_for(request.user, gold_id, Right.ANNOTATE), request.user)
    return redirect("gold-event", gold_id)


def _ticked(request: PageRequest, corpus_id: int) -> list[GoldEvent]:
    corpus = corpus_for(request.user, corpus_id, Right.ANNOTATE)
    return [
        get_object_or_404(corpus.gold_events, pk=pk) for pk in sorted(set(cleaned(TickedGoldForm, request)["gold"]))
    ]
