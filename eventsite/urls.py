"""Every address of the site. An app's `urls` lists its pages in `urlpatterns` and its API in `api_urlpatterns`."""

from importlib import import_module

from django.urls import include, path

from eventsite.health import healthz

APPS = [
    import_module(name)
    for name in (
        "eventsite.web.urls",
        "eventsite.accounts.urls",
        "corpora.urls",
        "corpora.dictionaries.urls",
        "corpora.imports.urls",
        "corpora.deleting.urls",
        "extraction.views.names_from_news",
        "extraction.urls",
        "extraction.lasting.urls",
        "annotation.urls",
        "monitoring.urls",
    )
]

urlpatterns = [
    path("healthz", healthz, name="healthz"),
    *(pattern for app in APPS for pattern in app.urlpatterns),
    path("api/v1/", include(([pattern for app in APPS for pattern in app.api_urlpatterns], "api"))),
]

handler400 = "eventsite.web.errors.bad_request"
handler403 = "eventsite.web.errors.forbidden"
handler404 = "eventsite.web.errors.not_found"
handler500 = "eventsite.web.errors.server_error"
