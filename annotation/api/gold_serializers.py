from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from annotation.gold.content import SLOTS, slots_of
from annotation.gold.services import supporters
from annotation.models import GoldEvent, Labelling, Revision
from corpora.models import Corpus
from eventsite import limits
from eventsite.errors import Refusal
from eventsite.web.api.serializers import IdField, ModelSerializer, Serializer

ALL_SLOTS = SLOTS[False] | SLOTS[True]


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
    documents = serializers.ListField(
        child=IdField(), required=False, max_length=50_000, help_text="The supporting posts, or the one article."
    )


class GoldChangeSerializer(GoldContentSerializer):
    version = serializers.IntegerField(help_text="The version that you are changing.")


def split(given: dict[str, Any], corpus: Corpus) -> tuple[dict[str, Any], list[int] | None]:
    """The content under the model's names, and the documents."""
    news = corpus.kind == Corpus.Kind.ARTICLES
    if foreign := given.keys() & {*SLOTS[not news], *(() if news else ["sentence"])}:
        raise Refusal(f"Gold events of this corpus have {', '.join(SLOTS[news])}; not {min(foreign)}.")
    ids = given.pop("documents", None)
    return {ALL_SLOTS.get(name, name): value for name, value in given.items()}, ids


class GoldSerializer(GoldContentSerializer):
    id = IdField()
    label = serializers.CharField(allow_blank=True, help_text="Its id in its file.")  # type: ignore[assignment]
    model_labelled = serializers.BooleanField()
    version = serializers.IntegerField()
    removed = serializers.BooleanField()

    def to_representation(self, gold: GoldEvent) -> dict[str, Any]:
        fields = ("id", "label", "summary", "core", "model_labelled", "version", "removed")
        said = {name: getattr(gold, name) for name in fields} | slots_of(gold)
        if gold.article_id:
            return super().to_representation(said | {"sentence": gold.sentence, "documents": [gold.article_id]})
        ids = gold.supporters if hasattr(gold, "supporters") else supporters(gold)
        return super().to_representation(said | {"documents": ids})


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
        help_text="The gold then lists every event of the posts. By default, a corpus's first gold is taken to.",
    )


class GoldReportSerializer(Serializer):
    added = serializers.IntegerField()
    updated = serializers.IntegerField()
    unchanged = serializers.IntegerField()
    labelled = serializers.IntegerField(help_text="Posts or articles.")
    notes = serializers.ListField(child=serializers.CharField())


class LabellingSerializer(ModelSerializer):
    author = serializers.CharField(source="author_name", allow_blank=True)

    class Meta:
        model = Labelling
        fields = ["article", "whole", "sentences", "category", "author"]


class MarkSerializer(Serializer):
    article = IdField()
    whole = serializers.BooleanField(default=True)
