"""Errors as a page for people, and in one JSON shape for programs."""

from collections.abc import Mapping
from typing import Any

from django.core.exceptions import RequestDataTooBig, TooManyFieldsSent, TooManyFilesSent
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string

from eventsite import limits
from eventsite.web.translating import translated

# By status: the API's code, and the page's heading.
KINDS = {
    400: ("invalid", "That cannot be done"),
    401: ("not_authenticated", "Log in first"),
    403: ("forbidden", "Not allowed"),
    404: ("not_found", "Not found"),
    405: ("method_not_allowed", "Not allowed"),
    409: ("conflict", "Somebody else got there first"),
    415: ("unsupported_media_type", "That cannot be read"),
    429: ("throttled", "Too many attempts"),
    500: ("server_error", "Something went wrong"),
}
NOT_FOUND = "There is nothing at this address, or it belongs to a corpus that you are not a member of."
FORBIDDEN = "Your role in this corpus does not allow that. Its owner can change your role."


def error_body(status: int, message: str, fields: Mapping[str, list[str]] | None = None) -> dict[str, Any]:
    return {"error": {"code": KINDS.get(status, KINDS[400])[0], "message": translated(message), "fields": fields or {}}}


def error_response(request: HttpRequest, status: int, message: str) -> HttpResponse:
    if request.path.startswith("/api/") or "HX-Request" in request.headers:
        return JsonResponse(error_body(status, message), status=status)
    # A server error may be the database's, so its page must not look up who is logged in.
    visitor = None if status == 500 else request
    return HttpResponse(
        render_to_string("error.html", {"heading": KINDS[status][1], "message": message}, visitor), status=status
    )


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, RequestDataTooBig | TooManyFieldsSent | TooManyFilesSent):
        return error_response(request, 400, "That is too much for one request. Send it as a file, or in parts.")
    return error_response(request, 400, "The request is malformed, or names a host that this site does not serve.")


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error_response(request, 403, str(exception) or FORBIDDEN)


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    return error_response(request, 403, "The form has expired. Go back, reload the page and send it again.")


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error_response(request, 404, NOT_FOUND)


def locked_out(request: HttpRequest, *details: Any) -> HttpResponse:
    return error_response(request, 429, f"Too many wrong passwords. Try again in {limits.LOGIN_LOCK_MINUTES} minutes.")


def server_error(request: HttpRequest) -> HttpResponse:
    return error_response(request, 500, "The site could not answer. Try again; the server's log has the details.")
