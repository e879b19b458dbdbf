import json
import math
from collections.abc import Iterable, Mapping
from typing import IO, Any

from rest_framework.exceptions import ParseError
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.parsers import JSONParser
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request

from eventsite import limits
from eventsite.text import plain

TOO_DEEP = f"The JSON is nested more than {limits.API_BODY_DEPTH} deep."


class JsonParser(JSONParser):
    """JSON within the limits, holding nothing that PostgreSQL would reject."""

    def parse(
        self, stream: IO[Any], media_type: str | None = None, parser_context: Mapping[str, Any] | None = None
    ) -> Any:
        body = stream.read(limits.FORM_BYTES + 1)
        if len(body) > limits.FORM_BYTES:
            raise ParseError(f"The JSON is over {limits.FORM_BYTES // 2**20} MB. Send it in parts, or as a file.")
        try:
            return _storable(json.loads(body), limits.API_BODY_DEPTH)
        except RecursionError:
            raise ParseError(TOO_DEEP) from None
        except ValueError as error:
            raise ParseError(f"The body is not valid JSON: {error}") from None


def _storable(value: Any, depth: int) -> Any:
    if isinstance(value, str):
        return plain(value)
    if isinstance(value, float) and not math.isfinite(value):
        raise ValueError("numbers must be finite")
    if not isinstance(value, list | dict):
        return value
    if depth == 0:
        raise ParseError(TOO_DEEP)
    if isinstance(value, list):
        return [_storable(item, depth - 1) for item in value]
    return {plain(key): _storable(item, depth - 1) for key, item in value.items()}


class FirstRenderer(DefaultContentNegotiation):
    """Each address has one format, so a client that asks an export for `text/csv` is not turned away."""

    def select_renderer(
        self, request: Request, renderers: Iterable[BaseRenderer], format_suffix: str | None = None
    ) -> tuple[BaseRenderer, str]:
        renderer = next(iter(renderers))
        return renderer, renderer.media_type
