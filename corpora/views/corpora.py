from django.http import HttpResponse
from django.shortcuts import render

from corpora.access import Right, corpus_for
from eventsite.web.requests import PageRequest


def home(request: PageRequest) -> HttpResponse:
    return render(request, "base.html")


def overview(request: PageRequest, corpus_id: int) -> HttpResponse:
    return render(request, "corpora/base.html", {"corpus": corpus_for(request.user, corpus_id, Right.ENTER)})
