from django.db.models import Q
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from corpora.access import Right
from corpora.api.base import CorpusView
from corpora.deleting import services
from corpora.imports.service import import_for
from eventsite import limits
from eventsite.errors import Refusal
from eventsite.web.api.serializers import IdField, Serializer
from eventsite.web.api.views import ApiView


class ChoiceSerializer(Serializer):
    ids = serializers.ListField(child=IdField(), required=False, max_length=limits.BATCH_DOCUMENTS)
    external_ids = serializers.ListField(
        child=serializers.CharField(), required=False, max_length=limits.BATCH_DOCUMENTS, help_text="Your own ids."
    )
    dry_run = serializers.BooleanField(default=False, help_text="Only say what it would touch.")


class ImpactSerializer(Serializer):
    documents = serializers.IntegerField(help_text="How many go.")
    runs = serializers.IntegerField(help_text="Done runs that have read any of them.")
    runs_under_way = serializers.IntegerField(help_text="These are cancelled.")
    events = serializers.IntegerField(help_text="Events of those runs that lose evidence.")
    events_emptied = serializers.IntegerField(help_text="Those of them that have no other, and go too.")
    verdicts = serializers.IntegerField(help_text="Verdicts that were given on them. They stay.")
    gold_events = serializers.IntegerField(help_text="Gold events that rest on them. They stay.")
    labelled_documents = serializers.IntegerField()


class DeleteDocuments(CorpusView):
    serializer_class = ImpactSerializer

    @extend_schema(request=ChoiceSerializer, responses={200: ImpactSerializer})
    def post(self, request: Request, corpus_id: int) -> Response:
        """Delete documents for good, from old runs too, and say what that touched. Unknown ids are passed over."""
        given = self.validated(ChoiceSerializer)
        if not (given.get("ids") or given.get("external_ids")):
            raise Refusal("Name the documents to delete, in ids or external_ids.")
        chosen = Q(pk__in=given.get("ids", [])) | Q(external_id__in=given.get("external_ids", []))
        documents = self.corpus.documents.filter(chosen)
        impact = services.impact_of(self.corpus, documents)
        if not given["dry_run"]:
            services.delete_documents(self.corpus, documents)
        return self.answer(impact)


class ImportImpact(ApiView):
    serializer_class = ImpactSerializer

    def get(self, request: Request, import_id: int) -> Response:
        """What undoing the import would touch."""
        upload = import_for(self.user, import_id, Right.ANALYSE)
        return self.answer(services.impact_of(upload.corpus, services.brought_by(upload)))
