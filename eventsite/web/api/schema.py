"""The OpenAPI document says what every endpoint has in common."""

import re
from functools import cache
from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.models import User
from django.http import HttpRequest, JsonResponse
from django.views.decorators.http import require_safe
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, OpenApiResponse
from rest_framework import serializers
from rest_framework.mixins import ListModelMixin

from eventsite.web.errors import KINDS
from eventsite.web.exports import FORMATS

# For `extend_schema` on an export whose address ends in `.<str:extension>`.
DOWNLOAD: dict[Any, Any] = {(200, known.content_type): OpenApiTypes.BINARY for known in FORMATS.values()}
EXTENSION = OpenApiParameter("extension", str, OpenApiParameter.PATH, enum=list(FORMATS))

ERRORS = {
    "400": "The request is invalid; the message says why.",
    "401": "The token is missing, wrong or revoked.",
    "403": "Your role, or a read-only token, does not allow it.",
    "404": "It does not exist, or you are not a member of its corpus.",
    "409": "Somebody else changed it first.",
}
WRITE_ERRORS = {"415": "The body's content type is not accepted."}


class ErrorDetailSerializer(serializers.Serializer[Any]):
    def get_fields(self) -> dict[str, Any]:
        return {
            "code": serializers.ChoiceField([code for code, _ in KINDS.values()]),
            "message": serializers.CharField(),
            "fields": serializers.DictField(child=serializers.ListField(child=serializers.CharField())),
        }


class ErrorSerializer(serializers.Serializer[Any]):
    error = ErrorDetailSerializer()


class Schema(AutoSchema):
    def get_operation(self, *args: Any, **kwargs: Any) -> Any:
        self._stand_in_queryset()
        operation = super().get_operation(*args, **kwargs)
        if operation is None:
            return None
        for status, meaning in (ERRORS if self.method == "GET" else ERRORS | WRITE_ERRORS).items():
            error = self._get_response_for_code(OpenApiResponse(ErrorSerializer, meaning), status, ["application/json"])
            operation["responses"].setdefault(status, error)
        for parameter in operation.get("parameters", ()):
            if parameter["in"] == "path" and parameter["schema"].get("type") == "integer":
                parameter["schema"] = {"type": "string", "pattern": "^[0-9]{1,18}$"}
        return operation

    def _stand_in_queryset(self) -> None:
        """The generator wants a view's model, but our querysets need a user and a corpus, which it does not have."""
        owners = (getattr(self.view, name, None) for name in ("filterset_class", "serializer_class"))
        models = (getattr(getattr(owner, "Meta", None), "model", None) for owner in owners)
        vars(self.view)["queryset"] = next(filter(None, models), User)._default_manager.none()

    def get_tags(self) -> list[str]:
        """The first part of the address that is not the corpus it belongs to."""
        words = re.findall(r"(?<=/)[a-z-]+", self.path.removeprefix("/api/v1"))
        return [words[1] if words[0] == "corpora" and len(words) > 1 else words[0]]

    def _is_list_view(self, serializer: Any = None) -> bool:
        if serializer is None and self.method == "GET" and isinstance(self.view, ListModelMixin):
            return True
        return super()._is_list_view(serializer)


@cache
def _generated() -> dict[str, Any]:
    return SchemaGenerator().get_schema(public=True)


@login_not_required
@require_safe
def document(request: HttpRequest) -> JsonResponse:
    """It holds nobody's data, so tools may fetch it without a token."""
    return JsonResponse(_generated())
