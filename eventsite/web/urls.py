from django.urls import path
from django.views.generic import TemplateView

from eventsite.web import languages
from eventsite.web.api.schema import document

urlpatterns = [
    path("api/v1/docs/", TemplateView.as_view(template_name="api_docs.html"), name="api-docs"),
    path("language/", languages.switch, name="language"),
]

api_urlpatterns = [path("schema/", document, name="schema")]
