"""Learning from verdicts."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from annotation import learning
from corpora.access import Right, corpus_for
from eventsite.errors import Refusal
from eventsite.web.paging import page_of
from eventsite.web.requests import PageRequest
from extraction.lasting.current import shown_run

RANKINGS_SHOWN = 10


@require_safe
def overview(request: PageRequest, corpus_id: int) -> HttpResponse:
    corpus = corpus_for(request.user, corpus_id, Right.VIEW)
    in_use, run = corpus.rankings.light().filter(in_use=True).first(), shown_run(corpus_id)
    context = {
        "corpus": corpus,
        "page": page_of(request.GET, corpus.rankings.light(), {"-id": ["-id"]}, RANKINGS_SHOWN),
        "in_use": in_use,
        "outdated": run if run and run.ranking_id != (in_use and in_use.pk) else None,
    }
    return render(request, "annotation/rankings.html", context)


@require_POST
def learn(request: PageRequest, corpus_id: int) -> HttpResponse:
    corpus = corpus_for(request.user, corpus_id, Right.ANALYSE)
    try:
        ranking = learning.learn(corpus, request.user)
    except Refusal as refusal:
        messages.warning(request, str(refusal))
    else:
        if ranking.gains:
            messages.success(request, f"{ranking} gains on verdicts that it was not fitted on, and is now in use.")
        else:
            messages.warning(request, f"{ranking} shows no sure gain, so nothing has changed. More verdicts may help.")
    return redirect("rankings", corpus_id)


@require_POST
def switch(request: PageRequest, ranking_id: int) -> HttpResponse:
    ranking = learning.ranking_for(request.user, ranking_id, Right.ANALYSE)
    learning.switch(ranking, in_use=request.POST.get("in_use") == "true")
    return redirect("rankings", ranking.corpus_id)
