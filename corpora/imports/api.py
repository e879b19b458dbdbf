from django.db.models import QuerySet
from django.http import StreamingHttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from corpora.access import Right
from corpora.api.base import CorpusView
from corpora.deleting.services import undo_import
from corpora.imports import serializers, service
from corpora.imports.serializers import ImportSerializer, OptionsSerializer
from corpora.imports.views import ORDERINGS, rejected_rows
from corpora.models import Import
from corpora.readers.options import Options
from eventsite.web.api.parsing import JsonParser
from eventsite.web.api.schema import DOWNLOAD, EXTENSION
from eventsite.web.api.views import ApiView, ListView


class Imports(CorpusView, ListView):
    """A corpus's imports, newest first."""

    serializer_class = ImportSerializer
    parser_classes = [MultiPartParser, JsonParser]
    orderings = ORDERINGS

    def get_queryset(self) -> QuerySet[Import]:
        return self.corpus.imports.select_related("job")

    @extend_schema(request=serializers.UploadSerializer, responses={202: ImportSerializer})
    def post(self, request: Request, corpus_id: int) -> Response:
        """Upload files or text and start importing them. Poll the import until its `state` is `done` or `failed`."""
        given = self.validated(serializers.UploadSerializer)
        files = service.sent_files(given.get("file", []), given.get("text", ""))
        begin = service.receive if given["preview"] else service.start_import
        return self.answer(begin(self.corpus, self.user, files, Options.among(given)), 202)


class OneImport(ApiView):
    serializer_class = ImportSerializer

    def get(self, request: Request, import_id: int) -> Response:
        """An import's progress and, once it is done, its report."""
        return self.answer(service.import_for(self.user, import_id, Right.VIEW))

    def delete(self, request: Request, import_id: int) -> Response:
        """Undo it: the documents that it brought go for good, from old runs too. Verdicts and gold events stay."""
        undo_import(service.import_for(self.user, import_id, Right.ANALYSE))
        return Response(status=204)


class Preview(ApiView):
    serializer_class = serializers.ImportPreviewSerializer
    parameters = Options.__struct_fields__

    @extend_schema(parameters=[OptionsSerializer])
    def get(self, request: Request, import_id: int) -> Response:
        """The first documents of an import that has not started, or has failed. Options override those sent before."""
        upload = service.import_for(self.user, import_id, Right.ANALYSE)
        return self.answer(service.preview_of(upload, Options.among(upload.options | request.query_params.dict())))


class Start(ApiView):
    serializer_class = ImportSerializer

    @extend_schema(request=OptionsSerializer, responses={202: ImportSerializer})
    def post(self, request: Request, import_id: int) -> Response:
        """Start an import that was previewed, or has failed. Options override those sent before."""
        upload = service.import_for(self.user, import_id, Right.ANALYSE)
        options = Options.among(upload.options | self.validated(OptionsSerializer))
        return self.answer(service.start(upload, self.user, options), 202)


class Cancel(ApiView):
    serializer_class = ImportSerializer

    @extend_schema(request=None)
    def post(self, request: Request, import_id: int) -> Response:
        """Stop an import and drop its files. One that is done stays as it is."""
        upload = service.import_for(self.user, import_id, Right.ANALYSE)
        service.cancel(upload)
        return self.answer(upload)


class Rejected(ApiView):
    @extend_schema(parameters=[EXTENSION], responses=DOWNLOAD)
    def get(self, request: Request, import_id: int, extension: str) -> StreamingHttpResponse:
        """The rows that were left out, each with its reason."""
        return rejected_rows(service.import_for(self.user, import_id, Right.VIEW), extension)


class Batch(CorpusView):
    serializer_class = serializers.BatchResultSerializer

    @extend_schema(request=serializers.BatchSerializer, responses={201: serializers.BatchResultSerializer})
    def post(self, request: Request, corpus_id: int) -> Response:
        """Add documents at once, with no job to wait for. Sending a batch again makes no copies."""
        given = self.validated(serializers.BatchSerializer)
        return self.answer(service.add_batch(self.corpus, self.user, given["documents"], Options.among(given)), 201)
