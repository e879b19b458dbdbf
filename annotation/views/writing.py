"""Writing gold from the documents."""

from typing import Any

from django.contrib import messages
from django.db.models import F
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from annotation.forms import TripleGoldForm, TweetGoldForm
from annotation.gold import services
from annotation.gold.articles import next_unlabelled, sentences_of
from annotation.gold.listing import gold_for
from annotation.models import GoldEvent, Labelling
from corpora.access import Right, corpus_for
from corpora.filters import DocumentFilters
from corpora.models import Corpus, Document
from eventsite.errors import Conflict
from eventsite.web.filters import filtered
from eventsite.web.forms import bound, refusals_on
from eventsite.web.paging import page_of
from eventsite.web.requests import PageRequest

POSTS_SHOWN = 20
REVISIONS_SHOWN = 20


def new(request: PageRequest, corpus_id: int) -> HttpResponse:
    corpus = corpus_for(request.user, corpus_id, Right.ANNOTATE)
    if corpus.kind == Corpus.Kind.ARTICLES:
        return render(request, "annotation/gold_articles.html", {"corpus": corpus})
    return _event(request, corpus, None)


def edit(request: PageRequest, gold_id: int) -> HttpResponse:
    gold = gold_for(request.user, gold_id, Right.ANNOTATE if request.method == "POST" else Right.ENTER)
    return _triple(request, gold.article, gold) if gold.article else _event(request, gold.corpus, gold)


def article(request: PageRequest, corpus_id: int, document_id: int) -> HttpResponse:
    corpus = corpus_for(request.user, corpus_id, Right.ANNOTATE)
    found = get_object_or_404(corpus.documents, pk=document_id)
    if corpus.kind != Corpus.Kind.ARTICLES:
        return redirect("gold-new", corpus_id)
    return _triple(request, found, None)


@require_POST
def mark(request: PageRequest, corpus_id: int, document_id: int) -> HttpResponse:
    found = get_object_or_404(corpus_for(request.user, corpus_id, Right.ANNOTATE).documents, pk=document_id)
    whole = request.POST.get("whole") == "true"
    services.mark_labelled(found, request.user, whole)
    if whole:
        messages.success(request, f"“{(found.title or found.text)[:40]}” is marked as fully labelled.")
    return redirect("gold-article", corpus_id, (whole and next_unlabelled(found)) or document_id)


@require_safe
def search(request: PageRequest, corpus_id: int) -> HttpResponse:
    corpus = corpus_for(request.user, corpus_id, Right.ANNOTATE)
    documents = filtered(DocumentFilters(request.GET, corpus)).defer("metadata")
    if corpus.kind == Corpus.Kind.ARTICLES:
        documents = documents.annotate(whole=F("labelling__whole"))
    page = page_of(request.GET, documents, {"oldest": ["published_at"]}, POSTS_SHOWN)
    return render(request, "annotation/parts/found.html", {"corpus": corpus, "page": page})


def _event(request: PageRequest, corpus: Corpus, gold: GoldEvent | None) -> HttpResponse:
    form = bound(TweetGoldForm, request, gold=gold)
    supporters = services.supporters(gold) if gold else []
    if form.is_valid():
        given = form.cleaned_data
        if _save(request, corpus, gold, form, {*supporters, *given["add"]} - set(given["drop"])):
            return redirect("gold", corpus.pk)
    context = {
        "picked": corpus.documents.filter(pk__in=getattr(form, "cleaned_data", {}).get("add", ())),
        "page": page_of(request.GET, corpus.documents.filter(pk__in=supporters), {"id": ["id"]}, POSTS_SHOWN),
        "supporters": len(supporters),
    }
    return _render(request, "annotation/gold_event.html", corpus, gold, form, context)


def _triple(request: PageRequest, found: Document, gold: GoldEvent | None) -> HttpResponse:
    form = bound(TripleGoldForm, request, gold=gold)
    sentences = sentences_of(found)
    number = next((n for n, sentence in enumerate(sentences, 1) if sentence.text == form["sentence"].value()), 0)
    if form.is_valid() and _save(request, found.corpus, gold, form, {found.pk}):
        return redirect(reverse("gold-article", args=[found.corpus_id, found.pk], fragment=f"s{number}"))
    context = {
        "article": found,
        "sentences": sentences,
        "listed": number > 0,
        "labelling": Labelling.objects.filter(article=found).first(),
    }
    return _render(request, "annotation/gold_article.html", found.corpus, gold, form, context)


def _save(request: PageRequest, corpus: Corpus, gold: GoldEvent | None, form: Any, documents: set[int]) -> bool:
    with refusals_on(form):
        try:
            if gold:
                saved = services.edit_gold(gold, request.user, form.cleaned_data["version"], form.content(), documents)
            else:
                saved = services.create_gold(corpus, request.user, form.content(), documents)
        except Conflict as conflict:
            # The page now shows the other version under History, so saving again is an informed choice.
            form.data = form.data.copy()
            form.data["version"] = gold and gold.version
            raise Conflict(f"{conflict} Yours is not saved: see the history, and save again to replace it.") from None
        messages.success(request, f"Saved “{saved}”.")
        return True
    return False


def _render(
    request: PageRequest, template: str, corpus: Corpus, gold: GoldEvent | None, form: Any, context: dict[str, Any]
) -> HttpResponse:
    history = gold.revisions.order_by("-version")[:REVISIONS_SHOWN] if gold else []
    return render(request, template, {"corpus": corpus, "gold": gold, "form": form, "history": history, **context})
