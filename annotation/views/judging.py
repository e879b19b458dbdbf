"""The page where work is shared out, and the list of verdicts."""

from django.contrib import messages
from django.http import HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from annotation.forms import ProtocolForm, RoundForm
from annotation.judging import team
from annotation.judging.listing import ORDERINGS, VerdictFilters, export_verdicts
from annotation.judging.rounds import close_round, open_round, round_for, rounds_of
from annotation.judging.verdicts import own_verdict, verdicts_for, withdraw
from annotation.models import Round
from annotation.protocol import change_protocol, protocol_of
from annotation.shapes import shape_of
from corpora.access import Right, corpus_for, membership_for
from eventsite.web.filters import filtered
from eventsite.web.forms import cleaned
from eventsite.web.paging import page_of
from eventsite.web.requests import PageRequest
from extraction.exploring.reading import run_for
from extraction.methods.registry import method_for

ROUNDS_SHOWN = 5


@require_safe
def overview(request: PageRequest, corpus_id: int) -> HttpResponse:
    member = membership_for(request.user, corpus_id, Right.ANNOTATE)
    corpus, leads = member.corpus, member.role in Right.ANALYSE.value
    page = page_of(request.GET, rounds_of(corpus), {"-id": ["-id"]}, ROUNDS_SHOWN)
    rounds = [(one, team.progress(one, request.user), team.people(one) if leads else []) for one in page]
    context = {
        "corpus": corpus,
        "shape": shape_of(corpus),
        "page": page,
        "rounds": rounds,
        "protocol": protocol_of(corpus),
    }
    if leads:
        context |= {
            "form": RoundForm(corpus=corpus) if corpus.runs.done().exists() else None,
            "agreement": team.agreement_in(corpus),
            "disputes": team.disputes(corpus).count(),
        }
    return render(request, "annotation/judging.html", context)


@require_POST
def open_run(request: PageRequest, corpus_id: int) -> HttpResponse:
    corpus = corpus_for(request.user, corpus_id, Right.ANALYSE)
    opened = open_round(**cleaned(RoundForm, request, corpus=corpus))
    messages.success(request, f"{opened.run} is open for judging.")
    return redirect("judging", corpus_id)


@require_POST
def judge_run(request: PageRequest, run_id: int) -> HttpResponse:
    run = run_for(request.user, run_id, Right.ANALYSE)
    return redirect("judge", (Round.objects.filter(run=run).first() or open_round(run)).pk)


@require_POST
def close(request: PageRequest, round_id: int) -> HttpResponse:
    opened = round_for(request.user, round_id, Right.ANALYSE)
    close_round(opened)
    messages.success(request, "The round is closed. Its verdicts are kept.")
    return redirect("judging", opened.corpus_id)


@require_POST
def protocol(request: PageRequest, corpus_id: int) -> HttpResponse:
    corpus = corpus_for(request.user, corpus_id, Right.ANALYSE)
    changes = {name: value for name, value in cleaned(ProtocolForm, request).items() if name in request.POST}
    change_protocol(corpus, **changes)
    messages.success(request, "Saved.")
    return redirect("gold" if "gold_complete" in changes else "judging", corpus_id)


@require_safe
def verdicts(request: PageRequest, corpus_id: int) -> HttpResponse:
    corpus = corpus_for(request.user, corpus_id, Right.ENTER)
    filters = VerdictFilters(request.GET, verdicts_for(request.user, corpus))
    page = page_of(request.GET, filtered(filters).select_related("gold").defer("spans", "replaced"), ORDERINGS)
    context = {"corpus": corpus, "page": page, "form": filters.form, "method": method_for(corpus.kind).name}
    return render(request, "annotation/verdicts.html", context)


@require_safe
def export(request: PageRequest, corpus_id: int, extension: str) -> StreamingHttpResponse:
    corpus = corpus_for(request.user, corpus_id, Right.ENTER)
    return export_verdicts(corpus, filtered(VerdictFilters(request.GET, verdicts_for(request.user, corpus))), extension)


@require_POST
def withdraw_verdict(request: PageRequest, verdict_id: int) -> HttpResponse:
    verdict = own_verdict(request.user, verdict_id)
    withdraw(verdict)
    gold = verdict.gold
    stays = f" The gold event “{gold}” stays: remove it under Gold if it is wrong." if gold and not gold.removed else ""
    messages.success(request, f"The verdict is withdrawn.{stays}")
    return redirect("verdicts", verdict.corpus_id)
