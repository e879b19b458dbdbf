"""Writing gold from the documents."""

from typing import Any

from django.contrib import messages
from django.db.models import F
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from annotation.gold import services
from annotation.gold.articles import Sentence, next_unlabelled, sentences_of
from annotation.gold.forms import GoldForm, MarkForm, TripleGoldForm, TupleGoldForm
from annotation.gold.listing import gold_for
from annotation.models import GoldEvent, Labelling
from annotation.shapes import shape_of
from corpora.access import Right, corpus_for
from corpora.filters import DocumentFilters
from corpora.models import Corpus, Document
from eventsite.errors import Conflict
from eventsite.web.filters import filtered
from eventsite.web.forms import bound, carry_version, cleaned, refusals_on
from eventsite.web.paging import page_of
from eventsite.web.requests import PageRequest

POSTS_SHOWN = 20
REVISIONS_SHOWN = 20


def new(request: PageRequest, corpus_id: int) -> HttpResponse:
    corpus = corpus_for(request.user, corpus_id, Right.ANNOTATE)
    if shape_of(corpus).in_one_sentence:
        return render(request, "annotation/gold_articles.html", {"corpus": corpus, "shape": shape_of(corpus)})
    return _event(request, corpus, None)


def edit(request: PageRequest, gold_id: int) -> HttpResponse:
    gold = gold_for(request.user, gold_id, Right.ANNOTATE if request.method == "POST" else Right.ENTER)
    if not gold.shape.in_one_sentence:
        return _event(request, gold.corpus, gold)
    return _triple(request, gold.corpus, gold.corpus.documents.filter(pk=gold.article_id or 0).first(), gold)


def article(request: PageRequest, corpus_id: int, document_id: int) -> HttpResponse:
    corpus = corpus_for(request.user, corpus_id, Right.ANNOTATE)
    found = get_object_or_404(corpus.documents, pk=document_id)
    if not shape_of(corpus).in_one_sentence:
        return redirect("gold-new", corpus_id)
    return _triple(request, corpus, found, None)


@require_POST
def mark(request: PageRequest, corpus_id: int, document_id: int) -> HttpResponse:
    """The buttons send the triple's form along, so that what is typed there is saved first."""
    corpus = corpus_for(request.user, corpus_id, Right.ANNOTATE)
    found, asked = get_object_or_404(corpus.documents, pk=document_id), cleaned(MarkForm, request)
    gold = get_object_or_404(corpus.gold_events, pk=asked["gold"], article=found) if asked["gold"] else None
    form = bound(TripleGoldForm, request, gold=gold)
    if not (form.is_valid() and (form.is_blank or _save(request, corpus, gold, form, {found.pk}))):
        return _article_page(request, corpus, found, gold, form)
    whole = asked["whole"]
    services.mark_labelled(found, request.user, whole)
    if whole:
        messages.success(request, f"“{(found.title or found.text)[:40]}” is marked as fully labelled.")
    return redirect("gold-article", corpus_id, (whole and next_unlabelled(found)) or document_id)


@require_safe
def search(request: PageRequest, corpus_id: int) -> HttpResponse:
    corpus = corpus_for(request.user, corpus_id, Right.ANNOTATE)
    documents = filtered(DocumentFilters(request.GET, corpus)).defer("metadata")
    if shape_of(corpus).in_one_sentence:
        documents = documents.annotate(whole=F("labelling__whole"))
    page = page_of(request.GET, documents, {"oldest": ["published_at"]}, POSTS_SHOWN)
    return render(request, "annotation/parts/found.html", {"corpus": corpus, "shape": shape_of(corpus), "page": page})


def _event(request: PageRequest, corpus: Corpus, gold: GoldEvent | None) -> HttpResponse:
    form = bound(TupleGoldForm, request, gold=gold)
    supporters = services.supporters(gold) if gold else []
    is_valid = form.is_valid()
    added, dropped = form.ticked("add"), form.ticked("drop")
    if is_valid and _save(request, corpus, gold, form, {*supporters, *added} - set(dropped)):
        return redirect("gold", corpus.pk)
    context = {
        "picked": corpus.documents.filter(pk__in=added),
        "dropped": dropped,
        "page": page_of(request.GET, corpus.documents.filter(pk__in=supporters), {"id": ["id"]}, POSTS_SHOWN),
        "supporters": len(supporters),
    }
    return _render(request, "annotation/gold_event.html", corpus, gold, form, context)


def _triple(request: PageRequest, corpus: Corpus, found: Document | None, gold: GoldEvent | None) -> HttpResponse:
    """`found` is the article, unless that has been deleted."""
    form = bound(TripleGoldForm, request, gold=gold)
    if not (form.is_valid() and _save(request, corpus, gold, form, {found.pk} if found else None)):
        return _article_page(request, corpus, found, gold, form)
    if found is None:
        return redirect("gold", corpus.pk)
    number = _chosen_sentence(sentences_of(found), form)
    return redirect(reverse("gold-article", args=[corpus.pk, found.pk], fragment=f"s{number}"))


def _article_page(
    request: PageRequest, corpus: Corpus, found: Document | None, gold: GoldEvent | None, form: TripleGoldForm
) -> HttpResponse:
    sentences = sentences_of(found) if found else []
    context = {
        "article": found,
        "heading": (found.title or found.external_id) if found else str(gold),
        "sentences": sentences,
        "listed": _chosen_sentence(sentences, form) > 0,
        "labelling": Labelling.objects.counted().filter(article=found).first(),
    }
    return _render(request, "annotation/gold_article.html", corpus, gold, form, context)


def _chosen_sentence(sentences: list[Sentence], form: TripleGoldForm) -> int:
    """Its number from 1, or 0 for none of these."""
    return next((n for n, sentence in enumerate(sentences, 1) if sentence.text == form["sentence"].value()), 0)


def _save(
    request: PageRequest, corpus: Corpus, gold: GoldEvent | None, form: GoldForm, documents: set[int] | None
) -> bool:
    with refusals_on(form):
        if gold is None:
            saved = services.create_gold(corpus, request.user, form.content(), documents or ())
        else:
            try:
                saved = services.edit_gold(gold, request.user, form.cleaned_data["version"], form.content(), documents)
            except Conflict as conflict:
                carry_version(form, gold.version)
                advice = "Yours is not saved: see the history, and save again to replace it."
                raise Conflict(f"{conflict} {advice}") from None
        messages.success(request, f"Saved “{saved}”.")
        return True
    return False


def _render(
    request: PageRequest, template: str, corpus: Corpus, gold: GoldEvent | None, form: GoldForm, context: dict[str, Any]
) -> HttpResponse:
    history = gold.revisions.order_by("-version")[:REVISIONS_SHOWN] if gold else []
    common = {"corpus": corpus, "shape": shape_of(corpus), "gold": gold, "form": form, "history": history}
    return render(request, template, common | context)
