from rest_framework import serializers

from eventsite.jobs.models import Job
from eventsite.web.api.serializers import ModelSerializer, Serializer


class StageSerializer(Serializer):
    name = serializers.CharField()
    seconds = serializers.FloatField(allow_null=True)


class JobSerializer(ModelSerializer):
    stage = serializers.CharField(source="stage_name", help_text="Empty once all stages are done.")
    stages = StageSerializer(many=True)
    waiting_for_worker = serializers.BooleanField(
        source="is_stranded", help_text="No worker is running: start `eventsite worker`."
    )

    class Meta:
        model = Job
        fields = [
            *("id", "kind", "corpus", "state", "stage", "stages", "progress", "error", "waiting_for_worker"),
            *("created_at", "started_at", "finished_at"),
        ]
