from collections.abc import Iterator
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import Http404
from rest_framework.exceptions import ValidationError
from rest_framework.response import Response
from rest_framework.settings import api_settings
from rest_framework.views import exception_handler

from eventsite.errors import Conflict, Refusal
from eventsite.web.errors import FORBIDDEN, NOT_FOUND, error_body


def handle(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, Refusal):
        status = 409 if isinstance(error, Conflict) else 400
        return Response(error_body(status, str(error)), status)
    response = exception_handler(error, context)
    if response is not None:
        response.data = error_body(response.status_code, *_explained(error))
    return response


def _explained(error: Exception) -> tuple[str, dict[str, list[str]]]:
    if isinstance(error, Http404):
        return NOT_FOUND, {}
    if isinstance(error, PermissionDenied):
        return str(error) or FORBIDDEN, {}
    if not isinstance(error, ValidationError):
        return str(error), {}
    fields: dict[str, list[str]] = {}
    for name, problem in _problems(error.detail, ()):
        fields.setdefault(name, []).append(problem)
    summary = [f"{name}: {problems[0]}" if name else problems[0] for name, problems in fields.items()]
    fields.pop("", None)
    return " ".join(summary[:5]), fields


def _problems(detail: Any, path: tuple[str, ...]) -> Iterator[tuple[str, str]]:
    """Each message with the dotted path of its field, such as `documents.3.text`."""
    if isinstance(detail, dict):
        for name, inner in detail.items():
            yield from _problems(inner, path if name == api_settings.NON_FIELD_ERRORS_KEY else (*path, str(name)))
    elif isinstance(detail, list):
        for place, inner in enumerate(detail):
            yield from _problems(inner, path if isinstance(inner, str) else (*path, str(place)))
    else:
        yield ".".join(path), str(detail)
