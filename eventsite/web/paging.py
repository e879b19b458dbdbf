"""Keyset paging: a page starts after the last row's values, so any page is cheap and no row repeats or is lost.

Rows with no value for a key come last, whichever way that key is sorted.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar

from django.core import signing
from django.db.models import F, OrderBy, Q, QuerySet
from django.db.models.expressions import Col
from django.http import QueryDict

from eventsite.errors import Refusal

T = TypeVar("T")

# What `?ordering=` may say, each with the fields that it sorts by. The first is the default.
Orderings = Mapping[str, Sequence[str]]

PAGE_SIZE = 50
NOTHING = Q(page_key_0__in=[])  # On a key and not on the id, which would split grouped rows.


@dataclass(frozen=True)
class Page(Generic[T]):
    rows: list[T]
    next: str | None
    previous: str | None

    def __iter__(self) -> Iterator[T]:
        return iter(self.rows)

    def __len__(self) -> int:
        return len(self.rows)


@dataclass(frozen=True)
class Key:
    name: str
    descending: bool
    nullable: bool
    nulls_first: bool = False

    def reversed(self) -> "Key":
        return replace(self, descending=not self.descending, nulls_first=not self.nulls_first)

    def order(self) -> OrderBy:
        # Saying where NULLs go when there are none would keep PostgreSQL from reading an index backwards.
        nulls = {"nulls_first" if self.nulls_first else "nulls_last": True} if self.nullable else {}
        return OrderBy(F(self.name), descending=self.descending, **nulls)

    def test(self, lookup: str, value: Any) -> Q:
        return Q(**{f"{self.name}__{lookup}": value})

    def beyond(self, value: str | None) -> Q:
        if value is None:
            return self.test("isnull", False) if self.nulls_first else NOTHING
        further = self.test("lt" if self.descending else "gt", value)
        return further | self.test("isnull", True) if self.nullable and not self.nulls_first else further


def chosen_ordering(parameters: QueryDict, orderings: Orderings) -> Sequence[str]:
    name = parameters.get("ordering") or next(iter(orderings))
    if name not in orderings:
        raise Refusal(f"This list cannot be ordered by “{name}”. Choose from: {', '.join(orderings)}.")
    return orderings[name]


def page_of(parameters: QueryDict, rows: QuerySet[Any, T], orderings: Orderings, size: int = PAGE_SIZE) -> Page[T]:
    """The page that a request's `ordering` and `cursor` ask for."""
    return paginate(rows, chosen_ordering(parameters, orderings), parameters.get("cursor"), size)


def in_order(rows: QuerySet[Any, T], ordering: Sequence[str]) -> QuerySet[Any, T]:
    """All the rows as the pages order them, for an export."""
    keyed, keys = _keyed(rows, ordering)
    return keyed.order_by(*(key.order() for key in keys))


def paginate(rows: QuerySet[Any, T], ordering: Sequence[str], cursor: str | None, size: int = PAGE_SIZE) -> Page[T]:
    """`ordering` names fields or annotations. Grouped rows must be told apart by it; others get their id added."""
    rows, keys = _keyed(rows, ordering)
    signer = signing.Signer(salt=f"cursor {rows.model._meta.label} {' '.join(ordering)}", sep=".")
    try:
        backward, start = signer.unsign_object(cursor) if cursor else (False, None)
    except signing.BadSignature:
        raise Refusal("That cursor does not belong to this list and ordering. Start from the first page.") from None
    found = _fetch(rows, [key.reversed() for key in keys] if backward else keys, start, size + 1)
    more, shown = len(found) > size, found[:size]
    if not shown:
        return Page([], None, None)
    onward = signer.sign_object([backward, _values(shown[-1], keys)]) if more else None
    back = signer.sign_object([not backward, _values(shown[0], keys)]) if start else None
    return Page(shown[::-1], back, onward) if backward else Page(shown, onward, back)


def _keyed(rows: QuerySet[Any, T], ordering: Sequence[str]) -> tuple[QuerySet[Any, T], list[Key]]:
    names = list(ordering)
    grouped = isinstance(rows.query.group_by, tuple)
    if not grouped and names[-1].lstrip("-") not in ("pk", "id"):
        names.append("-pk" if names[-1].startswith("-") else "pk")
    aliases = {f"page_key_{place}": name for place, name in enumerate(names)}
    rows = rows.annotate(**{alias: F(name.lstrip("-")) for alias, name in aliases.items()})
    return rows, [Key(alias, name.startswith("-"), _nullable(rows, alias)) for alias, name in aliases.items()]


def _nullable(rows: QuerySet[Any, Any], alias: str) -> bool:
    column = rows.query.annotations[alias]
    return not (isinstance(column, Col) and column.alias == rows.model._meta.db_table and not column.target.null)


def _values(row: Any, keys: list[Key]) -> list[str | None]:
    values = (row[key.name] if isinstance(row, dict) else getattr(row, key.name) for key in keys)
    return [None if value is None else str(value) for value in values]


def _after(keys: list[Key], values: list[str | None]) -> Q:
    if not keys:
        return NOTHING
    return keys[0].beyond(values[0]) | (keys[0].test("exact", values[0]) & _after(keys[1:], values[1:]))


def _fetch(rows: QuerySet[Any, T], keys: list[Key], start: list[str | None] | None, limit: int) -> list[T]:
    """Rows with and without a first key are asked for apart, so that each query is one range of an index."""
    first, rest = replace(keys[0], nullable=False), keys[1:]
    rows = rows.order_by(*(key.order() for key in (first, *rest)))
    valued, empty = (first.test("isnull", False), first.test("isnull", True)) if keys[0].nullable else (Q(), NOTHING)
    if start and start[0] is None:
        empty &= _after(rest, start[1:])
        valued = valued if first.nulls_first else NOTHING
    elif start:
        valued = first.test("lte" if first.descending else "gte", start[0]) & _after([first, *rest], start)
        empty = NOTHING if first.nulls_first else empty
    parts = (empty, valued) if first.nulls_first else (valued, empty)
    return [row for part in parts for row in rows.filter(part)[:limit]][:limit]
