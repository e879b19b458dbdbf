"""The document browser's filters, orderings and export, shared by its page and its API."""

import datetime
from collections.abc import Iterator
from typing import Any

from django import forms
from django.db.models import Q, QuerySet
from django.http import QueryDict, StreamingHttpResponse
from django_filters import CharFilter, DateFilter, FilterSet

from corpora.models import Corpus, Document
from corpora.readers.records import EXPORTED_COLUMNS
from eventsite.web.exports import download
from eventsite.web.filters import SearchFilter, filtered
from eventsite.web.paging import chosen_ordering, in_order

ORDERINGS = {"newest": ["-published_at"], "oldest": ["published_at"]}
FEW_MATCHES = 3000
DAY = forms.DateInput(attrs={"type": "date"})


class DocumentFilters(FilterSet):
    q = SearchFilter("text")
    since = DateFilter(method="from_day", label="From", widget=DAY, help_text="The first day, on the corpus's clock.")
    until = DateFilter(method="to_day", label="To", widget=DAY, help_text="The last day, on the corpus's clock.")
    category = CharFilter()
    author = CharFilter(method="by_author", help_text="The author's whole name, in any case, with or without @.")
    external_id = CharFilter(label="Id", help_text="Your own id for the document.")

    class Meta:
        model = Document
        fields: list[str] = []

    def __init__(self, parameters: QueryDict, corpus: Corpus) -> None:
        super().__init__(parameters, corpus.documents.all())
        self.zone = corpus.zone

    def filter_queryset(self, rows: QuerySet[Document]) -> QuerySet[Document]:
        """Look for a rare word or author in storage order. For a page in time order, PostgreSQL would jump about."""
        left = super().filter_queryset(rows)
        if not self.form.cleaned_data.get("q") and not self.form.cleaned_data.get("author"):
            return left
        found = list(left.values_list("pk", flat=True)[:FEW_MATCHES])
        return left if len(found) == FEW_MATCHES else Document.objects.filter(pk__in=found)

    def count(self) -> int | None:
        """How many documents the filters leave, if any is set."""
        return self.qs.count() if any(self.form.cleaned_data.values()) else None

    def by_author(self, rows: QuerySet[Document], name: str, author: str) -> QuerySet[Document]:
        bare = author.removeprefix("@")
        return rows.filter(Q(author__iexact=bare) | Q(author__iexact=f"@{bare}"))

    def from_day(self, rows: QuerySet[Document], name: str, day: datetime.date) -> QuerySet[Document]:
        return rows.filter(published_at__gte=datetime.datetime.combine(day, datetime.time.min, self.zone))

    def to_day(self, rows: QuerySet[Document], name: str, day: datetime.date) -> QuerySet[Document]:
        return rows.filter(published_at__lte=datetime.datetime.combine(day, datetime.time.max, self.zone))


def export_documents(corpus: Corpus, parameters: QueryDict, extension: str) -> StreamingHttpResponse:
    documents = filtered(DocumentFilters(parameters, corpus), also=["ordering"])
    ordered = in_order(documents, chosen_ordering(parameters, ORDERINGS))
    return download(f"{corpus.name} documents.{extension}", EXPORTED_COLUMNS, _rows(ordered, corpus.zone))


def _rows(documents: QuerySet[Document], zone: datetime.tzinfo) -> Iterator[dict[str, Any]]:
    fields = ("external_id", "published_at", "title_length", "text", "author", "category", "metadata")
    for name, time, title_length, text, author, category, metadata in documents.values_list(*fields).iterator(1000):
        title, body = text[:title_length], text[title_length + 1 :] if title_length else text
        values = (name, time and time.astimezone(zone), title, body, author, category, metadata or None)
        yield dict(zip(EXPORTED_COLUMNS, values, strict=True))
