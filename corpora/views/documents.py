from django.http import HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from corpora.access import Right, corpus_for
from corpora.filters import ORDERINGS, DocumentFilters, export_documents
from eventsite.web.filters import filtered
from eventsite.web.paging import page_of
from eventsite.web.requests import PageRequest


@require_safe
def documents(request: PageRequest, corpus_id: int) -> HttpResponse:
    corpus = corpus_for(request.user, corpus_id, Right.VIEW)
    filters = DocumentFilters(request.GET, corpus)
    page = page_of(request.GET, filtered(filters).defer("metadata"), ORDERINGS)
    context = {"corpus": corpus, "form": filters.form, "page": page, "matches": filters.count()}
    return render(request, "corpora/documents.html", context)


@require_safe
def document(request: PageRequest, corpus_id: int, document_id: int) -> HttpResponse:
    corpus = corpus_for(request.user, corpus_id, Right.VIEW)
    found = get_object_or_404(corpus.documents, pk=document_id)
    upload = corpus.imports.filter(first_document__lte=found.pk, last_document__gte=found.pk).first()
    context = {"corpus": corpus, "document": found, "upload": upload, "metadata": found.metadata.items()}
    return render(request, "corpora/document.html", context)


@require_safe
def export(request: PageRequest, corpus_id: int, extension: str) -> StreamingHttpResponse:
    return export_documents(corpus_for(request.user, corpus_id, Right.VIEW), request.GET, extension)
