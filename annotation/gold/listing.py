"""Finding gold events, for pages and the API."""

from typing import Any

from django.db.models import Func, QuerySet, TextField, Value
from django_filters import BooleanFilter, CharFilter, FilterSet

from annotation.models import GoldEvent
from corpora.access import Right, object_for
from eventsite.web.filters import SearchFilter

ORDERINGS = {"-id": ["-id"], "id": ["id"]}
WORDED = ("entities", "keywords", "triggers", "objects_accepted", "locations")


def _joined(field: str) -> Func:
    return Func(field, Value("\n"), function="array_to_string", output_field=TextField())


class GoldFilters(FilterSet):
    q = SearchFilter("summary", "sentence", "label", *map(_joined, WORDED))
    article = CharFilter("article__external_id", help_text="Your own id for the article.")
    core = BooleanFilter()
    removed = BooleanFilter(help_text="List the removed and merged events instead.")

    class Meta:
        model = GoldEvent
        fields: list[str] = []

    def filter_queryset(self, queryset: QuerySet[GoldEvent]) -> QuerySet[GoldEvent]:
        return super().filter_queryset(queryset.filter(removed=bool(self.form.cleaned_data.get("removed"))))


def gold_for(user: Any, gold_id: int, right: Right) -> GoldEvent:
    return object_for(user, GoldEvent.objects.select_related("corpus"), right, pk=gold_id)
