from django.contrib.auth.models import User
from django.http import HttpRequest
from django_htmx.middleware import HtmxDetails


class PageRequest(HttpRequest):
    """For annotations: a request that has come through the middleware, so somebody is logged in."""

    user: User
    htmx: HtmxDetails
