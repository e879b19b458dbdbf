from collections.abc import Mapping
from typing import Any

from django.db import models
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers


@extend_schema_field({"type": "string", "pattern": "^[0-9]{1,18}$"})
class IdField(serializers.IntegerField):
    """A number to us and a string in JSON, where many readers round long numbers."""

    def to_internal_value(self, data: Any) -> int:
        number = super().to_internal_value(data)
        if not 0 <= number < 10**18:
            self.fail("invalid")
        return number

    def to_representation(self, value: Any) -> Any:
        return str(value)


class Serializer(serializers.Serializer[Any]):
    """Refuses fields that it does not know, since a misspelt one would otherwise be dropped in silence."""

    def to_internal_value(self, data: Any) -> Any:
        if isinstance(data, Mapping) and (unknown := [name for name in data if name not in self.fields]):
            raise serializers.ValidationError({name: ["There is no such field."] for name in unknown})
        return super().to_internal_value(data)


class ModelSerializer(Serializer, serializers.ModelSerializer[Any]):
    """Gives the id and the foreign keys as read-only strings."""

    def build_standard_field(self, field_name: str, model_field: Any) -> Any:
        if isinstance(model_field, models.AutoField):
            return IdField, {"read_only": True}
        return super().build_standard_field(field_name, model_field)

    def build_relational_field(self, field_name: str, relation_info: Any) -> Any:
        key = relation_info.model_field
        if not isinstance(key, models.ForeignKey):
            return super().build_relational_field(field_name, relation_info)
        return IdField, {"source": key.attname, "read_only": True, "allow_null": key.null}
