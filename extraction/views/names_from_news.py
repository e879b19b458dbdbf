"""The page and the endpoint that build a dictionary of names from a corpus of news."""

from typing import Any

from django import forms
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from corpora.access import Right, corpora_for, corpus_for
from corpora.api.base import CorpusView
from corpora.models import Corpus
from eventsite.web.api.jobs import JobSerializer
from eventsite.web.api.serializers import IdField, Serializer
from eventsite.web.forms import bound, refusals_on
from eventsite.web.requests import PageRequest
from extraction.runs.services import build_names


class BuildForm(forms.Form):
    news = forms.ModelChoiceField(Corpus.objects.none(), label="Corpus of news", empty_label=None)

    def __init__(self, *args: Any, sources: QuerySet[Corpus], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["news"].queryset = sources  # type: ignore[attr-defined]


def build(request: PageRequest, corpus_id: int) -> HttpResponse:
    corpus = corpus_for(request.user, corpus_id, Right.ANALYSE)
    sources = corpora_for(request.user, Right.VIEW).filter(kind=Corpus.Kind.ARTICLES, document_count__gt=0)
    form = bound(BuildForm, request, sources=sources.order_by("-pk"))
    if form.is_valid():
        with refusals_on(form):
            build_names(corpus, request.user, form.cleaned_data["news"])
            return redirect("dictionaries", corpus_id)
    return render(request, "corpora/dictionaries/build.html", {"corpus": corpus, "form": form, "any": sources.exists()})


class BuildSerializer(Serializer):
    news = IdField(help_text="A corpus of English news articles that you can read.")


class Build(CorpusView):
    serializer_class = JobSerializer

    @extend_schema(request=BuildSerializer, responses={202: JobSerializer})
    def post(self, request: Request, corpus_id: int) -> Response:
        """Build the dictionary of names from news. What people have edited or deleted stays as they left it."""
        news = corpus_for(self.user, self.validated(BuildSerializer)["news"], Right.VIEW)
        return self.answer(build_names(self.corpus, self.user, news), 202)


ADDRESS = "corpora/<int:corpus_id>/dictionaries/names/build/"
urlpatterns = [path(ADDRESS, build, name="dictionary-build")]
api_urlpatterns = [path(ADDRESS, Build.as_view(), name="dictionary-build")]
