from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from annotation.models import Sweep
from annotation.scoring.sweeps import points
from eventsite.web.api.serializers import IdField, ModelSerializer, Serializer
from extraction.api.serializers import EventSerializer


def _figure(help_text: str | None = None) -> serializers.FloatField:
    return serializers.FloatField(allow_null=True, help_text=help_text)


class ShareSerializer(Serializer):
    count = serializers.IntegerField()
    total = serializers.IntegerField()
    value = _figure("Null where it is not available.")
    low = _figure("With `high`, the 95% interval.")
    high = _figure()


class ScoreSerializer(Serializer):
    precision = ShareSerializer()
    recall = ShareSerializer()
    f1 = _figure()
    f1_low = _figure()
    f1_high = _figure()
    unjudged = serializers.IntegerField()
    ignored = serializers.IntegerField(help_text="Tuples that count neither way.")
    estimated = serializers.BooleanField(help_text="Precision comes from the random sample.")


class CurvePointSerializer(Serializer):
    threshold = serializers.FloatField()
    precision = serializers.FloatField()
    recall = serializers.FloatField()
    f1 = serializers.FloatField()


class ScoresSerializer(Serializer):
    run = IdField()
    tuples = serializers.IntegerField()
    measures = serializers.DictField(
        child=ScoreSerializer(),
        help_text="with_keywords, without_keywords, strict and, if there are any, with_developments for posts; "
        "all for news.",
    )
    categories = serializers.DictField(child=ScoreSerializer())
    by_verdict = serializers.IntegerField(help_text="Tuples that people's verdicts decide.")
    fitted_on = serializers.IntegerField(help_text="Those of them whose verdicts the run's ranking was fitted on.")
    disputed = serializers.IntegerField()
    unlinked = serializers.IntegerField(help_text="Right tuples with no gold event.")
    model_labelled = serializers.IntegerField(help_text="Those of the gold events behind recall that a model wrote.")
    from_tuples = serializers.IntegerField(help_text="Those that were made from tuples. If all were, recall flatters.")
    developments = serializers.IntegerField(help_text="Tuples that only with_developments counts.")
    duplicates = serializers.IntegerField(allow_null=True)
    grouping = _figure()
    with_location = ShareSerializer(source="placed", allow_null=True)
    curve = CurvePointSerializer(many=True)


class ScoredEventSerializer(EventSerializer):
    basis = serializers.CharField(allow_blank=True, help_text="verdict, gold or disputed.")
    reason = serializers.CharField(allow_blank=True)
    gold = IdField(source="gold.pk", allow_null=True)

    class Meta(EventSerializer.Meta):
        fields = [*EventSerializer.Meta.fields, "basis", "reason", "gold"]


@extend_schema_field({"nullable": True})
class Anything(serializers.JSONField):
    pass


class DifferenceSerializer(Serializer):
    name = serializers.CharField()
    a = Anything()
    b = Anything()


class ComparisonSerializer(Serializer):
    a = ScoresSerializer()
    b = ScoresSerializer()
    differences = DifferenceSerializer(many=True)
    gold_gained = serializers.SerializerMethodField(help_text="Gold events that b finds and a does not.")
    gold_lost = serializers.SerializerMethodField()

    def get_gold_gained(self, comparison: Any) -> list[str]:
        return [str(gold.pk) for gold in comparison.gold_gained]

    def get_gold_lost(self, comparison: Any) -> list[str]:
        return [str(gold.pk) for gold in comparison.gold_lost]


class NewSweepSerializer(Serializer):
    setting = serializers.CharField(help_text="Such as events, threshold or seed.")
    values = serializers.ListField(child=Anything(allow_null=True))
    preset = serializers.CharField(default="default")
    settings = serializers.DictField(default=dict, help_text="Changes to the preset that all the runs share.")


class SweepSerializer(ModelSerializer):
    class Meta:
        model = Sweep
        fields = ["id", "corpus", "setting", "preset", "created_at"]


class SweepPointSerializer(Serializer):
    value = Anything()
    run = IdField(source="run.pk")
    state = serializers.CharField(source="run.job.state")
    scores = ScoresSerializer(allow_null=True)


class SweepDetailSerializer(SweepSerializer):
    points = serializers.SerializerMethodField()

    class Meta(SweepSerializer.Meta):
        fields = [*SweepSerializer.Meta.fields, "points"]

    @extend_schema_field(SweepPointSerializer(many=True))
    def get_points(self, sweep: Sweep) -> Any:
        return SweepPointSerializer(points(sweep), many=True).data
