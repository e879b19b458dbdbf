"""Whether a request's headers show a session or a token that may send a large body."""

import logging
from collections.abc import Mapping

from django import db
from django.conf import settings
from django.contrib import auth
from django.contrib.sessions.backends.db import SessionStore
from django.http import HttpRequest, HttpResponse, parse_cookie
from rest_framework.exceptions import APIException

from eventsite.accounts.authentication import BearerAuthentication
from eventsite.web.errors import error_response, server_error

logger = logging.getLogger(__name__)
NOT_LOGGED_IN = "You are not logged in, so nothing was stored. Log in, or send a token, and try again."


def refusal_of_large_body(path: str, headers: Mapping[str, str]) -> HttpResponse | None:
    """`headers` are named as in CONTENT_TYPE."""
    request = HttpRequest()
    request.method, request.path = "POST", path
    request.META = {f"HTTP_{name}": value for name, value in headers.items()}
    try:
        db.close_old_connections()
        return _refusal(request)
    except Exception:  # The connection waits for an answer, whatever went wrong.
        logger.exception("Could not look up who is sending to %r", path)
        return server_error(request)


def _refusal(request: HttpRequest) -> HttpResponse | None:
    try:
        if BearerAuthentication().authenticate(request) or _has_session(request):
            return None
        refusal = error_response(request, 401, NOT_LOGGED_IN)
    except APIException as error:
        refusal = error_response(request, error.status_code, str(error))
    refusal["WWW-Authenticate"] = "Bearer"
    return refusal


def _has_session(request: HttpRequest) -> bool:
    cookies = parse_cookie(request.headers.get("Cookie", ""))
    request.session = SessionStore(cookies.get(settings.SESSION_COOKIE_NAME))
    return auth.get_user(request).is_authenticated
