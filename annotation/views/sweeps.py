import math
from operator import attrgetter
from statistics import mean, stdev
from typing import Any, NamedTuple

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
from extraction.templatetags.events import figure


class Scored(NamedTuple):
    value: Any
    f1: float
    score: Score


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
    measures = list({name: None for point in points if point.scores for name in point.scores.measures}) or [""]
    measure = request.GET["measure"] if request.GET.get("measure") in measures else measures[0]
    rows = [(point, point.scores.measures.get(measure) if point.scores else None) for point in points]
    scored = [Scored(point.value, score.f1, score) for point, score in rows if score and score.f1 is not None]
    best = max(scored, key=attrgetter("f1"), default=None)
    setting = described(method_for(sweep.corpus.kind).name).get(sweep.setting)
    title = setting.title if setting else sweep.setting
    f1s = [one.f1 for one in scored]
    active = [point.run.job for point in points if point.run.job.is_active]
    context = {
        "corpus": sweep.corpus,
        "sweep": sweep,
        "title": title,
        "rows": rows,
        "measures": measures,
        "measure": measure,
        "best": best,
        "chart": _chart(scored, best, title) if best else "",
        "spread": (mean(f1s), stdev(f1s), min(f1s), max(f1s)) if len(f1s) > 1 and sweep.setting == "seed" else None,
        "waiting": active[0] if active else None,
        "ended": len(points) - len(active),
    }
    return render(request, "annotation/sweep.html", context)


def _chart(scored: list[Scored], best: Scored, title: str) -> str:
    caption = f"The best F1 is {best.f1:.2%}, with {title.lower()} at {figure(best.value, 6).lower()}"
    if any(type(one.value) not in (int, float) for one in scored):
        return bars([Bar(figure(one.value, 6), one.f1, selected=one is best) for one in scored], caption)
    in_order = sorted(scored, key=attrgetter("value"))
    series = [Series("F1", [(one.value, one.f1) for one in in_order])]
    for name in ("precision", "recall"):
        shares = [(one.value, getattr(one.score, name).value) for one in in_order]
        series.append(Series(name.capitalize(), [(value, share) for value, share in shares if share is not None]))
    series.append(Series("Best F1", [(best.value, best.f1)]))
    # From 0 to 1, the few points between good settings would look like a flat line.
    figures = [height for line in series for _, height in line.points]
    low, high = min(math.floor(10 * min(figures)), 9), math.ceil(10 * max(figures))
    return lines(series, caption, title, y_range=(low / 10, max(high, low + 1) / 10))


@require_POST
def cancel(request: PageRequest, sweep_id: int) -> HttpResponse:
    sweeps.cancel_sweep(sweeps.sweep_for(request.user, sweep_id, Right.ANALYSE))
    messages.success(request, "The sweep is cancelled. Its finished runs are kept.")
    return redirect("sweep", sweep_id)


@require_POST
def delete(request: PageRequest, sweep_id: int) -> HttpResponse:
    sweep = sweeps.sweep_for(request.user, sweep_id, Right.ANALYSE)
    sweeps.delete_sweep(sweep)
    messages.success(request, "The sweep and its runs are deleted.")
    return redirect("scores", sweep.corpus_id)
