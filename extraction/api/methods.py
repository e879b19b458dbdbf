from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from eventsite.web.api.serializers import Serializer
from eventsite.web.api.views import ApiView
from extraction.exploring.settings import described, presets_of
from extraction.models import Run


class SettingSerializer(Serializer):
    name = serializers.CharField()
    title = serializers.CharField()
    description = serializers.CharField()
    type = serializers.ChoiceField(["boolean", "integer", "number", "string"])
    nullable = serializers.BooleanField()
    choices = serializers.ListField(help_text="Empty where any value of the type will do.")
    minimum = serializers.FloatField(allow_null=True)
    maximum = serializers.FloatField(allow_null=True)
    exclusive_minimum = serializers.FloatField(allow_null=True)
    exclusive_maximum = serializers.FloatField(allow_null=True)


class MethodSerializer(Serializer):
    title = serializers.CharField()
    presets = serializers.DictField(child=serializers.DictField(), help_text="Each preset's value of every setting.")
    settings = SettingSerializer(many=True)


class MethodsSerializer(Serializer):
    tweets = MethodSerializer(help_text="For corpora of posts.")
    news = MethodSerializer(help_text="For corpora of articles.")


class Methods(ApiView):
    serializer_class = MethodsSerializer

    def get(self, request: Request) -> Response:
        """The methods, with their presets and settings."""
        return self.answer(
            {
                name: {"title": title, "presets": presets_of(name), "settings": list(described(name).values())}
                for name, title in Run.Method.choices
            }
        )
