from statistics import mean, stdev

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from annotation.arithmetic.figures import Score
from annotation.forms import SweepForm
from annotation.scoring import sweeps
from corpora.access import Right, corpus_for
from eventsite.web.charts import Bar, Series, bars, lines
from eventsite.web.forms import bound, refusals_on
from eventsite.web.requests import PageRequest
from extraction.exploring.settings import described
from extraction.methods.registry import method_for


def new(request: PageRequest, corpus_id: int) -> HttpResponse:
    corpus = corpus_for(request.user, corpus_id, Right.ANALYSE)
    form = bound(SweepForm, request, corpus=corpus)
    if form.is_valid():
        with refusals_on(form):
            return redirect("sweep", sweeps.launch_sweep(corpus, request.user, **form.cleaned_data).pk)
    return render(request, "annotation/sweep_new.html", {"corpus": corpus, "form": form})


@require_safe
def detail(request: PageRequest, sweep_id: int) -> HttpResponse:
    sweep = sweeps.sweep_for(request.user, sweep_id)
    points = sweeps.points(sweep)
    measures = next((list(point.scores.measures) for point in points if point.scores), [""])
    measure = request.GET["measure"] if request.GET.get("measure") in measures else measures[0]
    rows = [(point, point.scores and point.scores.measures[measure]) for point in points]
    scored = [(point.value, score) for point, score in rows if score and score.f1 is not None]
    setting = described(method_for(sweep.corpus.kind).name).get(sweep.setting)
    title, f1s = setting.title if setting else sweep.setting, [score.f1 or 0.0 for _, score in scored]
    context = {
        "corpus": sweep.corpus,
        "sweep": sweep,
        "title": title,
        "rows": rows,
        "measures": measures,
        "measure": measure,
        "chart": _chart(scored, title),
        "spread": (mean(f1s), stdev(f1s), min(f1s), max(f1s)) if len(f1s) > 1 and sweep.setting == "seed" else None,
        "waiting": next((point.run.job for point in points if point.run.job.is_active), None),
    }
    return render(request, "annotation/sweep.html", context)


def _chart(scored: list[tuple[float, Score]], title: str) -> str:
    if any(type(value) not in (int, float) for value, _ in scored):
        return bars([Bar(str(value), score.f1 or 0) for value, score in scored], f"F1 by {title.lower()}")
    figures = {value: (score.f1, score.precision.value, score.recall.value) for value, score in scored}
    series = [
        Series(name, [(value, at) for value in sorted(figures) if (at := figures[value][place]) is not None])
        for place, name in enumerate(("F1", "Precision", "Recall"))
    ]
    return lines(series, "Scores", title, y_range=(0, 1))


@require_POST
def delete(request: PageRequest, sweep_id: int) -> HttpResponse:
    sweep = sweeps.sweep_for(request.user, sweep_id, Right.ANALYSE)
    sweeps.delete_sweep(sweep)
    messages.success(request, "The sweep and its runs are deleted.")
    return redirect("scores", sweep.corpus_id)
