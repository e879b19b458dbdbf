from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from annotation.gold.content import slots_of
from annotation.gold.services import supporters
from annotation.models import GoldEvent, GoldImport, Labelling, Revision
from annotation.shapes import TRIPLE_LISTS, TUPLE_LISTS, lists_of, shape_of
from corpora.models import Corpus
from eventsite import limits
from eventsite.errors import Refusal
from eventsite.web.api.serializers import IdField, ModelSerializer, Serializer


def _phrases(child: Any = None) -> serializers.ListField:
    return serializers.ListField(child=child or serializers.CharField(), required=False, max_length=limits.GOLD_PHRASES)


class GoldContentSerializer(Serializer):
    """Posts take entities, locations, dates and keywords. News takes subjects, triggers, objects and a sentence."""

    summary = serializers.CharField(allow_blank=True, required=False)
    entities = _phrases()
    locations = _phrases()
    dates = _phrases(serializers.DateField())
    keywords = _phrases()
    subjects = _phrases()
    triggers = _phrases()
    objects = _phrases()
    sentence = serializers.CharField(allow_blank=True, required=False, help_text="Empty for anywhere in the article.")
    core = serializers.BooleanField(required=False, help_text="False for a minor event, which counts neither way.")
    development = serializers.BooleanField(required=False, help_text="Of posts: it happened within a larger event.")
    documents = serializers.ListField(
        child=IdField(), required=False, max_length=50_000, help_text="The supporting posts, or the one article."
    )


class GoldChangeSerializer(GoldContentSerializer):
    version = serializers.IntegerField(help_text="The version that you are changing.")


def split(given: dict[str, Any], corpus: Corpus) -> tuple[dict[str, Any], list[int] | None]:
    """The content under the model's names, and the documents."""
    shape = shape_of(corpus)
    lists = lists_of(shape)
    foreign = {*TUPLE_LISTS, "development"} if shape.in_one_sentence else {*TRIPLE_LISTS, "sentence"}
    if misplaced := given.keys() & foreign:
        raise Refusal(f"Gold events of this corpus have {', '.join(lists)}; not {min(misplaced)}.")
    ids = given.pop("documents", None)
    return {lists.get(name, name): value for name, value in given.items()}, ids


class GoldSerializer(GoldContentSerializer):
    id = IdField()
    label = serializers.CharField(allow_blank=True, help_text="Its id in its file.")  # type: ignore[assignment]
    model_labelled = serializers.BooleanField()
    version = serializers.IntegerField()
    removed = serializers.BooleanField()
    documents_deleted = serializers.BooleanField(help_text="All that it rested on, so it does not count toward recall.")

    def to_representation(self, gold: GoldEvent) -> dict[str, Any]:
        fields = ("id", "label", "summary", "core", "model_labelled", "version", "removed", "documents_deleted")
        said = {name: getattr(gold, name) for name in fields} | slots_of(gold)
        if gold.article_id:
            return super().to_representation(said | {"sentence": gold.sentence, "documents": [gold.article_id]})
        ids = gold.supporters if hasattr(gold, "supporters") else supporters(gold)
        return super().to_representation(said | {"development": gold.development, "documents": ids})


class MergeSerializer(Serializer):
    other = IdField()


class RevisionSerializer(ModelSerializer):
    author = serializers.CharField(source="author_name", allow_blank=True)
    content = serializers.DictField()

    class Meta:
        model = Revision
        fields = ["version", "action", "author", "created_at", "note", "content"]


@extend_schema_field({"type": "string", "format": "binary"})
class Upload(serializers.FileField):
    pass


class GoldFilesSerializer(Serializer):
    files = serializers.ListField(child=Upload(), allow_empty=False)
    model_labelled = serializers.BooleanField(default=False, help_text="A model wrote the gold, not people.")
    complete = serializers.BooleanField(
        allow_null=True,
        default=None,
        help_text="The gold then lists every event of the posts. By default, a corpus's first gold is taken to, "
        "unless it was exported as incomplete.",
    )


class GoldImportSerializer(ModelSerializer):
    id = IdField(allow_null=True, help_text="Null if the import changed nothing, so that there is nothing to undo.")
    author = serializers.CharField(source="author_name", allow_blank=True)
    created_at = serializers.DateTimeField(allow_null=True)

    class Meta:
        model = GoldImport
        fields = ["id", "files", "author", "created_at", "added", "updated", "unchanged", "labelled", "notes", "undone"]


class UndoingSerializer(Serializer):
    removed = serializers.IntegerField()
    reverted = serializers.IntegerField(help_text="Events that are as they were before the import.")
    kept = serializers.IntegerField(help_text="Events that people have changed since, or another import has too.")


class LabellingSerializer(ModelSerializer):
    author = serializers.CharField(source="author_name", allow_blank=True)

    class Meta:
        model = Labelling
        fields = ["article", "whole", "sentences", "category", "author"]


class MarkSerializer(Serializer):
    article = IdField()
    whole = serializers.BooleanField(default=True)
