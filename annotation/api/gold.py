from typing import Any

from django.contrib.postgres.expressions import ArraySubquery
from django.db.models import OuterRef, QuerySet
from django.http import StreamingHttpResponse
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from annotation.api import gold_serializers as shapes
from annotation.gold import merging, services, undoing
from annotation.gold.exporting import export_gold
from annotation.gold.importing import import_gold, uploaded
from annotation.gold.listing import ORDERINGS, GoldFilters, gold_for
from annotation.models import GoldEvent, GoldImport, Labelling, Revision, Support
from corpora.access import Right
from corpora.api import documents
from corpora.api.base import CorpusView
from eventsite.web.api.schema import DOWNLOAD, EXTENSION
from eventsite.web.api.views import ApiView, ListView


def with_supporters(golds: QuerySet[GoldEvent]) -> QuerySet[Any]:
    supporters = Support.objects.filter(gold=OuterRef("pk")).order_by("document").values("document")
    return golds.annotate(supporters=ArraySubquery(supporters))


class GoldEvents(CorpusView, ListView):
    """The corpus's gold events."""

    serializer_class = shapes.GoldSerializer
    filterset_class = GoldFilters
    orderings = ORDERINGS
    to_read, to_write = Right.ENTER, Right.ANNOTATE

    def get_queryset(self) -> QuerySet[GoldEvent]:
        return with_supporters(self.corpus.gold_events.all())

    @extend_schema(request=shapes.GoldContentSerializer, responses={201: shapes.GoldSerializer})
    def post(self, request: Request, corpus_id: int) -> Response:
        """Write a gold event."""
        content, ids = shapes.split(self.validated(shapes.GoldContentSerializer), self.corpus)
        return self.answer(services.create_gold(self.corpus, self.user, content, ids or ()), 201)


class OneGold(ApiView):
    serializer_class = shapes.GoldSerializer

    def get(self, request: Request, gold_id: int) -> Response:
        """One gold event."""
        return self.answer(gold_for(self.user, gold_id, Right.ENTER))

    @extend_schema(request=shapes.GoldChangeSerializer)
    def patch(self, request: Request, gold_id: int) -> Response:
        """Change a gold event. If it is no longer at `version`, the answer is 409 and nothing changes."""
        gold = gold_for(self.user, gold_id, Right.ANNOTATE)
        content, ids = shapes.split(self.validated(shapes.GoldChangeSerializer), gold.corpus)
        return self.answer(services.edit_gold(gold, self.user, content.pop("version"), content, ids))

    @extend_schema(responses={204: None})
    def delete(self, request: Request, gold_id: int) -> Response:
        """Remove a gold event. It keeps its history and can be restored."""
        services.remove_gold(gold_for(self.user, gold_id, Right.ANNOTATE), self.user)
        return Response(status=204)


class Restore(ApiView):
    serializer_class = shapes.GoldSerializer

    @extend_schema(request=None)
    def post(self, request: Request, gold_id: int) -> Response:
        """Bring a removed gold event back. A merged one takes back its verdicts, posts and wordings."""
        return self.answer(merging.restore_gold(gold_for(self.user, gold_id, Right.ANNOTATE), self.user))


class Merge(ApiView):
    serializer_class = shapes.GoldSerializer

    @extend_schema(request=shapes.MergeSerializer)
    def post(self, request: Request, gold_id: int) -> Response:
        """Take in another gold event's wordings, tweets and verdicts, and remove it."""
        gold = gold_for(self.user, gold_id, Right.ANNOTATE)
        other = get_object_or_404(gold.corpus.gold_events, pk=self.validated(shapes.MergeSerializer)["other"])
        return self.answer(merging.merge_gold(gold, other, self.user))


class History(ListView):
    """A gold event as it stood after each change."""

    serializer_class = shapes.RevisionSerializer
    orderings = {"-version": ["-version"]}

    def get_queryset(self) -> QuerySet[Revision]:
        return gold_for(self.user, self.kwargs["gold_id"], Right.ENTER).revisions.all()


class Import(CorpusView):
    serializer_class = shapes.GoldImportSerializer
    parser_classes = [MultiPartParser]

    @extend_schema(request=shapes.GoldFilesSerializer)
    def post(self, request: Request, corpus_id: int) -> Response:
        """Import gold events, and labels that name their tweets. The documents must be in the corpus already."""
        given = self.validated(shapes.GoldFilesSerializer)
        return self.answer(import_gold(self.corpus, self.user, uploaded(given.pop("files")), **given))


class Imports(CorpusView, ListView):
    """The imports that changed the gold."""

    serializer_class = shapes.GoldImportSerializer
    to_read = Right.ANALYSE

    def get_queryset(self) -> QuerySet[GoldImport]:
        return undoing.imports_of(self.corpus)


class OneImport(ApiView):
    serializer_class = shapes.UndoingSerializer

    @extend_schema(responses={200: shapes.UndoingSerializer})
    def delete(self, request: Request, gold_import_id: int) -> Response:
        """Undo an import. What people have changed since stays."""
        return self.answer(undoing.undo_import(undoing.import_for(self.user, gold_import_id), self.user))


class Export(CorpusView):
    to_read = Right.ENTER

    @extend_schema(operation_id="corpora_gold_export", parameters=[EXTENSION], responses=DOWNLOAD)
    def get(self, request: Request, corpus_id: int, extension: str) -> StreamingHttpResponse:
        """All the gold as one file, which the import reads."""
        return export_gold(self.corpus, extension)


class Documents(documents.Documents):
    """Search the documents in order to write gold, as annotators may."""

    to_read = Right.ANNOTATE


class Labellings(CorpusView, ListView):
    """The articles that count toward recall."""

    serializer_class = shapes.LabellingSerializer
    to_read, to_write = Right.ENTER, Right.ANNOTATE

    def get_queryset(self) -> QuerySet[Labelling]:
        return self.corpus.labellings.counted()

    @extend_schema(request=shapes.MarkSerializer, responses={204: None})
    def post(self, request: Request, corpus_id: int) -> Response:
        """Mark an article as fully labelled, or take that back."""
        given = self.validated(shapes.MarkSerializer)
        services.mark_labelled(get_object_or_404(self.corpus.documents, pk=given["article"]), self.user, given["whole"])
        return Response(status=204)
