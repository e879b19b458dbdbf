from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from eventsite.web.api.jobs import JobSerializer
from eventsite.web.api.serializers import IdField, ModelSerializer, Serializer
from extraction.exploring.evidence import Evidence
from extraction.models import Event, Mention, Run
from extraction.pipeline.findings import Slot


class RunSerializer(ModelSerializer):
    state = serializers.CharField(source="job.state", help_text="queued, running, done, failed or cancelled.")
    job = JobSerializer()
    settings = serializers.DictField()
    model_hashes = serializers.DictField(child=serializers.CharField())
    versions = serializers.DictField(child=serializers.CharField())

    class Meta:
        model = Run
        fields = [
            *("id", "corpus", "state", "method", "preset", "settings", "since", "until", "titles", "previous"),
            *("trial", "adopted_at", "is_update", "continues"),
            *(
                "document_count",
                "event_count",
                "story_count",
                "time_zone",
                "language",
                "versions",
                "model_hashes",
                "job",
            ),
        ]


class RunDetailSerializer(RunSerializer):
    facts = serializers.DictField(help_text="What the method reported: notes, skipped counts, trace, topics, triggers.")

    class Meta(RunSerializer.Meta):
        fields = [*RunSerializer.Meta.fields, "facts"]


class OptionalText(serializers.CharField):
    """Null when empty, as in exports."""

    def __init__(self, **options: Any) -> None:
        super().__init__(allow_null=True, **options)

    def to_representation(self, value: str) -> Any:
        return value or None


class EventSerializer(ModelSerializer):
    """A tweet event has `entity` and `keywords`. A news event has `subject`, `trigger`, `object` and the rest."""

    TWEETS_ONLY = ("entity", "keywords")
    NEWS_ONLY = ("subject", "trigger", "object", "negated", "planned", "story")

    entity = OptionalText(required=False)
    keywords = serializers.ListField(child=serializers.CharField(), required=False)
    subject = OptionalText(source="entity", required=False)
    trigger = serializers.CharField(required=False)
    object = OptionalText(required=False)
    story = serializers.IntegerField(required=False, help_text="The rank of the best report of the same happening.")
    location = OptionalText()
    category = OptionalText()
    change = OptionalText(help_text="new or grown, since the previous run.")
    parts = serializers.DictField(child=serializers.FloatField(), help_text="What the score is made of.")
    document = serializers.SerializerMethodField(help_text="Your own id of its most telling document.")
    sentence = serializers.SerializerMethodField(help_text="The sentence there that reports it, or the whole post.")

    class Meta:
        model = Event
        fields = [
            *("id", "key", "run", "rank", "entity", "keywords", "subject", "trigger", "object", "date", "location"),
            *("negated", "planned", "score", "parts", "size", "story", "category", "change", "document", "sentence"),
        ]

    def to_representation(self, event: Event) -> dict[str, Any]:
        absent = self.TWEETS_ONLY if event.run.method == Run.Method.NEWS else self.NEWS_ONLY
        return {name: value for name, value in super().to_representation(event).items() if name not in absent}

    def get_document(self, event: Event) -> str | None:
        return next((mention.document.external_id for mention in getattr(event, "telling", ())), None)

    def get_sentence(self, event: Event) -> str | None:
        return next((mention.sentence for mention in getattr(event, "telling", ())), None)


class HourSerializer(Serializer):
    hour = serializers.DateTimeField()
    documents = serializers.IntegerField()


class EventDetailSerializer(EventSerializer):
    details = serializers.DictField(help_text="The runners-up for each slot, and how the date was reached.")
    trend = serializers.SerializerMethodField(help_text="Estimated from a sample if the event is large.")

    class Meta(EventSerializer.Meta):
        fields = [*EventSerializer.Meta.fields, "details", "trend"]

    @extend_schema_field(HourSerializer(many=True))
    def get_trend(self, event: Event) -> list[dict[str, Any]]:
        return [{"hour": hour, "documents": count} for hour, count in Evidence(event).trend().hours.items()]


class SpanSerializer(Serializer):
    slot = serializers.ChoiceField([slot.name.lower() for slot in Slot])
    start = serializers.IntegerField()
    end = serializers.IntegerField()
    text = serializers.CharField()


class MentionSerializer(Serializer):
    event = IdField(source="event_id")
    document_id = IdField()
    document = serializers.CharField(source="document.external_id", help_text="Your own id.")
    published_at = serializers.DateTimeField(source="document.published_at", allow_null=True)
    sentence = serializers.CharField(help_text="The sentence that reports the event, or the whole post.")
    spans = serializers.SerializerMethodField(help_text="Offsets count code points in the document's whole text.")

    @extend_schema_field(SpanSerializer(many=True))
    def get_spans(self, mention: Mention) -> list[dict[str, Any]]:
        return [
            {"slot": slot.name.lower(), "start": start, "end": end, "text": mention.document.text[start:end]}
            for slot, start, end in mention.slots
        ]
