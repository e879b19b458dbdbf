"""Filters that pages and the API share. A parameter that is not listed is refused, since ignoring it would mislead."""

from collections.abc import Iterable
from typing import Any

from django.db.models import QuerySet
from django.http import QueryDict
from django_filters import CharFilter, FilterSet

from eventsite.errors import Refusal
from eventsite.web.search import matching

PAGING = ("cursor", "ordering")


class SearchFilter(CharFilter):
    def __init__(self, *searched: Any, **options: Any) -> None:
        options.setdefault("label", "Search")
        options.setdefault("help_text", "Words that must all occur, in any case. Put a phrase in double quotes.")
        super().__init__(**options)
        self.searched = searched

    def filter(self, rows: QuerySet[Any], value: str) -> QuerySet[Any]:
        return rows.filter(matching(value, *self.searched)) if value else rows


def refuse_unknown(parameters: QueryDict, allowed: Iterable[str]) -> None:
    known = sorted(set(allowed))
    for name in parameters:
        if name not in known:
            choices = f"Choose from: {', '.join(known)}." if known else "This address takes none."
            raise Refusal(f"There is no parameter “{name}”. {choices}")


def filtered(filters: FilterSet, also: Iterable[str] = PAGING) -> QuerySet[Any]:
    """What a bound filter set leaves, if all its parameters are known and valid."""
    refuse_unknown(filters.data, [*filters.filters, *also])
    for name, problems in filters.errors.items():
        raise Refusal(f"{name}: {problems[0]}")
    return filters.qs
