"""Events as people read them: corrected, with their verdicts, and with developments under their parents."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from eventsite.web.paging import PAGE_SIZE, Page
from extraction.exploring.columns import NO_PARENT
from extraction.exploring.decisions import Decision
from extraction.exploring.headlines import opening_of, trimmed
from extraction.exploring.reading import events_in, places
from extraction.exploring.selection import Selection
from extraction.models import Event, Mention

DEVELOPMENTS_ON_A_PAGE = 36  # Shared among its events,
FEWEST_DEVELOPMENTS, MOST_DEVELOPMENTS = 3, 18  # within these bounds for each.


@dataclass
class Listed:
    event: Event
    decision: Decision | None = None
    change: str = ""  # Of any report of its story, where those are folded. So is `surged`.
    surged: bool = False
    parent: "Listed | None" = None  # For a development that does not stand under it.
    developments: list["Listed"] = field(default_factory=list)  # The most important, in order of time.
    development_count: int = 0  # Of those that match, shown or not.

    @classmethod
    def as_found(cls, event: Event) -> "Listed":
        return cls(event, change=event.change, surged=event.surged)

    @property
    def mention(self) -> Mention | None:
        """The most telling."""
        return next(iter(getattr(self.event, "telling", ())), None)

    @cached_property
    def headline(self) -> str:
        return trimmed(self.mention.sentence) if self.mention else str(self.event)

    @property
    def source_title(self) -> str:
        """That of its article, unless that is the headline."""
        if self.mention is None or self.mention.sentence in self.mention.document.title:
            return ""
        return self.mention.document.title

    @property
    def opening(self) -> str:
        """Its article's first sentence, where the headline is only the title."""
        if self.mention is None or self.mention.sentence not in self.mention.document.title:
            return ""
        return opening_of(self.mention.document.body)


class Listing:
    """A development stands under its parent if that is listed too, and otherwise on its own."""

    def __init__(self, selection: Selection) -> None:
        self.selection, self.columns = selection, selection.columns

    @cached_property
    def leading(self) -> np.ndarray:
        """The rows that stand on their own, in order."""
        rows = self.selection.rows()
        is_nested = np.isin(self.columns.parent[rows], self.columns.rank[rows])
        return rows[~is_nested] if self.selection.filters.get("fold") else rows

    def page(self, cursor: str | None, size: int = PAGE_SIZE) -> Page[Listed]:
        page = places(len(self.leading), cursor, size)
        rows = self.leading[page.rows]
        parents = np.intersect1d(self.columns.rank[rows], self.columns.parent[self._developments])
        share = DEVELOPMENTS_ON_A_PAGE // max(len(parents), 1)
        return replace(page, rows=self.listed(rows, min(max(share, FEWEST_DEVELOPMENTS), MOST_DEVELOPMENTS)))

    def at_ranks(self, ranks: Sequence[int], most_developments: int = 0) -> list[Listed]:
        return self.listed(np.searchsorted(self.columns.rank, ranks), most_developments)

    def listed(self, rows: np.ndarray, most_developments: int = 0) -> list[Listed]:
        """These rows, whether they match or not, with their developments that do."""
        columns, parents_of_developments = self.columns, self.columns.parent[self._developments]
        ranks, parents = columns.rank[rows].tolist(), columns.parent[rows].tolist()
        developments = {rank: self._developments[parents_of_developments == rank] for rank in ranks}
        shown = {rank: self._in_order_of_time(found[:most_developments]) for rank, found in developments.items()}
        parent_rows = np.searchsorted(columns.rank, [parent for parent in parents if parent != NO_PARENT])
        by_rank = self._read(np.unique(np.concatenate([rows, parent_rows, *shown.values()])))
        return [
            replace(
                by_rank[rank],
                parent=by_rank.get(parent),
                developments=[by_rank[inner] for inner in columns.rank[shown[rank]].tolist()],
                development_count=len(developments[rank]),
            )
            for rank, parent in zip(ranks, parents, strict=True)
        ]

    @cached_property
    def _developments(self) -> np.ndarray:
        """The matching rows that can stand under a parent, best first."""
        rows = self.selection.matching()
        return rows[(self.columns.parent[rows] != NO_PARENT) & bool(self.selection.filters.get("fold"))]

    def _in_order_of_time(self, rows: np.ndarray) -> np.ndarray:
        return rows[np.argsort(self.columns.reported[rows], kind="stable")]

    def _read(self, rows: np.ndarray) -> dict[int, Listed]:
        selection, columns = self.selection, self.columns
        groups = selection.groups
        akin = np.flatnonzero(np.isin(groups, groups[rows]))
        surged = set(groups[akin[columns.surged[akin]]].tolist())
        changes: dict[int, str] = {}
        for change in (Event.Change.GROWN.value, Event.Change.NEW.value):
            changed = akin[columns.texts["change"][akin, 0] == columns.code(change)]
            changes |= dict.fromkeys(groups[changed].tolist(), change)

        group_of = dict(zip(columns.rank[rows].tolist(), groups[rows].tolist(), strict=True))
        found = {}
        for event in events_in(selection, list(group_of)):
            group, decision = group_of[event.rank], selection.decisions.get(event.rank)
            found[event.rank] = Listed(event, decision, changes.get(group, ""), group in surged)
        return found
