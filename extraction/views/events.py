"""A run's events as a filtered list: alone, under a map, or for one name. All that is chosen is in the address."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from corpora.access import Right, corpus_for
from eventsite.web.requests import PageRequest
from extraction.exploring.filters import ORDERINGS, STATUSES, VERDICTS, read_filters
from extraction.exploring.highlights import highlights_of
from extraction.exploring.listing import Listing
from extraction.exploring.mapping import map_of
from extraction.exploring.reading import run_for
from extraction.exploring.selection import PRESENTATION, Selection
from extraction.exploring.views import usual_filters, view_with
from extraction.lasting.current import shown_run
from extraction.maps import outlines
from extraction.models import Mention, Run
from extraction.views.counterparts import counterparts_of
from extraction.views.facets import facets_of, removers
from extraction.views.links import Link, changed
from extraction.views.timeline import timeline_of

EARLIER_RUNS = 20
IN_A_DOCUMENT = 100
# Filters that have a control of their own, which shows their value.
CONTROLS = ("q", "ordering", "status", "new_since", "verdict")


@require_safe
def latest(request: PageRequest, corpus_id: int) -> HttpResponse:
    run = shown_run(corpus_for(request.user, corpus_id, Right.VIEW).pk)
    return redirect(reverse("events", args=[run.pk], query=request.GET)) if run else redirect("runs", corpus_id)


@require_safe
def listing(request: PageRequest, run_id: int) -> HttpResponse:
    run = run_for(request.user, run_id)
    if not run.is_done:
        return redirect("run", run.pk)
    listed, context = _list(request, run)
    if listed.selection.filters.get("main") and not context["page"].previous:
        context["highlights"] = {
            heading: [(highlight, changed(request, **highlight.filters)) for highlight in highlights]
            for heading, highlights in highlights_of(listed).items()
        }
    return render(request, "extraction/events.html", context)


@require_safe
def on_a_map(request: PageRequest, run_id: int) -> HttpResponse:
    run = run_for(request.user, run_id)
    if not run.is_done:
        return redirect("run", run.pk)
    listed, context = _list(request, run)
    drawn = map_of(listed.selection)
    context |= {
        "map": drawn,
        "dots": [(dot, changed(request, location=dot.name)) for dot in drawn.dots],
        "land": outlines.land_in(drawn.frame),
        "view_box": f"0 0 {outlines.WIDTH} {outlines.HEIGHT}",
    }
    return render(request, "extraction/map.html", context)


@require_safe
def entity(request: PageRequest, run_id: int) -> HttpResponse:
    run = run_for(request.user, run_id)
    if not (run.is_done and request.GET.get("name")):
        return redirect("events", run.pk)
    listed, context = _list(request, run, fixed="name")
    return render(request, "extraction/entity.html", context | {"counterparts": counterparts_of(request, listed)})


@require_safe
def in_document(request: PageRequest, corpus_id: int, document_id: int) -> HttpResponse:
    """The document page's part about events: those that the latest run found in it."""
    document = get_object_or_404(
        corpus_for(request.user, corpus_id, Right.VIEW).documents.only("corpus"), pk=document_id
    )
    run = shown_run(corpus_id)
    mentions = Mention.objects.filter(document=document, run=run).order_by("spans__1", "event__rank")
    ranks = list(mentions.values_list("event__rank", flat=True)[:IN_A_DOCUMENT]) if run else []
    rows = Listing(Selection(run, {"corrected": True})).at_ranks(ranks) if run and ranks else []
    return render(request, "extraction/document_fragment.html", {"run": run, "rows": rows})


def _list(request: PageRequest, run: Run, fixed: str = "") -> tuple[Listing, dict[str, Any]]:
    """`fixed` is a filter that the page is about, and that cannot be taken away."""
    given = read_filters(request.GET)
    selection = view_with(run, given)
    listed = Listing(selection)
    removable = {name: value for name, value in given.items() if name not in (*PRESENTATION, fixed)}
    return listed, {
        "corpus": run.corpus,
        "run": run,
        "shape": run.shape,
        "filters": selection.filters,
        "usual": usual_filters(run, given),
        "carried": [(name, value) for name in given if name not in CONTROLS for value in request.GET.getlist(name)],
        "chosen": removers(request, {name: value for name, value in removable.items() if name not in CONTROLS}),
        "cleared": changed(request, **dict.fromkeys(removable)) if removable else "",
        "totals": selection.totals(),
        "unfolded": _unfolded(request, selection, given),
        "rejected": _rejected(request, selection),
        "timeline": timeline_of(request, selection),
        "facets": facets_of(request, selection),
        "orderings": ORDERINGS,
        "statuses": STATUSES,
        "verdicts": VERDICTS if selection.decisions or "verdict" in given else {},
        "earlier": _earlier_runs(run, given.get("new_since")),
        "page": listed.page(request.GET.get("cursor")),
    }


def _unfolded(request: PageRequest, selection: Selection, given: dict[str, Any]) -> Link | None:
    """The link to every triple, where there are more of those than the list shows."""
    count = selection.but(fold=False, main=given.get("main")).count()
    return Link("", changed(request, fold="false"), count) if count > selection.count() else None


def _rejected(request: PageRequest, selection: Selection) -> Link | None:
    if selection.filters["verdict"] != "kept" or not selection.decisions:
        return None
    count = selection.but(verdict="wrong").count()
    return Link("", changed(request, verdict="wrong"), count) if count else None


def _earlier_runs(run: Run, chosen: int | None) -> list[int]:
    ids = run.corpus.runs.done().filter(pk__lt=run.pk).order_by("-pk").values_list("pk", flat=True)[:EARLIER_RUNS]
    return sorted({*ids, *filter(None, [chosen])}, reverse=True)
