"""The list of verdicts: its filters and its export."""

from collections.abc import Iterator
from typing import Any

from django.db.models import QuerySet
from django.http import StreamingHttpResponse
from django.utils.translation import pgettext_lazy
from django_filters import CharFilter, ChoiceFilter, FilterSet

from annotation.models import Verdict
from annotation.shapes import shape_of
from corpora.models import Corpus
from eventsite.web.exports import download

ORDERINGS = {"-id": ["-id"], "id": ["id"]}
IN_SENTENCE = {"document": "article__external_id", "offset": "offset"}
ANSWERED = {name: name for name in ("answer", "wrong_slot", "correction", "settles", "created_at")}


class VerdictFilters(FilterSet):
    author = CharFilter("author_name", label=pgettext_lazy("judge", "Person"))
    answer = ChoiceFilter(choices=Verdict.Answer.choices, empty_label="Any")

    class Meta:
        model = Verdict
        fields: list[str] = []


def export_verdicts(corpus: Corpus, verdicts: QuerySet[Verdict], extension: str) -> StreamingHttpResponse:
    shape = shape_of(corpus)
    beyond_slots = {name: name for name in shape.says if name not in shape.slots.values()}
    where = IN_SENTENCE if shape.in_one_sentence else {}
    columns = {**where, **shape.slots, **beyond_slots, "author": "author_name", **ANSWERED}

    def rows() -> Iterator[dict[str, Any]]:
        for values in verdicts.order_by("pk").values_list(*columns.values()).iterator():
            yield dict(zip(columns, values, strict=True))

    return download(f"{corpus.name} verdicts.{extension}", list(columns), rows())
