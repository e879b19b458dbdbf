from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from corpora.access import Right, corpus_for
from eventsite.web.requests import PageRequest
from extraction.exploring.reading import event_for, run_for
from extraction.lasting.history import added_reports, event_with_key, history_of
from extraction.runs.services import make_current

REPORTS_SHOWN = 20
ADDITIONS_SHOWN = 30


@require_safe
def permanent(request: PageRequest, corpus_id: int, key: str) -> HttpResponse:
    event = event_with_key(corpus_for(request.user, corpus_id, Right.VIEW).pk, key)
    if event is None:
        raise Http404
    return redirect("event", event.pk)


@require_safe
def history(request: PageRequest, event_id: int) -> HttpResponse:
    """The event page's part about when it was found and what has been added."""
    event = event_for(request.user, event_id)
    first_found, additions = history_of(event)
    added = added_reports(event)
    context = {
        "corpus": event.run.corpus,
        "run": event.run,
        "event": event,
        "first_found": first_found,
        "additions": additions[:ADDITIONS_SHOWN],
        "earlier": sum(addition.documents for addition in additions[ADDITIONS_SHOWN:]),
        "added": added[:REPORTS_SHOWN],
        "added_count": added.values("document").distinct().count(),
    }
    return render(request, "extraction/lasting/history.html", context)


@require_POST
def adopt(request: PageRequest, run_id: int) -> HttpResponse:
    return redirect("run", make_current(run_for(request.user, run_id, Right.ANALYSE), request.user).pk)
