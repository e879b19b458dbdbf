from typing import Any

from django.db.models import QuerySet
from django.http import StreamingHttpResponse
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from corpora.api.base import CorpusView
from corpora.dictionaries import files, services
from corpora.dictionaries.filters import ORDERINGS, EntryFilters
from corpora.dictionaries.fixes import Fix, apply_fix
from corpora.dictionaries.kinds import KINDS, NAME_TYPES, Kind
from corpora.models import Entry
from eventsite.web.api.schema import DOWNLOAD, EXTENSION
from eventsite.web.api.serializers import ModelSerializer, Serializer
from eventsite.web.api.views import ListView


class DictionarySerializer(Serializer):
    kind = serializers.ChoiceField(list(KINDS))
    entries = serializers.IntegerField()


class DictionariesSerializer(Serializer):
    results = DictionarySerializer(many=True)


class EntrySerializer(ModelSerializer):
    version = serializers.CharField(required=False, help_text="Send it with a change, to overwrite nobody else's.")

    class Meta:
        model = Entry
        fields = ["id", "text", "type", "aliases", "count", "edited", "version"]
        read_only_fields = ["count", "edited"]


class DictionaryFileSerializer(Serializer):
    file = serializers.FileField()


class DictionaryReportSerializer(Serializer):
    added = serializers.IntegerField()
    changed = serializers.IntegerField()
    unchanged = serializers.IntegerField()


class FixSerializer(Serializer):
    action = serializers.ChoiceField(Fix.choices, write_only=True)
    text = serializers.CharField(write_only=True)
    into = serializers.CharField(write_only=True, required=False, help_text="For `merge`: the form to keep.")
    type = serializers.ChoiceField(
        list(NAME_TYPES), write_only=True, required=False, help_text="For `merge`: the type, if neither entry has one."
    )
    message = serializers.CharField(read_only=True)


class Dictionaries(CorpusView):
    serializer_class = DictionariesSerializer

    def get(self, request: Request, corpus_id: int) -> Response:
        """The kinds of dictionary that this corpus uses, and their sizes."""
        sizes = services.sizes(self.corpus)
        return self.answer({"results": [{"kind": kind.name, "entries": size} for kind, size in sizes.items()]})


class Fixes(CorpusView):
    serializer_class = FixSerializer

    def post(self, request: Request, corpus_id: int) -> Response:
        """Correct a name that a run got wrong. The next run obeys it."""
        return self.answer({"message": apply_fix(self.corpus, **self.validated())})


@extend_schema(parameters=[OpenApiParameter("kind", str, OpenApiParameter.PATH, enum=list(KINDS))])
class DictionaryView(CorpusView):
    serializer_class: Any = EntrySerializer

    @property
    def kind(self) -> Kind:
        return services.kind_in(self.corpus, self.kwargs["kind"])

    def get_queryset(self) -> QuerySet[Entry]:
        return services.entries_of(self.corpus, self.kind)


class Entries(DictionaryView, ListView):
    """The entries of a dictionary."""

    filterset_class = EntryFilters
    orderings = ORDERINGS

    @extend_schema(responses={201: EntrySerializer})
    def post(self, request: Request, **path: Any) -> Response:
        """Add an entry."""
        given = self.validated()
        given.pop("version", None)
        return self.answer(services.save_entry(self.corpus, self.kind, **given).entry, 201)


class OneDictionary(DictionaryView):
    def delete(self, request: Request, **path: Any) -> Response:
        """Empty a dictionary. Earlier runs keep the entries that they used."""
        services.clear(self.corpus, self.kind)
        return Response(status=204)


class OneEntry(DictionaryView):
    def get_object(self) -> Entry:
        return get_object_or_404(self.get_queryset(), pk=self.kwargs["entry_id"])

    def get(self, request: Request, **path: Any) -> Response:
        """One entry."""
        return self.answer(self.get_object())

    def patch(self, request: Request, **path: Any) -> Response:
        """Change an entry, which rebuilding will then leave alone. A stale `version` gives 409."""
        saved = services.change_entry(self.corpus, self.kind, self.get_object(), **self.validated(partial=True))
        return self.answer(saved.entry)

    def delete(self, request: Request, **path: Any) -> Response:
        """Delete an entry. Rebuilding the dictionary will not bring it back."""
        services.remove_entry(self.corpus, self.kind, self.get_object())
        return Response(status=204)


class Import(DictionaryView):
    serializer_class = DictionaryReportSerializer
    parser_classes = [MultiPartParser]

    @extend_schema(request=DictionaryFileSerializer)
    def post(self, request: Request, **path: Any) -> Response:
        """Add the entries of a table, a plain list, a Tongyici Cilin file or a jieba user dictionary."""
        return self.answer(files.import_upload(self.corpus, self.kind.name, **self.validated(DictionaryFileSerializer)))


class Export(DictionaryView):
    filterset_class = EntryFilters
    parameters = ["ordering"]

    @extend_schema(
        operation_id="corpora_dictionaries_export",
        filters=True,
        parameters=[EXTENSION, OpenApiParameter("ordering", str, enum=list(ORDERINGS))],
        responses=DOWNLOAD,
    )
    def get(self, request: Request, extension: str, **path: Any) -> StreamingHttpResponse:
        """The entries that the filters leave, as one file."""
        return files.export_entries(self.corpus, self.kind, request.query_params, extension)
