from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect, render

from corpora.access import Right, corpus_for
from corpora.models import Corpus
from eventsite.errors import Refusal
from eventsite.web.forms import bound, refusals_on
from eventsite.web.requests import PageRequest
from extraction.exploring.settings import changes_of
from extraction.forms import LaunchForm, SettingsForm
from extraction.methods.registry import method_for
from extraction.runs import services


def launch(request: PageRequest, corpus_id: int) -> HttpResponse:
    corpus = corpus_for(request.user, corpus_id, Right.ANALYSE)
    initial, changes = _starting_point(request, corpus)
    form = bound(LaunchForm, request, corpus=corpus, user=request.user, initial=initial)
    settings = bound(
        SettingsForm, request, method=method_for(corpus.kind).name, preset=initial["preset"], changes=changes
    )
    if form.is_valid() and settings.is_valid():
        options = dict(form.cleaned_data)
        with refusals_on(form):
            run = services.launch_run(
                corpus, request.user, options.pop("preset") or "default", settings.changes(), **options
            )
            return redirect("run", run.pk)
    unfolded = form.is_bound or "like" in request.GET
    return render(
        request, "extraction/launch.html", {"corpus": corpus, "form": form, "settings": settings, "unfolded": unfolded}
    )


def _starting_point(request: PageRequest, corpus: Corpus) -> tuple[dict[str, Any], dict[str, Any]]:
    """A preset, or the run that is to be done again: the form's first values, and the changed settings."""
    like = request.GET.get("like")
    if not like:
        return {"preset": request.GET.get("preset") or "default"}, {}
    run = corpus.runs.filter(pk=int(like)).first() if like.isdecimal() and len(like) < 19 else None
    if run is None:
        raise Refusal("The run to start from is not in this corpus. It may have been deleted.")
    return {"preset": run.preset, "since": run.since, "until": run.until, "titles": run.titles_id}, changes_of(run)
