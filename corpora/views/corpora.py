import datetime

from django.contrib import messages
from django.db.models import Sum
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.safestring import SafeString
from django.views.decorators.http import require_safe

from corpora import services
from corpora.access import Right, corpora_for, corpus_for, membership_for
from corpora.forms import CorpusForm, DeletionForm, NewCorpusForm
from corpora.languages import language_names
from corpora.models import Corpus
from eventsite.jobs.models import Job
from eventsite.web import charts
from eventsite.web.forms import bound, refusals_on
from eventsite.web.paging import page_of
from eventsite.web.requests import PageRequest

HOURLY_DAYS = 3


@require_safe
def home(request: PageRequest) -> HttpResponse:
    page = page_of(request.GET, corpora_for(request.user), {"newest": ["-id"]}, 48)
    return render(request, "corpora/home.html", {"page": page})


def new(request: PageRequest) -> HttpResponse:
    form = bound(NewCorpusForm, request)
    if form.is_valid():
        return redirect("import-new", services.create_corpus(request.user, **form.cleaned_data).pk)
    return render(request, "corpora/new.html", {"form": form})


@require_safe
def overview(request: PageRequest, corpus_id: int) -> HttpResponse:
    membership = membership_for(request.user, corpus_id, Right.ENTER)
    if membership.role not in Right.VIEW.value:
        return redirect("judging", corpus_id)
    corpus = membership.corpus
    days = dict(corpus.volume.values_list("day").annotate(Sum("count")))
    context = {
        "language": language_names().get(corpus.language),
        "corpus": corpus,
        "chart": _volume_chart(corpus, days),
        "first": min(days, default=None),
        "last": max(days, default=None),
        "undated": corpus.document_count - sum(days.values()),
        "imports": corpus.jobs.filter(kind=Job.Kind.IMPORT, state__in=Job.ACTIVE).order_by("pk"),
    }
    return render(request, "corpora/overview.html", context)


def _volume_chart(corpus: Corpus, days: dict[datetime.date, int]) -> SafeString:
    def address(first: datetime.date, last: datetime.date) -> str:
        return reverse("documents", args=[corpus.pk], query={"since": str(first), "until": str(last)})

    if not days or (max(days) - min(days)).days >= HOURLY_DAYS:
        return charts.timeline(days, "Documents over time", address)
    counts = {datetime.datetime.combine(row.day, datetime.time(row.hour)): row.count for row in corpus.volume.all()}
    return charts.hourly(counts, "Documents by the hour", address)


def settings(request: PageRequest, corpus_id: int) -> HttpResponse:
    corpus = corpus_for(request.user, corpus_id, Right.MANAGE)
    initial = {name: getattr(corpus, name) for name in CorpusForm.base_fields}
    form = bound(CorpusForm, request, initial=initial | ({} if corpus.language_is_set else {"language": ""}))
    if form.is_valid():
        with refusals_on(form):
            services.change_corpus(corpus, **form.cleaned_data)
            messages.success(request, "The settings are saved.")
            return redirect("corpus", corpus.pk)
    return render(request, "corpora/settings.html", {"corpus": corpus, "form": form})


def delete(request: PageRequest, corpus_id: int) -> HttpResponse:
    corpus = corpus_for(request.user, corpus_id, Right.MANAGE)
    form = bound(DeletionForm, request)
    if form.is_valid():
        with refusals_on(form):
            services.delete_corpus(corpus, **form.cleaned_data)
            messages.success(request, f"“{corpus.name}” is deleted.")
            return redirect("home")
    return render(request, "corpora/delete.html", {"corpus": corpus, "form": form})
