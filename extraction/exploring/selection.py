"""The events of a run that some filters leave: which, in what order, and how they divide."""

import copy
import datetime
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from extraction.exploring.columns import NO_DAY, NO_PARENT, Columns, columns_of
from extraction.exploring.conditions import TEXT_COLUMNS, kept_by, with_verdict
from extraction.exploring.counting import EMPTY, commonest, count_groups, first_of_each
from extraction.exploring.decisions import Decision, corrected_columns, decisions_on
from extraction.models import Run

PRESENTATION = ("fold", "ordering", "corrected")  # These say how the events are listed, and not which.
AFTER_ALL_DAYS = datetime.date.max.toordinal() + 1


class FacetValue(NamedTuple):
    value: str
    events: int


class Totals(NamedTuple):
    reports: int  # Rows, if none is folded.
    stories: int  # The happenings that they report,
    developments: int  # and how many of those are developments of another.

    @property
    def leading(self) -> int:
        return self.stories - self.developments


class Selection:
    """Every count is of the rows that choosing that value would list, so a folded story counts once.

    `filters` is what `read_filters` gives. One that is None is not set.
    """

    def __init__(self, run: Run, filters: Mapping[str, Any]) -> None:
        self.run, self.filters = run, dict(filters)
        self.columns: Columns = corrected_columns(run, self.decisions) if filters.get("corrected") else columns_of(run)
        self._masks = self._masks_of(list(filters))

    def but(self, **changes: Any) -> "Selection":
        """With some filters changed. The others are not worked out again."""
        other = copy.copy(self)
        other.filters = self.filters | changes
        unchanged = {name: mask for name, mask in self._masks.items() if name not in changes}
        other._masks = unchanged | other._masks_of(list(changes))
        return other

    @cached_property
    def decisions(self) -> Mapping[int, Decision]:
        return decisions_on(self.run)

    @property
    def groups(self) -> np.ndarray:
        """Rows with the same number here are listed as one."""
        return self.columns.story if self.filters.get("fold") else self.columns.rank

    def matching(self, *ignored: str) -> np.ndarray:
        """The rows of the columns that pass the filters, best first, with none folded."""
        passing = np.ones(len(self.columns.rank), bool)
        for name, mask in self._masks.items():
            if name not in ignored:
                passing &= mask
        return np.flatnonzero(passing)

    def rows(self) -> np.ndarray:
        """Those that are listed, in their order."""
        rows = self.matching()
        rows = rows[first_of_each(self.groups[rows])]
        return rows[np.argsort(self._sort_keys(rows), kind="stable")]

    def ranks(self) -> np.ndarray:
        return self.columns.rank[self.rows()]

    def count(self) -> int:
        return int(np.count_nonzero(np.bincount(self.groups[self.matching()])))

    def totals(self) -> Totals:
        rows = self.matching()
        stories = np.count_nonzero(np.bincount(self.columns.story[rows]))
        developments = np.count_nonzero(self.columns.parent[rows] != NO_PARENT)
        return Totals(len(rows), int(stories), int(developments))

    def facet(self, name: str, most: int) -> list[FacetValue]:
        """The commonest values under the other filters, so that one value can be swapped for another."""
        rows = self.matching(name)
        if name == "location":
            places = self.columns.places
            values, tables = places.names, [places.table[places.spot_of_row[rows]]]
        else:
            values, tables = self.columns.words, [self.columns.texts[column][rows] for column in TEXT_COLUMNS[name]]
        counts = self._count(np.hstack(tables), rows)
        return [FacetValue(values[code], int(counts[code])) for code in commonest(counts, tables[0], most)]

    def timeline(self) -> dict[datetime.date, int]:
        """Events by day, whichever days are chosen."""
        rows = self.matching("since", "until")
        counts = self._count(self.columns.day[rows, None], rows)
        return {datetime.date.fromordinal(day): int(counts[day]) for day in np.flatnonzero(counts).tolist()}

    def count_in_periods(self, starts: Sequence[int]) -> list[int]:
        """Events before the first of these ordinals of days, from each to the next, and from the last on.

        This is not a sum over days, since a story may have reports on several.
        """
        rows = self.matching()
        days = self.columns.day[rows]
        periods = np.searchsorted(starts, days, side="right") + 1
        periods[days == NO_DAY] = EMPTY
        counts = self._count(periods[:, None], rows).tolist()[1:]
        return counts + [0] * (len(starts) + 1 - len(counts))

    def _count(self, table: np.ndarray, rows: np.ndarray) -> np.ndarray:
        shared = self.columns.shares_story[rows] & bool(self.filters.get("fold"))
        return count_groups(table, self.groups[rows], shared)

    def _sort_keys(self, rows: np.ndarray) -> np.ndarray:
        match self.filters.get("ordering"):
            case "size":
                return -self.columns.size[rows]
            case "-date":
                return -self.columns.day[rows]
            case "date":
                days = self.columns.day[rows]
                return np.where(days == NO_DAY, AFTER_ALL_DAYS, days)
            case "first_reported":
                return self.columns.reported[rows]
        return rows

    def _masks_of(self, names: list[str]) -> dict[str, np.ndarray]:
        tests = [name for name in names if name not in PRESENTATION and self.filters[name] not in (None, "")]
        return {name: self._mask(name) for name in tests}

    def _mask(self, name: str) -> np.ndarray:
        if name == "verdict":
            return with_verdict(self.columns, self.decisions, self.filters[name])
        return kept_by(self.run, self.columns, name, self.filters)
