from typing import Any

from django.db.models import QuerySet
from django.http import Http404, StreamingHttpResponse
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from corpora.api.base import CorpusView
from corpora.deleting.services import delete_documents
from corpora.filters import ORDERINGS, DocumentFilters, export_documents
from corpora.models import Document
from eventsite.web.api.schema import DOWNLOAD, EXTENSION
from eventsite.web.api.serializers import ModelSerializer
from eventsite.web.api.views import ListView
from eventsite.web.filters import filtered


class DocumentSerializer(ModelSerializer):
    title = serializers.CharField()
    link = serializers.CharField(help_text="Its own address on the web, where that is known.")

    class Meta:
        model = Document
        fields = ["id", "external_id", "title", "text", "published_at", "author", "category", "link", "metadata"]


class Documents(CorpusView, ListView):
    """The documents of a corpus. Those without a time come last."""

    serializer_class = DocumentSerializer
    filterset_class = DocumentFilters
    orderings = ORDERINGS

    def filter_queryset(self, queryset: Any) -> Any:
        return filtered(DocumentFilters(self.request.query_params, self.corpus), self.known_parameters())

    def get_queryset(self) -> QuerySet[Document]:
        return self.corpus.documents.all()


class OneDocument(CorpusView):
    serializer_class = DocumentSerializer

    def get(self, request: Request, corpus_id: int, document_id: int) -> Response:
        """One document."""
        return self.answer(get_object_or_404(self.corpus.documents, pk=document_id))

    def delete(self, request: Request, corpus_id: int, document_id: int) -> Response:
        """Delete it for good, from old runs too. Verdicts and gold events stay."""
        if not delete_documents(self.corpus, self.corpus.documents.filter(pk=document_id)):
            raise Http404
        return Response(status=204)


class Export(CorpusView):
    filterset_class = DocumentFilters
    parameters = ["ordering"]

    @extend_schema(
        operation_id="corpora_documents_export",
        filters=True,
        parameters=[EXTENSION, OpenApiParameter("ordering", str, enum=list(ORDERINGS))],
        responses=DOWNLOAD,
    )
    def get(self, request: Request, corpus_id: int, extension: str) -> StreamingHttpResponse:
        """The documents that the filters leave, as one file."""
        return export_documents(self.corpus, request.query_params, extension)
