from typing import Any

from rest_framework import serializers

from corpora.models import Import
from corpora.readers.options import described_options
from eventsite import limits
from eventsite.jobs.models import Job
from eventsite.web.api.jobs import JobSerializer
from eventsite.web.api.serializers import ModelSerializer, Serializer


class OptionsSerializer(Serializer):
    """How to read the files. Whatever is left out is worked out from each file."""

    def get_fields(self) -> dict[str, Any]:
        fields = super().get_fields()
        for name, help_text, choices in described_options():
            common: dict[str, Any] = {"required": False, "allow_blank": True, "help_text": help_text}
            fields[name] = serializers.ChoiceField(choices, **common) if choices else serializers.CharField(**common)
        return fields


class UploadSerializer(OptionsSerializer):
    file = serializers.ListField(
        child=serializers.FileField(allow_empty_file=True), required=False, help_text="Repeat it for several files."
    )
    text = serializers.CharField(required=False, allow_blank=True, trim_whitespace=False, help_text="Pasted text.")
    preview = serializers.BooleanField(default=False, help_text="Only store the files, to preview and then start.")


class BatchSerializer(OptionsSerializer):
    documents = serializers.ListField(
        child=serializers.DictField(),
        min_length=1,
        help_text=f"Up to {limits.BATCH_DOCUMENTS:,} objects, as they would stand in a JSON file: with `text` and any"
        " of `id`, `title`, `created_at`, `author` and `category`, or as a site gave them.",
    )


class UploadedFileSerializer(Serializer):
    name = serializers.CharField()
    size = serializers.IntegerField()


class SourceSerializer(Serializer):
    name = serializers.CharField()
    format = serializers.CharField()
    encoding = serializers.CharField()
    columns = serializers.DictField(child=serializers.CharField(), help_text="Each with the start of its first value.")
    mapping = serializers.DictField(child=serializers.CharField(), help_text="Each field's column.")
    shape = serializers.CharField(default="", help_text="The site or tool that its records were recognised as from.")
    header_row = serializers.IntegerField(allow_null=True, default=None, help_text="Of a table; 0 if it has none.")
    lists = serializers.DictField(
        child=serializers.BooleanField(), default=dict, help_text="In nested JSON: each list, and whether it was read."
    )
    date_order = serializers.CharField(help_text="Where it was settled from the dates themselves.")


class RejectedSerializer(Serializer):
    file = serializers.CharField()
    place = serializers.CharField()
    reason = serializers.CharField()
    content = serializers.CharField()


class QuestionSerializer(Serializer):
    text = serializers.CharField()
    option = serializers.CharField(help_text="The option that answers it.")


class ImportSerializer(ModelSerializer):
    state = serializers.ChoiceField([Import.PREVIEW, *Job.State.values])
    job = JobSerializer(allow_null=True, help_text="Its progress, and the reason if it failed.")
    question = QuestionSerializer(allow_null=True, help_text="What a `failed` import asks. Start it with the answer.")
    files = UploadedFileSerializer(many=True)
    options = OptionsSerializer()
    notes = serializers.ListField(child=serializers.CharField())
    sources = SourceSerializer(many=True)

    class Meta:
        model = Import
        fields = [
            *("id", "corpus", "created_at", "state", "job", "question", "files", "options"),
            *("imported", "duplicates", "rejected", "undated", "earliest", "latest", "notes", "sources"),
        ]


class BatchResultSerializer(ImportSerializer):
    rejected_rows = RejectedSerializer(many=True, source="rejections")

    class Meta(ImportSerializer.Meta):
        fields = [*ImportSerializer.Meta.fields, "rejected_rows"]


class PreviewedDocumentSerializer(Serializer):
    id = serializers.CharField(help_text="Empty if one will be made up.")
    title = serializers.CharField()
    text = serializers.CharField()
    published_at = serializers.DateTimeField(source="time", allow_null=True)
    author = serializers.CharField()
    category = serializers.CharField()


class ImportPreviewSerializer(Serializer):
    problem = serializers.CharField(help_text="Why the import would be refused with these options; empty if none.")
    sources = SourceSerializer(many=True)
    documents = PreviewedDocumentSerializer(many=True)
    rejected = RejectedSerializer(many=True)
