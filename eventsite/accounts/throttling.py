import unicodedata
from collections.abc import Mapping
from typing import Any

from django.http import HttpRequest

from eventsite.text import plain


def attempted_name(request: HttpRequest, credentials: Mapping[str, Any] | None) -> str:
    """The name that wrong passwords are counted under: one for all the ways of typing it."""
    typed = (credentials or request.POST).get("username") or ""
    return unicodedata.normalize("NFKC", plain(typed)).strip().lower()[:150]
