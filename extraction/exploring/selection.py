"""The events of a run that some filters leave: which, in what order, and how they divide."""

import datetime
from collections.abc import Mapping
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from eventsite.errors import Refusal
from extraction.exploring.columns import NO_DAY, columns_of
from extraction.exploring.search import ranks_matching
from extraction.models import Run

# The filters on a text, and the columns that each looks in.
COLUMNS = {
    **{name: [name] for name in ("entity", "trigger", "object", "location", "category", "change")},
    "subject": ["entity"],
    "keyword": ["keywords"],
    "name": ["entity", "object", "location"],
}
LOW_HALF = 2**32 - 1


class Tally(NamedTuple):
    value: str
    events: int


class Selection:
    """Every count is of the rows that choosing that value would list, so a folded story counts once."""

    def __init__(self, run: Run, filters: Mapping[str, Any]) -> None:
        self.run, self.filters, self.columns = run, filters, columns_of(run)
        self.groups = self.columns.story if filters.get("fold") else self.columns.rank
        tests = {name: value for name, value in filters.items() if name not in ("fold", "ordering") and value != ""}
        self.masks = {name: self._mask(name, value) for name, value in tests.items()}

    @cached_property
    def shared(self) -> np.ndarray:
        """Which rows are not alone in their group."""
        return np.bincount(self.groups)[self.groups] > 1

    def ranks(self) -> np.ndarray:
        rows = self._rows()
        best = np.full(self.groups.max(initial=0) + 1, len(self.groups))
        np.minimum.at(best, self.groups[rows], rows)
        rows = rows[best[self.groups[rows]] == rows]
        return self.columns.rank[np.sort(self._sort_keys(rows) << 32 | rows) & LOW_HALF]

    def totals(self) -> tuple[int, int]:
        """How many stories match, and how many reports of them."""
        rows = self._rows()
        return int(np.count_nonzero(np.bincount(self.columns.story[rows]))), len(rows)

    def facet(self, name: str, most: int) -> list[Tally]:
        """The commonest values under the other filters, so that one value can be swapped for another."""
        rows = self._rows(name)
        [column] = COLUMNS[name]
        table = self.columns.texts[column][rows]
        values, counts = self._tally(table, rows)
        # Among values that are as common, those of the best events come first.
        best = np.full(len(self.columns.words), len(self.groups))
        np.minimum.at(best, table.ravel(), rows.repeat(table.shape[1]))
        standing = -counts << 32 | best[values]
        near = np.flatnonzero(standing <= np.sort(standing)[:most].max(initial=np.iinfo(np.int64).min))
        top = near[np.argsort(standing[near], kind="stable")][:most]
        return [Tally(self.columns.words[values[place]], int(counts[place])) for place in top]

    def timeline(self) -> dict[datetime.date, int]:
        """Events by day, whichever days are chosen."""
        rows = self._rows("since", "until")
        days, counts = self._tally(self.columns.day[rows, None], rows)
        return {datetime.date.fromordinal(day): int(count) for day, count in zip(days, counts, strict=True)}

    def _rows(self, *ignored: str) -> np.ndarray:
        masks = [mask for name, mask in self.masks.items() if name not in ignored]
        return np.flatnonzero(np.all(masks, axis=0)) if masks else np.arange(len(self.groups))

    def _tally(self, table: np.ndarray, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Each value but the empty one, and how many groups have it."""
        counts = np.bincount(table.ravel(), minlength=1)
        # Most stories have one report, so only the rest need be sorted to find what was counted twice.
        shared = self.shared[rows]
        pairs = np.sort(table[shared].astype(np.int64) << 32 | self.groups[rows[shared], None], axis=None)
        np.subtract.at(counts, pairs[1:][pairs[1:] == pairs[:-1]] >> 32, 1)
        values = np.flatnonzero(counts[1:]) + 1
        return values, counts[values]

    def _sort_keys(self, rows: np.ndarray) -> np.ndarray:
        ordering = self.filters.get("ordering", "rank")
        if ordering == "rank":
            return rows
        if ordering == "size":
            return -self.columns.size[rows].astype(np.int64)
        days = self.columns.day[rows].astype(np.int64)
        return -days if ordering == "-date" else np.where(days == NO_DAY, datetime.date.max.toordinal() + 1, days)

    def _mask(self, name: str, value: Any) -> np.ndarray:
        columns = self.columns
        match name:
            case "q":
                return np.isin(columns.rank, ranks_matching(self.run, value))
            case "since":
                return columns.day >= value.toordinal()
            case "until":
                return (columns.day <= value.toordinal()) & (columns.day != NO_DAY)
            case "status":
                negated, planned = columns.negated != 0, columns.planned != 0
                return {"negated": negated, "planned": planned, "happened": ~(negated | planned)}[value]
            case "new_since":
                return ~np.isin(columns.story, columns.key_stories[self._found_by(value)])
        return np.asarray(np.any([columns.holds(column, value) for column in COLUMNS[name]], axis=0))

    def _found_by(self, run_id: int) -> np.ndarray:
        other = Run.objects.done().filter(corpus=self.run.corpus_id, pk=run_id).select_related("job").first()
        if other is None:
            raise Refusal(f"new_since: this corpus has no done run {run_id}.")
        theirs, ours = columns_of(other).keys, self.columns.keys
        return np.searchsorted(theirs, ours, "left") < np.searchsorted(theirs, ours, "right")
