from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from annotation.judging import team
from annotation.judging.rounds import USUAL_SAMPLE
from annotation.judging.suggesting import suggestions
from annotation.models import Round, Verdict
from eventsite import limits
from eventsite.web.api.serializers import IdField, ModelSerializer, Serializer
from extraction.api.serializers import MentionSerializer
from extraction.shapes.triples import TRIPLE
from extraction.shapes.tuples import TUPLE

MOST_CARDS = 100


class ProtocolSerializer(Serializer):
    guidelines = serializers.CharField(allow_blank=True, required=False, max_length=limits.GUIDELINE_CHARACTERS)
    gold_complete = serializers.BooleanField(
        required=False, help_text="The gold lists every event of the posts, so a tuple that matches none is wrong."
    )


class OpeningSerializer(Serializer):
    run = IdField()
    sample = serializers.IntegerField(
        min_value=1, max_value=limits.ROUND_TUPLES, allow_null=True, default=USUAL_SAMPLE, help_text="Null for all."
    )
    overlap = serializers.IntegerField(
        min_value=0, max_value=100, required=False, help_text="The percentage of tuples that several people judge."
    )
    judges = serializers.IntegerField(min_value=2, max_value=limits.JUDGES_PER_TUPLE, default=2)


class RoundSerializer(ModelSerializer):
    class Meta:
        model = Round
        fields = ["id", "run", "sample", "overlap", "judges", "size", "inherited", "opened_at"]


class ProgressSerializer(Serializer):
    judged = serializers.IntegerField(help_text="By you.")
    skipped = serializers.IntegerField(help_text="By you.")
    left = serializers.IntegerField(help_text="For you, unless others get there first.")
    finished = serializers.IntegerField(help_text="Tuples that have all the verdicts they need.")


class RoundDetailSerializer(RoundSerializer):
    progress = serializers.SerializerMethodField()

    class Meta(RoundSerializer.Meta):
        fields = [*RoundSerializer.Meta.fields, "progress"]

    @extend_schema_field(ProgressSerializer)
    def get_progress(self, opened: Round) -> Any:
        return ProgressSerializer(team.progress(opened, self.context["request"].user)).data


class PersonSerializer(Serializer):
    name = serializers.CharField()
    correct = serializers.IntegerField()
    keywords = serializers.IntegerField()
    wrong = serializers.IntegerField()
    skipped = serializers.IntegerField()


class PeopleSerializer(Serializer):
    people = PersonSerializer(many=True)


class AgreementSerializer(Serializer):
    tuples = serializers.IntegerField(help_text="Judged by two people or more.")
    raw = serializers.FloatField(allow_null=True)
    kappa = serializers.FloatField(allow_null=True, help_text="Fleiss's. Null where it is undefined.")


class ClaimSerializer(Serializer):
    entity = serializers.CharField(allow_blank=True, help_text="The subject, in news.")
    keywords = serializers.ListField(
        source="words", child=serializers.CharField(allow_blank=True), help_text="The trigger alone, in news."
    )
    trigger = serializers.CharField(allow_blank=True)
    object = serializers.CharField(allow_blank=True)
    date = serializers.DateField(allow_null=True)
    location = serializers.CharField(allow_blank=True)
    negated = serializers.BooleanField()
    article = IdField(allow_null=True)
    offset = serializers.IntegerField(help_text="Where the sentence starts in the article.")


class VerdictSerializer(ModelSerializer):
    tuple = ClaimSerializer(source="claim")
    author = serializers.CharField(source="author_name")

    class Meta:
        model = Verdict
        fields = ["id", "key", "tuple", "author", "answer", "wrong_slot", "correction", "gold", "settles", "created_at"]


class SuggestionSerializer(Serializer):
    gold = IdField(source="gold.pk")
    title = serializers.CharField(source="gold")
    dates = serializers.ListField(source="gold.dates", child=serializers.DateField())
    likely = serializers.BooleanField()


class SavedVerdictSerializer(VerdictSerializer):
    linkable = serializers.BooleanField(
        source="is_linkable", help_text="It can be linked to a gold event, or become one."
    )
    suggestions = serializers.SerializerMethodField(help_text="The gold events that it may be, likeliest first.")

    class Meta(VerdictSerializer.Meta):
        fields = [*VerdictSerializer.Meta.fields, "step", "linkable", "suggestions"]

    @extend_schema_field(SuggestionSerializer(many=True))
    def get_suggestions(self, verdict: Verdict) -> Any:
        return SuggestionSerializer(suggestions(verdict), many=True).data


class AnswerSerializer(Serializer):
    answer = serializers.ChoiceField(Verdict.Answer.choices)
    wrong_slot = serializers.ChoiceField([*TUPLE.slots, *TRIPLE.slots], required=False)
    correction = serializers.CharField(allow_blank=True, required=False, max_length=limits.GOLD_PHRASE_CHARACTERS)
    step = serializers.CharField(
        required=False, max_length=64, help_text="Your own name for this act. Sent twice, it is undone as one."
    )


class StepSerializer(Serializer):
    step = serializers.CharField(max_length=64, help_text="As it came back with the saved verdict.")


class JudgmentSerializer(AnswerSerializer):
    event = IdField()


class LinkSerializer(Serializer):
    gold = IdField(allow_null=True, help_text="Null to unlink.")


class EvidenceSerializer(MentionSerializer):
    event = None  # type: ignore[assignment]


class EarlierSerializer(ModelSerializer):
    tuple = ClaimSerializer(source="claim")

    class Meta:
        model = Verdict
        fields = ["tuple", "answer", "gold"]


class CardSerializer(Serializer):
    event = IdField(source="id")
    tuple = ClaimSerializer(source="claim")
    evidence = EvidenceSerializer(source="mentions", many=True)
    development = serializers.BooleanField(source="is_development", help_text="It happened within a larger event.")
    nearest = EarlierSerializer(allow_null=True, help_text="The earlier verdict on the most similar tuple.")


class CardsSerializer(Serializer):
    results = CardSerializer(many=True)


class AskingSerializer(Serializer):
    count = serializers.IntegerField(min_value=0, max_value=MOST_CARDS, default=10)
    held = serializers.ListField(
        child=IdField(), max_length=MOST_CARDS, default=list, help_text="Events that you still mean to judge."
    )


class SkipSerializer(Serializer):
    event = IdField()


class DisputeSerializer(Serializer):
    id = IdField(help_text="The verdict to post the settlement to.")
    tuple = ClaimSerializer(source="claim")
    evidence = EvidenceSerializer(source="mentions", many=True)
    verdicts = VerdictSerializer(many=True)
