from typing import Any

from django.contrib import messages
from django.http import HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from corpora.access import Right, corpus_for
from eventsite.web import charts
from eventsite.web.paging import page_of
from eventsite.web.requests import PageRequest
from extraction.exploring import snapshots
from extraction.exploring.listing import Listing
from extraction.exploring.reading import RUN_ORDERINGS, run_for, runs_of
from extraction.exploring.settings import changes_of, described
from extraction.exploring.views import view_with
from extraction.lasting.current import shown_run
from extraction.models import Run
from extraction.runs.services import delete_run

PREVIEW = 5
TRIGGERS = 42
SHOWN_APART = ("notes", "skipped", "trace", "topics", "triggers")


@require_safe
def listing(request: PageRequest, corpus_id: int) -> HttpResponse:
    corpus = corpus_for(request.user, corpus_id, Right.VIEW)
    page = page_of(request.GET, runs_of(corpus.pk), RUN_ORDERINGS)
    return render(request, "extraction/runs.html", {"corpus": corpus, "page": page, **_table(page.rows)})


@require_safe
def fragment(request: PageRequest, corpus_id: int) -> HttpResponse:
    """The corpus page's part about runs: the best events of the latest, and the last few."""
    corpus = corpus_for(request.user, corpus_id, Right.VIEW)
    latest = shown_run(corpus.pk)
    context = {"corpus": corpus, "latest": latest, **_table(list(runs_of(corpus.pk)[:PREVIEW]))}
    return render(request, "extraction/runs_fragment.html", context | (_best(latest) if latest else {}))


def _best(run: Run) -> dict[str, Any]:
    """The start of the events page. Its counts are that page's too."""
    view = view_with(run, {})
    triggers = view.facet("trigger", TRIGGERS) if "trigger" in run.shape.facets else []
    return {"rows": Listing(view).page(None, PREVIEW).rows, "totals": view.totals(), "triggers": triggers}


def _table(runs: list[Run]) -> dict[str, Any]:
    active = [run.job for run in runs if run.job.is_active]
    stranded = bool(active) and active[-1].is_stranded()
    return {"runs": [(run, changes_of(run)) for run in runs], "active": active, "stranded": stranded}


@require_safe
def detail(request: PageRequest, run_id: int) -> HttpResponse:
    run = run_for(request.user, run_id)
    known, changes = described(run.method), changes_of(run)
    context = {
        "corpus": run.corpus,
        "run": run,
        **(_best(run) if run.is_done else {}),
        "trace": _trace(run.facts.get("trace") or []),
        "facts": {name: value for name, value in run.facts.items() if name not in SHOWN_APART},
        "settings": [
            (setting, run.settings[name], name in changes) for name, setting in known.items() if name in run.settings
        ],
        "entries": snapshots.count_entries(run),
    }
    return render(request, "extraction/run.html", context)


def _trace(trace: list[float]) -> str:
    line = charts.Series("Log-likelihood", list(enumerate(trace, 1)))
    return charts.lines([line], "Log-likelihood while fitting", "Sweep", x_range=(0, len(trace) + len(trace) % 2))


@require_safe
def dictionaries(request: PageRequest, run_id: int, extension: str) -> StreamingHttpResponse:
    return snapshots.download_entries(run_for(request.user, run_id), extension)


@require_POST
def delete(request: PageRequest, run_id: int) -> HttpResponse:
    run = run_for(request.user, run_id, Right.ANALYSE)
    delete_run(run)
    messages.success(request, f"Run {run_id} is deleted. Verdicts and gold events are kept.")
    return redirect("runs", run.corpus_id)
