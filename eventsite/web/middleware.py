from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin
from django_htmx.http import HttpResponseClientRefresh

from eventsite.errors import Conflict, Refusal
from eventsite.web.errors import error_response

Handler = Callable[[HttpRequest], HttpResponse]

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)


def content_security_policy(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response["Content-Security-Policy"] = POLICY
        return response

    return middleware


def plain_query(get_response: Handler) -> Handler:
    """Drop NUL from query strings, as imports drop it from documents, so that pasted text finds what it came from."""

    def middleware(request: HttpRequest) -> HttpResponse:
        request.META["QUERY_STRING"] = request.META.get("QUERY_STRING", "").replace("%00", "")
        return get_response(request)

    return middleware


class PageErrors(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if isinstance(exception, Refusal):
            return error_response(request, 409 if isinstance(exception, Conflict) else 400, str(exception))
        return None

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        # Otherwise a fragment asked for after the session has ended would be replaced by the whole login page.
        if "HX-Request" in request.headers and response.status_code == 302 and not request.user.is_authenticated:
            return HttpResponseClientRefresh()
        return response
