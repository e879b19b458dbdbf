from typing import Any

from rest_framework import serializers

from eventsite.web.api.serializers import IdField, ModelSerializer, Serializer
from monitoring.addresses.services import chosen
from monitoring.models import Address, Alert, Message, Watch

SETTINGS = ["name", "query", "address", "schedule", "digest_hour"]


class WatchInputSerializer(ModelSerializer):
    address = IdField(required=False, allow_null=True, help_text="One of `addresses/`, of the kind `alerts`.")

    class Meta:
        model = Watch
        fields = SETTINGS

    def validate_address(self, address_id: int | None) -> Address | None:
        return None if address_id is None else chosen(Address.Kind.ALERTS, address_id)


class WatchSerializer(ModelSerializer):
    corpus = IdField(source="member.corpus_id")
    username = serializers.CharField(source="member.user.username")
    atom_url = serializers.CharField(allow_null=True, help_text="Null if it is revoked, or the watch is another's.")

    class Meta:
        model = Watch
        fields = ["id", "corpus", "username", *SETTINGS, "atom_url", "error"]

    def to_representation(self, watch: Watch) -> dict[str, Any]:
        shown = super().to_representation(watch)
        return shown if watch.member.user == self.context["request"].user else shown | {"atom_url": None}


class AlertSerializer(ModelSerializer):
    run = IdField(source="run_number", help_text="It may have been deleted since.")
    slots = serializers.SerializerMethodField(help_text="Those of the event's slots that are filled.")
    link = serializers.CharField(help_text="The event's permanent address.")

    class Meta:
        model = Alert
        fields = ["id", "kind", "key", "headline", "slots", "size", "link", "run", "created_at", "message"]

    def get_slots(self, alert: Alert) -> dict[str, str]:
        return dict(alert.slots)


class MessageSerializer(ModelSerializer):
    class Meta:
        model = Message
        fields = ["id", "kind", "state", "created_at", "due_at", "sent_at", "tries", "error", "unlisted"]


class RetriedSerializer(Serializer):
    messages = serializers.IntegerField(help_text="How many will be tried again.")
