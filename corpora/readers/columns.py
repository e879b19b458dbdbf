"""Columns known by their usual names."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

BILINGUAL = re.compile(
    r"([A-Za-z][A-Za-z _]*)[-/|\s]+([\u4e00-\u9fff]+)|([\u4e00-\u9fff]+)[-/|\s]+([A-Za-z][A-Za-z _]*)"
)


@lru_cache(maxsize=4096)
def simplified(name: str) -> str:
    """`Created At (UTC)`, `created_at` and `createdAt` are one name."""
    return re.sub(r"(?<=\S)\s*[(\[].*[)\]]\s*$|[\W_]", "", unicodedata.normalize("NFKC", name[:100])).casefold()


@lru_cache(maxsize=4096)
def spellings(column: str) -> tuple[str, ...]:
    """A column's simplified name and, if it is in two languages like `Title-题名`, each half."""
    halves = BILINGUAL.fullmatch(column[:100].strip())
    parts = [simplified(half) for half in halves.groups() if half] if halves else []
    return (simplified(column), *([] if "id" in parts else parts))  # In `用户 ID`, one half qualifies the other.


@dataclass(frozen=True)
class Schema:
    """What a table is searched for."""

    names: Mapping[str, Sequence[str]]  # Each field's column names, likeliest first.
    needed: Sequence[str] = ()  # A header names one of these fields at least; if there are none, any field.
    headless: Sequence[str] = ()  # The fields of a table with no header, in order, where that order is known.
    header_row: int | None = None  # As the user declared it: from 1, or 0 for none.

    @cached_property
    def _simplified(self) -> dict[str, list[str]]:
        return {field: [simplified(name) for name in names] for field, names in self.names.items()}

    def match(self, columns: Iterable[str]) -> dict[str, str]:
        """Each field's column, whatever their order. No column serves two fields."""
        # Of columns that look alike the first is taken, but `Text` before `Text (original)`.
        ranked = sorted(columns, key=lambda column: column.endswith((")", "]", "）")))
        named = {name: column for column in reversed(ranked) for name in spellings(column) if name}
        found: dict[str, str] = {}
        for field, names in self._simplified.items():
            candidates = (named[name] for name in names if name in named)
            if column := next((column for column in candidates if column not in found.values()), None):
                found[field] = column
        return found

    def score(self, columns: Iterable[str]) -> int:
        """How many fields these columns give, or 0 if they lack what is needed."""
        found = self.match(columns)
        return len(found) if found.keys() & set(self.needed or found) else 0
