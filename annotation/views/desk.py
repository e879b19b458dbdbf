"""The desk at which one tuple at a time is judged: from a queue, on its own, or to settle a disagreement."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from annotation.forms import DisputesForm, HeldForm
from annotation.judging import queues, team
from annotation.judging.cards import cards
from annotation.judging.rounds import round_for
from annotation.judging.suggesting import next_cards
from annotation.protocol import protocol_of
from annotation.shapes import shape_of
from corpora.access import Right, corpus_for
from corpora.models import Corpus
from eventsite.errors import Refusal
from eventsite.web.forms import cleaned
from eventsite.web.requests import PageRequest
from extraction.exploring.reading import event_for

DECK = 10  # Tuples that the browser keeps ready.
DISPUTES = 30


def _desk(request: PageRequest, corpus: Corpus, **context: Any) -> HttpResponse:
    common = {"corpus": corpus, "shape": shape_of(corpus), "protocol": protocol_of(corpus), "deck": DECK}
    return render(request, "annotation/desk.html", common | context)


@require_safe
def queue(request: PageRequest, round_id: int) -> HttpResponse:
    opened = round_for(request.user, round_id)
    progress = team.progress(opened, request.user)
    return _desk(request, opened.run.corpus, round=opened, progress=progress, left=progress.left)


@require_POST
def more(request: PageRequest, round_id: int) -> HttpResponse:
    opened = round_for(request.user, round_id)
    held = cleaned(HeldForm, request)["held"][: 2 * DECK]
    dealt = next_cards(opened, request.user, max(DECK - len(held), 0), held)
    context = {"corpus": opened.run.corpus, "shape": opened.run.shape, "cards": dealt, "round": opened}
    if not dealt and not held:
        context["progress"] = team.progress(opened, request.user)
    return render(request, "annotation/parts/cards.html", context)


@require_POST
def bring_back(request: PageRequest, round_id: int) -> HttpResponse:
    queues.bring_back(round_for(request.user, round_id), request.user)
    return redirect("judge", round_id)


@require_safe
def one(request: PageRequest, event_id: int) -> HttpResponse:
    event = event_for(request.user, event_id)
    corpus = corpus_for(request.user, event.corpus_id, Right.ANALYSE)
    dealt = cards(event.run, [event.pk])
    for card in dealt:
        card.own = list(corpus.verdicts.filter(key=card.claim.key, author=request.user).select_related("gold"))
    return _desk(request, corpus, event=event, cards=dealt, left=1)


@require_safe
def settle(request: PageRequest, corpus_id: int) -> HttpResponse:
    corpus = corpus_for(request.user, corpus_id, Right.MANAGE)
    asked = DisputesForm(request.GET)
    if not asked.is_valid():
        raise Refusal("after must be the id of a verdict.")
    disputes = list(team.disputes(corpus))
    ahead = [first for first in disputes if first.pk > (asked.cleaned_data["after"] or 0)]
    context = {
        "cards": team.dispute_cards(corpus, ahead[:DISPUTES]),
        "left": len(ahead),
        "skipped": len(disputes) - len(ahead),  # On the pages before this one.
        "more_after": ahead[DISPUTES - 1].pk if len(ahead) > DISPUTES else None,
    }
    return _desk(request, corpus, settling=True, **context)
