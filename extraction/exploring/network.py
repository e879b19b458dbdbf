"""Who deals with whom: the events that have a name at both ends."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from extraction.exploring.conditions import TEXT_COLUMNS
from extraction.exploring.counting import EMPTY
from extraction.exploring.selection import FacetValue, Selection


class Dealing(NamedTuple):
    """One event, by the codes of its texts."""

    row: int
    group: int
    source: int
    target: int
    kinds: list[int]


class Counterpart(NamedTuple):
    name: str
    events: int
    kinds: list[FacetValue]  # The commonest first.
    best_row: int


class Edge(NamedTuple):
    source: str
    target: str
    kind: str
    events: int
    best_rank: int


@dataclass
class Tie:
    best_row: int
    groups: set[int] = field(default_factory=set)


class Network:
    """What was denied or is only planned ties nobody to anybody, unless the selection asks for that status."""

    def __init__(self, selection: Selection) -> None:
        shape, columns = selection.run.shape, selection.columns
        self.assumed: dict[str, Any] = {}
        if shape.has_status and not selection.filters.get("status"):
            self.assumed["status"] = "happened"
        self.selection, self.words = selection.but(**self.assumed), columns.words
        # The filter that tells one kind of dealing from another.
        self.kind_filter = "type" if columns.texts["type"].any() else shape.happening

    def counterparts(self, name: str) -> list[Counterpart]:
        """Those with the most events first. Each count is what the filters `name` and `counterpart` would list."""
        own = self.selection.columns.code(name)
        ties: dict[int, Tie] = {}
        by_kind: dict[int, dict[int, set[int]]] = defaultdict(lambda: defaultdict(set))
        for dealing in self._dealings(self.selection.matching("counterpart")):
            if own in (dealing.source, dealing.target):
                other = dealing.target if dealing.source == own else dealing.source
                ties.setdefault(other, Tie(dealing.row)).groups.add(dealing.group)
                for kind in dealing.kinds:
                    by_kind[other][kind].add(dealing.group)
        found = [
            Counterpart(self.words[other], len(tie.groups), self._kinds(by_kind[other]), tie.best_row)
            for other, tie in ties.items()
        ]
        return sorted(found, key=lambda counterpart: -counterpart.events)

    def edges(self) -> list[Edge]:
        """One for each source, target and kind, in the order of their best events."""
        ties: dict[tuple[int, int, int], Tie] = {}
        for dealing in self._dealings(self.selection.matching()):
            ends = dealing.source, dealing.target, dealing.kinds[0]
            ties.setdefault(ends, Tie(dealing.row)).groups.add(dealing.group)
        ranks = self.selection.columns.rank
        return [
            Edge(self.words[source], self.words[target], self.words[kind], len(tie.groups), int(ranks[tie.best_row]))
            for (source, target, kind), tie in ties.items()
        ]

    def _kinds(self, groups_by_kind: dict[int, set[int]]) -> list[FacetValue]:
        kinds = [FacetValue(self.words[kind], len(groups)) for kind, groups in groups_by_kind.items() if kind != EMPTY]
        if chosen := self.selection.filters.get(self.kind_filter):
            # An event's other keywords were counted only among the events that have the chosen one.
            kinds = [kind for kind in kinds if kind.value in (chosen if isinstance(chosen, list) else [chosen])]
        return sorted(kinds, key=lambda kind: -kind.events)

    def _dealings(self, rows: np.ndarray) -> Iterator[Dealing]:
        texts = self.selection.columns.texts
        sources, targets = (texts[party][:, 0] for party in self.selection.run.shape.parties)
        rows = rows[(sources[rows] != EMPTY) & (targets[rows] != EMPTY) & (sources[rows] != targets[rows])]
        [kind_column] = TEXT_COLUMNS[self.kind_filter]
        fields = rows, self.selection.groups[rows], sources[rows], targets[rows], texts[kind_column][rows]
        return map(Dealing._make, zip(*(values.tolist() for values in fields), strict=True))
