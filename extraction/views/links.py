from typing import Any, NamedTuple
from urllib.parse import urlencode

from django.http import HttpRequest


class Link(NamedTuple):
    text: str
    href: str
    events: int = 0  # How many the link lists.
    current: bool = False
    also: str = ""  # Where it leads to choose this value as well as those that are chosen.


def changed(request: HttpRequest, **changes: Any) -> str:
    """The first page of this list, with some parameters set or, given None, taken away."""
    parameters = {**dict(request.GET.lists()), "cursor": None, **changes}
    lists = {name: value if isinstance(value, list) else [value] for name, value in parameters.items()}
    query = urlencode([(name, value) for name, values in lists.items() for value in values if value])
    return f"{request.path}?{query}" if query else request.path
