"""Columns known by their usual names."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache


@lru_cache(maxsize=4096)
def simplified(name: str) -> str:
    """`Created At (UTC)`, `created_at` and `createdAt` are one name."""
    return re.sub(r"(?<=\S)\s*[(\[].*[)\]]\s*$|[\W_]", "", unicodedata.normalize("NFKC", name[:100])).casefold()


@dataclass(frozen=True)
class Schema:
    """What a table is searched for."""

    names: Mapping[str, Sequence[str]]  # Each field's column names, likeliest first.
    needed: Sequence[str] = ()  # A header names one of these fields at least; if there are none, any field.
    headless: Sequence[str] = ()  # The fields of a table with no header, in order, where that order is known.

    @cached_property
    def _simplified(self) -> dict[str, list[str]]:
        return {field: [simplified(name) for name in names] for field, names in self.names.items()}

    def match(self, columns: Iterable[str]) -> dict[str, str]:
        """Each field's column, whatever their order. No column serves two fields."""
        free = {simplified(column): column for column in reversed(list(columns))}
        free.pop("", None)
        found = {}
        for field, names in self._simplified.items():
            if name := next((name for name in names if name in free), None):
                found[field] = free.pop(name)
        return found

    def score(self, columns: Iterable[str]) -> int:
        """How many fields these columns give, or 0 if they lack what is needed."""
        found = self.match(columns)
        return len(found) if found.keys() & set(self.needed or found) else 0
