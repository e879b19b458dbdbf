"""A run's events as a filtered list. Everything that is chosen is in the address."""

from typing import Any

from django.http import HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from corpora.access import Right, corpus_for
from eventsite.web.requests import PageRequest
from extraction.exploring.filters import ORDERINGS, STATUSES, read_filters
from extraction.exploring.reading import done_run_for, page_of_events, run_for
from extraction.exploring.selection import Selection
from extraction.exports import download_events
from extraction.lasting.current import shown_run
from extraction.models import Mention, Run
from extraction.views.links import Link, changed
from extraction.views.timeline import timeline_of

FACET_VALUES = 30
EARLIER_RUNS = 20
IN_A_DOCUMENT = 100
# Filters that have a control of their own, which shows their value.
CONTROLS = ("q", "ordering", "fold", "status", "new_since")


@require_safe
def latest(request: PageRequest, corpus_id: int) -> HttpResponse:
    run = shown_run(corpus_for(request.user, corpus_id, Right.VIEW).pk)
    return redirect("events", run.pk) if run else redirect("runs", corpus_id)


@require_safe
def listing(request: PageRequest, run_id: int) -> HttpResponse:
    run = run_for(request.user, run_id)
    if not run.is_done:
        return redirect("run", run.pk)
    return render(request, "extraction/events.html", _context(request, run))


@require_safe
def entity(request: PageRequest, run_id: int) -> HttpResponse:
    run = run_for(request.user, run_id)
    if not (run.is_done and request.GET.get("name")):
        return redirect("events", run.pk)
    return render(request, "extraction/entity.html", _context(request, run, fixed="name"))


@require_safe
def export(request: PageRequest, run_id: int, extension: str) -> StreamingHttpResponse:
    run = done_run_for(request.user, run_id)
    return download_events(extension, run, _selection(request, run).ranks())


@require_safe
def in_document(request: PageRequest, corpus_id: int, document_id: int) -> HttpResponse:
    """The document page's part about events: those that the latest run found in it."""
    document = get_object_or_404(
        corpus_for(request.user, corpus_id, Right.VIEW).documents.only("corpus"), pk=document_id
    )
    run = shown_run(corpus_id)
    mentions = Mention.objects.filter(document=document, run=run).select_related("event", "document")
    context = {"run": run, "mentions": mentions.order_by("spans__1", "event__rank")[:IN_A_DOCUMENT] if run else []}
    return render(request, "extraction/document_fragment.html", context)


def _selection(request: PageRequest, run: Run) -> Selection:
    return Selection(run, {"fold": True} | read_filters(request.GET))


def _context(request: PageRequest, run: Run, fixed: str = "") -> dict[str, Any]:
    selection = _selection(request, run)
    carried = {name: value for name, value in selection.filters.items() if name not in CONTROLS}
    chosen = [name for name in selection.masks if name != fixed]
    stories, reports = selection.totals()
    days = selection.timeline()
    return {
        "corpus": run.corpus,
        "run": run,
        "news": run.method == Run.Method.NEWS,
        "filters": selection.filters,
        "carried": {name: str(value) for name, value in carried.items()},
        "chosen": [
            Link(f"{name}: {carried[name]}", changed(request, **{name: None})) for name in carried if name != fixed
        ],
        "cleared": changed(request, **dict.fromkeys(chosen)) if chosen else "",
        "stories": stories,
        "reports": reports,
        "span": (min(days), max(days)) if days else None,
        "timeline": timeline_of(request, days, selection.filters.get("since"), selection.filters.get("until")),
        "facets": _facets(request, selection),
        "orderings": ORDERINGS,
        "statuses": STATUSES,
        "earlier": _earlier_runs(run, selection.filters.get("new_since")),
        "page": page_of_events(selection, request.GET.get("cursor")),
    }


def _earlier_runs(run: Run, chosen: int | None) -> list[int]:
    ids = run.corpus.runs.done().filter(pk__lt=run.pk).order_by("-pk").values_list("pk", flat=True)[:EARLIER_RUNS]
    return sorted({*ids, *filter(None, [chosen])}, reverse=True)


def _facets(request: PageRequest, selection: Selection) -> dict[str, list[Link]]:
    def link(name: str, value: str, events: int) -> Link:
        current = selection.filters.get(name) == value
        return Link(value, changed(request, **{name: None if current else value}), events, current)

    facets = {
        heading: [link(name, *tally) for tally in selection.facet(name, FACET_VALUES)]
        for name, heading in selection.run.shape.facets.items()
    }
    return {heading: links for heading, links in facets.items() if links}
