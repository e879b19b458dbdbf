from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from annotation.arithmetic.figures import CurvePoint
from annotation.forms import CompareForm
from annotation.models import Round
from annotation.scoring import comparing
from annotation.scoring.rows import EVENT_ORDERINGS, FINDINGS, Rows
from annotation.scoring.scores import scores_of
from annotation.scoring.standard import Standard
from annotation.shapes import shape_of
from corpora.access import Right, corpus_for
from eventsite.errors import Refusal
from eventsite.web.charts import Series, lines
from eventsite.web.filters import PAGING, refuse_unknown
from eventsite.web.paging import page_of
from eventsite.web.requests import PageRequest
from extraction.exploring.reading import RUN_ORDERINGS, done_run_for, runs_of

RUNS_SHOWN = 10
SWEEPS_SHOWN = 20
CHANGES_SHOWN = 15
UNIT = (0.0, 1.0)


@require_safe
def overview(request: PageRequest, corpus_id: int) -> HttpResponse:
    """Each row fetches its own figures, so the page is quick however many runs there are."""
    corpus = corpus_for(request.user, corpus_id, Right.VIEW)
    page = page_of(request.GET, runs_of(corpus_id).filter(job__state="done"), RUN_ORDERINGS, RUNS_SHOWN)
    context = {
        "corpus": corpus,
        "shape": shape_of(corpus),
        "page": page,
        "sweeps": corpus.sweeps.order_by("-pk")[:SWEEPS_SHOWN],
    }
    return render(request, "annotation/scores.html", context)


@require_safe
def of_run(request: PageRequest, run_id: int, template: str) -> HttpResponse:
    run = done_run_for(request.user, run_id)
    scores = scores_of(run, Standard(run.corpus))
    context = {
        "corpus": run.corpus,
        "run": run,
        "scores": scores,
        "round": Round.objects.filter(run=run).first(),
        "best": max(scores.curve, key=lambda point: point.f1, default=None),
        "charts": lambda: _charts(scores.curve),
    }
    return render(request, template, context)


def _charts(curve: list[CurvePoint]) -> list[str]:
    if len(curve) < 2:
        return []
    trade = Series("Precision", [(point.recall, point.precision) for point in curve])
    names = {"F1": "f1", "Precision": "precision", "Recall": "recall"}
    series = [Series(name, [(at.threshold, getattr(at, field)) for at in curve]) for name, field in names.items()]
    return [
        lines([trade], "Precision against recall", "Recall", x_range=UNIT, y_range=UNIT),
        lines(series, "By threshold", "Threshold", y_range=UNIT),
    ]


@require_safe
def rows(request: PageRequest, run_id: int) -> HttpResponse:
    run, asked = done_run_for(request.user, run_id), request.GET
    refuse_unknown(asked, ["result", "measure", "category", *PAGING])
    scored, result = Rows(run, asked.get("measure", ""), asked.get("category", "")), asked.get("result", "right")
    context = {"corpus": run.corpus, "run": run, "rows": scored, "result": result, "of_gold": result in FINDINGS}
    if result in FINDINGS:
        return render(
            request, "annotation/rows.html", {**context, "page": page_of(asked, scored.golds(result), {"id": ["id"]})}
        )
    page = page_of(asked, scored.events(result), EVENT_ORDERINGS)
    scored.explain(page)
    return render(request, "annotation/rows.html", {**context, "page": page})


@require_safe
def compare(request: PageRequest, corpus_id: int) -> HttpResponse:
    corpus = corpus_for(request.user, corpus_id, Right.VIEW)
    latest = list(corpus.runs.done().order_by("-pk").values_list("pk", flat=True)[:2])
    if len(latest) < 2:
        return render(request, "annotation/compare.html", {"corpus": corpus})
    b = request.GET.get("b") or latest[0]
    a = request.GET.get("a") or next(pk for pk in latest if str(pk) != str(b))
    form = CompareForm({"a": a, "b": b}, corpus=corpus)
    if not form.is_valid():
        raise Refusal("Choose two finished runs of this corpus.")
    comparison = comparing.compare(**form.cleaned_data)
    before, after = ({**scores.measures, **scores.categories} for scores in (comparison.a, comparison.b))
    pairs = [(name, name not in comparison.a.measures, before[name], after[name]) for name in before if name in after]
    context = {"corpus": corpus, "form": form, "comparison": comparison, "pairs": pairs, **form.cleaned_data}
    return render(request, "annotation/compare.html", context)


@require_safe
def changes(request: PageRequest, run_id: int, other_id: int) -> HttpResponse:
    a, b = done_run_for(request.user, run_id), done_run_for(request.user, other_id)
    change = request.GET.get("change", "gained")
    count, page = comparing.changed_events(a, b, change, request.GET.get("cursor"), CHANGES_SHOWN)
    context = {"run": b if change == "gained" else a, "change": change, "count": count, "page": page}
    return render(request, "annotation/parts/changes.html", context)
