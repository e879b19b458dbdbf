import datetime
from collections.abc import Mapping
from functools import cached_property
from typing import Any, NamedTuple

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from eventsite.web.api.jobs import JobSerializer
from eventsite.web.api.serializers import IdField, ModelSerializer, Serializer
from extraction.exploring.columns import NO_PARENT, columns_of
from extraction.exploring.decisions import Decision, Verdict, decisions_on
from extraction.exploring.evidence import Evidence
from extraction.exploring.reading import events_at
from extraction.exploring.selection import Selection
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
            *("trial", "adopted_at", "is_update", "continues", "ranking"),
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


class Surroundings(NamedTuple):
    """What is looked up once for all the events of a run."""

    decisions: Mapping[int, Decision]
    parent_keys: dict[int, str]  # By rank.


class EventSerializer(ModelSerializer):
    """A tweet event has `entity` and `keywords`. A news event has `subject`, `trigger`, `object` and the rest."""

    # An event has those of these that its shape exports.
    OF_SOME_SHAPES = (
        *("entity", "keywords"),
        *("subject", "trigger", "object", "subject_name", "object_name", "negated", "planned", "story"),
    )

    entity = OptionalText(required=False)
    keywords = serializers.ListField(child=serializers.CharField(), required=False)
    subject = OptionalText(source="entity", required=False)
    trigger = serializers.CharField(required=False)
    object = OptionalText(required=False)
    subject_name = OptionalText(source="entity_name", required=False, help_text="The name inside the subject.")
    object_name = OptionalText(required=False, help_text="The name inside the object.")
    story = serializers.IntegerField(required=False, help_text="The rank of the best report of the same happening.")
    location = OptionalText()
    place = OptionalText(help_text="The location's id in the gazetteer.")
    category = OptionalText()
    type = OptionalText()
    first_reported = serializers.DateTimeField(allow_null=True, default_timezone=datetime.UTC)
    change = OptionalText(help_text="new or grown, since the previous run.")
    parts = serializers.DictField(child=serializers.FloatField(), help_text="What the score is made of.")
    document = serializers.SerializerMethodField(help_text="Your own id of its most telling document.")
    sentence = serializers.SerializerMethodField(help_text="The sentence there that reports it, or the whole post.")
    headline = serializers.SerializerMethodField("get_sentence", help_text="The same as `sentence`.")
    link = serializers.SerializerMethodField(help_text="Where that document is on the web.")
    parent = serializers.SerializerMethodField(  # type: ignore[assignment]
        help_text="The key of the event that this is a development of."
    )
    verdict = serializers.SerializerMethodField(help_text=f"What people have decided: {', '.join(Verdict.values)}.")
    corrections = serializers.SerializerMethodField(help_text="What people would have in its slots.")

    class Meta:
        model = Event
        fields = [
            *("id", "key", "run", "rank", "entity", "keywords", "subject", "trigger", "object", "date", "location"),
            *("negated", "planned", "score", "parts", "size", "story", "category", "change", "document", "sentence"),
            *("parent", "headline", "first_reported", "main", "type", "latitude", "longitude", "verdict"),
            *("place", "link", "surged", "corrections", "subject_name", "object_name"),
        ]

    def to_representation(self, event: Event) -> dict[str, Any]:
        absent = set(self.OF_SOME_SHAPES) - set(event.run.shape.columns)
        return {name: value for name, value in super().to_representation(event).items() if name not in absent}

    def get_document(self, event: Event) -> str | None:
        return next((mention.document.external_id for mention in getattr(event, "telling", ())), None)

    def get_sentence(self, event: Event) -> str | None:
        return next((mention.sentence for mention in getattr(event, "telling", ())), None)

    def get_link(self, event: Event) -> str | None:
        return next((mention.document.link for mention in getattr(event, "telling", ())), None) or None

    def get_parent(self, event: Event) -> str | None:
        return self._surroundings(event.run).parent_keys.get(event.parent or NO_PARENT)

    def get_verdict(self, event: Event) -> str | None:
        decision = self._surroundings(event.run).decisions.get(event.rank)
        return str(decision.verdict) if decision else None

    def get_corrections(self, event: Event) -> dict[str, Any] | None:
        decision = self._surroundings(event.run).decisions.get(event.rank)
        return decision.corrections_by_slot(event.run.shape) if decision else None

    @cached_property
    def _surroundings_by_run(self) -> dict[int, Surroundings]:
        return {}

    def _surroundings(self, run: Run) -> Surroundings:
        known = self._surroundings_by_run
        if run.pk not in known:
            parents = columns_of(run).parent
            of_parents = run.events.filter(rank__in=set(parents[parents != NO_PARENT].tolist()))
            known[run.pk] = Surroundings(decisions_on(run), dict(of_parents.values_list("rank", "key")))
        return known[run.pk]


class HourSerializer(Serializer):
    hour = serializers.DateTimeField()
    documents = serializers.IntegerField()


class EventDetailSerializer(EventSerializer):
    details = serializers.DictField(help_text="The runners-up for each slot, and how date and place were reached.")
    developments = serializers.SerializerMethodField(help_text="In order of their first reports.")
    trend = serializers.SerializerMethodField(help_text="Estimated from a sample if the event is large.")

    class Meta(EventSerializer.Meta):
        fields = [*EventSerializer.Meta.fields, "details", "developments", "trend"]

    @extend_schema_field(EventSerializer(many=True))
    def get_developments(self, event: Event) -> Any:
        ranks = Selection(event.run, {"parent": event.key, "ordering": "first_reported"}).ranks()
        return EventSerializer(events_at(event.run, ranks.tolist()), many=True).data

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
