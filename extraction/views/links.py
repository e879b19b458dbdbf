from typing import Any, NamedTuple
from urllib.parse import urlencode

from django.http import HttpRequest


class Link(NamedTuple):
    text: str
    href: str
    events: int = 0
    current: bool = False


def changed(request: HttpRequest, **changes: Any) -> str:
    """The first page of this list, with some parameters set or, given None, taken away."""
    parameters = {**request.GET.dict(), "cursor": None, **changes}
    query = urlencode({name: value for name, value in parameters.items() if value})
    return f"{request.path}?{query}" if query else request.path
