"""Which language a request is answered in."""

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import translation
from django.utils.cache import patch_vary_headers
from django.views.decorators.http import require_POST
from django.views.i18n import set_language

from eventsite.web.middleware import Handler

switch = login_not_required(require_POST(set_language))


def in_visitors_language(get_response: Handler) -> Handler:
    """Unlike Django's LocaleMiddleware, this answers programs in English, and leaves no language active behind it."""

    def middleware(request: HttpRequest) -> HttpResponse:
        language = translation.get_language_from_request(request) if _is_for_people(request) else settings.LANGUAGE_CODE
        with translation.override(language):
            response = get_response(request)
        patch_vary_headers(response, ["Accept-Language"])
        response["Content-Language"] = language
        return response

    return middleware


def _is_for_people(request: HttpRequest) -> bool:
    """The judging page calls the API, and shows what that refuses."""
    return (
        not request.path.startswith("/api/") or "HX-Request" in request.headers or request.path == reverse("api-docs")
    )
