import unicodedata
from collections.abc import Mapping
from typing import Any

from axes.handlers.database import AxesDatabaseHandler
from django.http import HttpRequest

from eventsite.text import plain


def counted_name(typed: str) -> str:
    """The name that wrong passwords are counted under: one for all the ways of typing it."""
    return unicodedata.normalize("NFKC", plain(typed)).strip().lower()[:150]


def attempted_name(request: HttpRequest, credentials: Mapping[str, Any] | None) -> str:
    return counted_name((credentials or request.POST).get("username") or "")


class LockoutHandler(AxesDatabaseHandler):
    def reset_attempts(self, *, username: str | None = None, **others: Any) -> int:
        """Every command and call that lifts a lock comes here."""
        # Given an empty name, axes lifts everybody's lock.
        return super().reset_attempts(username=username and (counted_name(username) or username), **others)
