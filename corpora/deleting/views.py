from django import forms
from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.template.defaultfilters import pluralize

from corpora.access import Right, corpus_for
from corpora.deleting import services
from corpora.filters import DocumentFilters
from corpora.imports.service import import_for
from corpora.models import Corpus, Document
from eventsite.errors import Refusal
from eventsite.web.filters import filtered
from eventsite.web.requests import PageRequest

SAMPLE = 5
ID = forms.IntegerField(min_value=0, max_value=2**63 - 1)


def delete_documents(request: PageRequest, corpus_id: int) -> HttpResponse:
    """The ticked documents or, with `all`, every one that the list's filters leave."""
    corpus = corpus_for(request.user, corpus_id, Right.ANALYSE)
    if "all" in request.GET:
        filters = request.GET.copy()
        del filters["all"]
        documents = filtered(DocumentFilters(filters, corpus))
    else:
        documents = corpus.documents.filter(pk__in=[_id(given) for given in request.GET.getlist("id")])
    if request.method != "POST":
        return _confirmation(request, corpus, documents, {})
    # What has arrived since the person looked is not theirs to delete.
    count = services.delete_documents(corpus, documents.filter(pk__lte=_id(request.POST.get("seen"))))
    messages.success(request, f"Deleted {count:,} document{pluralize(count)}. Verdicts and gold events are kept.")
    return redirect("documents", corpus.pk)


def undo_import(request: PageRequest, import_id: int) -> HttpResponse:
    upload = import_for(request.user, import_id, Right.ANALYSE)
    if request.method != "POST":
        return _confirmation(request, upload.corpus, services.brought_by(upload), {"upload": upload})
    count = services.undo_import(upload)
    messages.success(request, f"The import is undone, which deleted {count:,} document{pluralize(count)}.")
    return redirect("imports", upload.corpus_id)


def _id(given: str | None) -> int:
    try:
        return ID.clean(given)
    except forms.ValidationError:
        raise Refusal("That is not a document's number. Choose the documents again.") from None


def _confirmation(request: PageRequest, corpus: Corpus, documents: QuerySet[Document], more: dict) -> HttpResponse:
    impact = services.impact_of(corpus, documents)
    context = {"corpus": corpus, "impact": impact, "sample": documents.defer("metadata").order_by("pk")[:SAMPLE]}
    return render(request, "corpora/delete_documents.html", context | more)
