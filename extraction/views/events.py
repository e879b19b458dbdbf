"""A run's events as a filtered list. Everything that is chosen is in the address."""

import datetime
from typing import Any, NamedTuple

from django.http import HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from corpora.access import Right, corpus_for
from eventsite.web import charts
from eventsite.web.requests import PageRequest
from extraction.exploring.filters import ORDERINGS, STATUSES, read_filters
from extraction.exploring.reading import done_run_for, page_of_events, run_for, runs_of
from extraction.exploring.selection import FACETS, Selection
from extraction.exports import download_events
from extraction.models import Mention, Run

FACET_VALUES = 8
EARLIER_RUNS = 20
IN_A_DOCUMENT = 100
AROUND_A_DAY = datetime.timedelta(days=45)
# Filters that have a control of their own, which shows their value.
CONTROLS = ("q", "ordering", "fold", "status", "new_since")


class Link(NamedTuple):
    text: str
    href: str
    events: int = 0
    current: bool = False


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
    run = runs_of(corpus_for(request.user, corpus_id, Right.VIEW).pk).filter(job__state="done").first()
    mentions = Mention.objects.filter(document=document_id, run=run).select_related("event", "document")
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
            Link(f"{name}: {carried[name]}", _with(request, **{name: None})) for name in carried if name != fixed
        ],
        "cleared": _with(request, **dict.fromkeys(chosen)) if chosen else "",
        "stories": stories,
        "reports": reports,
        "span": (min(days), max(days)) if days else None,
        "timeline": _timeline(request, days, selection.filters.get("since"), selection.filters.get("until")),
        "facets": _facets(request, selection),
        "orderings": ORDERINGS,
        "statuses": STATUSES,
        "earlier": _earlier_runs(run, selection.filters.get("new_since")),
        "page": page_of_events(selection, request.GET.get("cursor")),
    }


def _with(request: PageRequest, **changes: Any) -> str:
    """The first page of this list, with some parameters set or, given None, taken away."""
    parameters = request.GET.copy()
    for name, value in {"cursor": None, **changes}.items():
        parameters.setlist(name, [] if value is None else [str(value)])
    return f"{request.path}?{parameters.urlencode()}".rstrip("?")


def _earlier_runs(run: Run, chosen: int | None) -> list[int]:
    ids = run.corpus.runs.done().filter(pk__lt=run.pk).order_by("-pk").values_list("pk", flat=True)[:EARLIER_RUNS]
    return sorted({*ids, *filter(None, [chosen])}, reverse=True)


def _facets(request: PageRequest, selection: Selection) -> dict[str, list[Link]]:
    def link(name: str, value: str, events: int) -> Link:
        current = selection.filters.get(name) == value
        return Link(value, _with(request, **{name: None if current else value}), events, current)

    facets = {
        heading: [link(name, *tally) for tally in selection.facet(name, FACET_VALUES)]
        for name, heading in FACETS[selection.run.method].items()
    }
    return {heading: links for heading, links in facets.items() if links}


def _timeline(
    request: PageRequest, days: dict[datetime.date, int], since: datetime.date | None, until: datetime.date | None
) -> str:
    """A chosen span fills the chart, so that a click on a year shows its weeks. One day stands among its neighbours."""
    one_day = since if since == until else None
    if one_day:
        shown = {day: count for day, count in days.items() if abs(day - one_day) <= AROUND_A_DAY}
    else:
        shown = {day: count for day, count in days.items() if (since or day) <= day <= (until or day)}

    def href(first: datetime.date, last: datetime.date) -> str:
        again = first == last == one_day
        return _with(request, since=None, until=None) if again else _with(request, since=first, until=last)

    return charts.timeline(shown, "Events over time", href, (one_day, one_day))
